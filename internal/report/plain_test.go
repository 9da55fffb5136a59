package report

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
)

// In roll call, each of three seats must say the digit that it alone sees. It has no optional part.
type rollCall struct{}

type (
	rollBoard struct {
		Digits [3]int `json:"digits"`
		Motto  string `json:"motto"`
	}
	rollRules struct {
		Budget int  `json:"budget"`
		Aloud  bool `json:"said_aloud"`
	}
	rollView struct {
		Seat  int      `json:"seat"`
		Digit int      `json:"digit"`
		Heard []string `json:"heard"`
	}
	rollState struct {
		board rollBoard
		calls []game.Call
	}
)

func (rollCall) Name() string     { return "roll call" }
func (rollCall) Seats() int       { return 3 }
func (rollCall) Rules() rollRules { return rollRules{game.Unlimited, true} }

func (rollCall) Boards() game.Source {
	return game.Generator[rollBoard]{"main": func(r *rand.Rand) rollBoard {
		return rollBoard{[3]int{r.IntN(10), r.IntN(10), r.IntN(10)}, hostile}
	}}
}

func (rollCall) Start(m game.Match[rollBoard, rollRules]) (game.State[rollView, []game.Call], error) {
	return &rollState{board: m.Board}, nil
}

func (rollCall) Outcome(calls []game.Call) game.Outcome {
	o := game.Outcome{Calls: calls, Measures: map[game.Measure]float64{"slips": 0}}
	for _, call := range calls {
		if call.Reason != "" {
			o.Measures["slips"]++
		}
	}
	if len(calls) == 3 {
		o.Ending, o.Score = "called", 1-o.Measures["slips"]/3
	}
	return o
}

func (s *rollState) Turn() (int, bool)    { return len(s.calls), len(s.calls) == 3 }
func (s *rollState) Episode() []game.Call { return s.calls }

func (s *rollState) Observe() rollView {
	seen := rollView{Seat: len(s.calls), Digit: s.board.Digits[len(s.calls)]}
	for _, call := range s.calls {
		seen.Heard = append(seen.Heard, call.Text)
	}
	return seen
}

func (s *rollState) Apply(reply game.Reply) {
	call := reply.Logged(len(s.calls))
	if call.Text != strconv.Itoa(s.board.Digits[call.Seat]) {
		call.Reason = "it is not the seat's digit"
	}
	s.calls = append(s.calls, call)
}

// A caller is hostile in seat 0, crashes in seat 1, and is right in seat 2.
type caller struct{}

func (caller) Name() string { return "caller" }

func (caller) Act(_ context.Context, seen rollView, _ *rand.Rand) (game.Reply, error) {
	if seen.Seat == 1 {
		return game.Reply{}, fmt.Errorf("%w: it crashed", game.ErrFault)
	}
	return game.Reply{Text: []string{hostile, "", strconv.Itoa(seen.Digit)}[seen.Seat]}, nil
}

func rollCalled(t *testing.T) (*evaluation.Stored, Files) {
	g := game.New[rollBoard, rollRules, rollView, []game.Call](rollCall{})
	game.Register(g)
	return reported(t, evaluation.Recipe{Game: g, Boards: must(g.Boards.Draw("main", game.Test, 1, 4)), Arms: must(evaluation.ArmsOf(g, g.Rules))}, caller{})
}

func TestAPlainGameHasOnlyTheSectionsThatApply(t *testing.T) {
	_, files := rollCalled(t)
	page := string(must(os.ReadFile(files.Page)))
	var sections []string
	for _, found := range regexp.MustCompile(`<section id="(\w+)"`).FindAllStringSubmatch(page, -1) {
		sections = append(sections, found[1])
	}
	if want := []string{"arms", "conversations", "cost", "recipe"}; !slices.Equal(sections, want) {
		t.Errorf("the sections are %q, want %q", sections, want)
	}
	for _, word := range []string{"rung", "matching", "efficiency", "release 0.1", "=1+1<"} {
		if strings.Contains(page, word) {
			t.Errorf("the page has %q", word)
		}
	}
	if !regexp.MustCompile(`class="warning">T-dialogue on main: 4 of 12 calls were lost.*it crashed`).MatchString(page) {
		t.Error("the page does not warn of the faults, with their cause")
	}
	for table, want := range map[string]string{
		"measures": "arm,slips\nT-dialogue,2\n",
		"replies":  "arm,faults,replies,parsed as written,parsed after clean-up\nT-dialogue,4,,,\n",
		"rules":    "arm,budget,other rules\nT-dialogue,1000000,said aloud\n",
	} {
		if got := string(must(os.ReadFile(filepath.Join(files.Folder, table+".csv")))); got != want {
			t.Errorf("%s is %q, want %q", table, got, want)
		}
	}
}

func TestAPlainCallHasItsObservationAndItsFault(t *testing.T) {
	stored, _ := rollCalled(t)
	included := must(readEvaluation(t.Context(), stored.Dir, 1)).sample
	calls, board := included.Conversations[0].Calls, must(game.At(stored.Recipe.Boards, 0)).(rollBoard)
	if want := fmt.Sprintf("{\n  \"digit\": %d,\n  \"heard\": null,\n  \"seat\": 0\n}", board.Digits[0]); calls[0].Drawn != want {
		t.Errorf("the first call saw %s, want %s", calls[0].Drawn, want)
	}
	if calls[0].Fault != "" || !strings.HasSuffix(calls[1].Fault, "it crashed") || calls[2].Seat != 2 || calls[2].Reason != "" {
		t.Errorf("only the second call was lost: %+v", calls)
	}
	if shown := included.Boards[0].(string); !strings.Contains(shown, `"digits": [`) || strings.ContainsAny(shown, "\x00\u202e") {
		t.Errorf("the board is %q", shown)
	}
}
