package gametest_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/game/gametest"
)

// In digits, each of three seats twice says a number no larger than its own. A flaw breaks one law.
type digits struct{ flaw string }

type board struct {
	Digits  [3]int `json:"digits"`
	private int
}

type rules struct {
	Budget  int  `json:"budget"`
	Pooled  bool `json:"pooled"`
	private int
}

type observation struct {
	Own, Peek int
	Heard     []string
}

type episode struct {
	Calls   []game.Call `json:"calls"`
	Sum     int         `json:"sum"`
	private int
}

type state struct {
	digits
	game.Match[board, rules]
	heard []string
	log   episode
}

// with is 1 in the game with a flaw.
func (d digits) with(flaw string) int {
	if d.flaw == flaw {
		return 1
	}
	return 0
}

func (digits) Name() string   { return "digits" }
func (digits) Seats() int     { return 3 }
func (d digits) Rules() rules { return rules{Budget: 4, private: d.with("private rule")} }

func (d digits) Boards() game.Source {
	source := game.Generator[board]{"main": func(r *rand.Rand) board {
		return board{[3]int{r.IntN(10), r.IntN(10), r.IntN(10)}, d.with("private board") + d.with("unseeded board")*rand.Int()}
	}}
	if d.flaw == "lossy file" {
		return lossy{source}
	}
	return source
}

type lossy struct{ game.Source }

func (l lossy) Read(path string) (game.Boards, error) { return l.List(path, []any{board{}}), nil }

func (digits) Arms(base rules) (usual, further []game.Arm[rules]) {
	return []game.Arm[rules]{{Name: game.Treatment, Rules: base}}, []game.Arm[rules]{{Name: "pooled", Rules: rules{Budget: 4, Pooled: true}}}
}

func (digits) At(r rules, step game.Step) rules {
	r.Budget = step.Of(r.Budget)
	return r
}

func (d digits) Random(seen observation, random *rand.Rand) string {
	return strconv.Itoa(random.IntN(seen.Own + 1 + d.with("illegal random")))
}

func (d digits) Start(m game.Match[board, rules]) (game.State[observation, episode], error) {
	return &state{digits: d, Match: m}, nil
}

func (d digits) over(e episode) bool {
	if d.flaw == "illegal replies are free" && !slices.ContainsFunc(e.Calls, func(c game.Call) bool { return c.Reason == "" }) {
		return false
	}
	return len(e.Calls) >= 6 && d.flaw != "endless"
}

func (d digits) Outcome(e episode) game.Outcome {
	o := game.Outcome{Score: min(float64(e.Sum)/54, 1), Calls: e.Calls, Measures: map[game.Measure]float64{"unknown": math.NaN()}}
	if d.over(e) {
		o.Ending = game.Answered
		switch d.flaw {
		case "no ending":
			o.Ending = ""
		case "ends as failed":
			o.Ending = game.Failed
		case "large score":
			o.Score++
		case "no score":
			o.Score = math.NaN()
		case "late measure":
			o.Measures["late"] = 1
		case "lost call":
			o.Calls = o.Calls[1:]
		}
	}
	return o
}

func (s *state) Turn() (int, bool) {
	return (s.Opener+len(s.log.Calls))%3 + s.with("fourth seat"), s.over(s.log)
}

func (s *state) Observe() observation {
	seat, _ := s.Turn()
	seen := observation{Own: s.Board.Digits[seat%3], Heard: slices.Clone(s.heard), Peek: s.with("unseeded view") * rand.Int()}
	if s.Match.Rules.Pooled || s.flaw == "peek" || s.flaw == "peek at one step" && s.Match.Rules.Budget == 8 {
		seen.Peek = s.Board.Digits[(seat+1)%3]
	}
	return seen
}

func (s *state) Apply(reply game.Reply) {
	seat, _ := s.Turn()
	call, own := reply.Logged(seat), s.Board.Digits[seat%3]
	said, err := strconv.Atoi(reply.Text)
	if err != nil || said > own {
		call.Reason, call.Cost.Bytes = "not your number", s.with("illegal costs")
		s.log.Sum += said * s.with("illegal counts")
		switch s.flaw {
		case "no reason":
			call.Reason = ""
		case "illegal is heard":
			s.heard = append(s.heard, reply.Text)
		case "panic":
			panic("unread")
		}
	} else {
		call.Cost.Bytes = 1
		s.log.Sum += said + s.with("unseeded score")*rand.IntN(1000)
		s.heard = append(s.heard, fmt.Sprint(said, own*s.with("speech leaks")))
	}
	if s.flaw == "shared log" && len(s.log.Calls) > 0 {
		s.log.Calls[0].Questions++
	}
	call.Cost.Calls -= s.with("uncounted call")
	s.log.Calls, s.log.private = append(s.log.Calls, call), s.with("private episode")
}

func (s *state) Episode() episode { return s.log }

func redraw(b board, seat int, random *rand.Rand) board {
	b.Digits[(seat+1)%3], b.Digits[(seat+2)%3] = random.IntN(10), random.IntN(10)
	return b
}

func ExampleCheck() {
	options := gametest.Options[board]{Redraw: redraw, Pooled: []string{"pooled"}, Seed: 7}
	fmt.Println(gametest.Check(game.New(digits{}), options))
	fmt.Println(gametest.Check(game.New(digits{flaw: "illegal costs"}), options))
	// Output:
	// <nil>
	// digits, seed 7, T-dialogue, board 0: the illegal reply "" costs 1 bytes
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got error %v, want one with %q", err, part)
		}
	}
}

func TestEachLawCanFail(t *testing.T) {
	for flaw, want := range map[string]string{
		"endless":                  "does not end",
		"illegal replies are free": "does not end",
		"no ending":                `the ending is ""`,
		"ends as failed":           "not one of the game's",
		"fourth seat":              "goes to seat 3",
		"panic":                    "panicked: unread",
		"lost call":                "lists 5 of 6 calls",
		"uncounted call":           "is logged as",
		"unseeded view":            "does not replay: the observation",
		"unseeded score":           "does not replay: it is not logged as it replays: sum",
		"unseeded board":           "boards does not survive storage",
		"private board":            "boards does not survive its file",
		"lossy file":               "boards does not survive its file",
		"private rule":             "a match does not survive storage",
		"private episode":          "an episode does not survive storage",
		"large score":              "outside 0 to 1",
		"no score":                 "outside 0 to 1",
		"late measure":             "change their keys",
		"illegal random":           "the random reply",
		"shared log":               "later replies change the episode",
		"no reason":                "with no reason",
		"illegal costs":            "costs 1 bytes",
		"illegal is heard":         "illegal reply says changes what seat",
		"illegal counts":           "illegal reply says changes the outcome",
		"peek":                     "observes another's secrets",
		"peek at one step":         "T-dialogue at the step double",
		"speech leaks":             "observes another's secrets",
	} {
		t.Run(flaw, func(t *testing.T) {
			err := gametest.Check(game.New(digits{flaw}), gametest.Options[board]{Redraw: redraw, Pooled: []string{"pooled"}, Seed: 41})
			wantError(t, err, want, "seed 41")
		})
	}
}

func TestSecretsAreNeverLeftUntested(t *testing.T) {
	pooled := []string{"pooled"}
	for want, options := range map[string]gametest.Options[board]{
		"give Options.Redraw":    {Pooled: pooled},
		"never changes a board":  {Pooled: pooled, Redraw: func(b board, _ int, _ *rand.Rand) board { return b }},
		"pooled, board 0: seat":  {Redraw: redraw},
		`no arm is named "pool"`: {Pooled: []string{"pool"}, Redraw: redraw},
	} {
		wantError(t, gametest.Check(game.New(digits{}), options), want)
	}
}
