package code

import (
	"cmp"
	"errors"
	"slices"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/assignment"
	"github.com/frugal/frugal/internal/companions/studies"
	"github.com/frugal/frugal/internal/companions/studies/code/notation"
	"github.com/frugal/frugal/internal/random"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/internal/text/settings"
)

// The codes. Each seed trains a reader for each.
const (
	english = "english"
	fixed   = "fixed"
	learned = "learned"
)

var (
	codes     = []string{english, fixed, learned}
	spellings = map[string]notation.Code{english: notation.English, fixed: notation.Shorthand}
)

// Rules are an arm as one seed plays it.
type Rules struct {
	Code  string        `json:"code"`
	Kind  notation.Kind `json:"kind"`
	Cells int           `json:"cells"`
	// Clipped takes the last token off the message.
	Clipped bool `json:"clipped"`
	// Writer and Reader are places in the team.
	Writer int `json:"writer"`
	Reader int `json:"reader"`
}

// Validate refuses rules under which no errand can be made.
func (r Rules) Validate() error {
	return cmp.Or(
		settings.Require(slices.Contains(codes, r.Code), "code", "must be english, fixed or learned"),
		settings.Require(slices.Contains(notation.Kinds, r.Kind), "kind", "must be prose or data"),
		settings.Between("cells", r.Cells, 1, mostCells))
}

// A Delivery is one episode.
type Delivery struct {
	English string `json:"english"`
	Message string `json:"message"`
	// Wanted is the right answer to the reader's job.
	Wanted string `json:"wanted"`
	// Calls has the writer's, if the code is the learned one, and then the reader's.
	Calls []game.Call `json:"calls"`
}

const (
	writerSeat = iota
	readerSeat
)

// answer returns the reader's answer, once there is one.
func (d Delivery) answer() (text string, given bool) {
	if len(d.Calls) == 0 || d.Calls[len(d.Calls)-1].Seat != readerSeat {
		return "", false
	}
	return d.Calls[len(d.Calls)-1].Text, true
}

// A request is English for the writer, or a message and a job for the reader.
type request struct {
	text []int32
	job  []int
}

type match = game.Match[boards.Board, Rules]

// rulebook is the study's game. Its team is every seed's pair for every code.
type rulebook struct {
	studies.OnAssignment
	game.Learned
}

var codeGame = studies.Register[Rules, request, Delivery](rulebook{Learned: assignment.Game.Members})

func (rulebook) Name() string      { return "code-study" }
func (rulebook) Rules() Rules      { return Rules{Code: english, Kind: notation.Prose, Cells: 1} }
func (rulebook) Endings() []string { return []string{game.Answered} }

// Start gives every arm of one kind the same errand on a board.
func (rulebook) Start(m match) (game.State[request, Delivery], error) {
	e := newErrand(m.Board.View(m.Opener), m.Rules.Kind, m.Rules.Cells, random.Stream(m.Seed, "errand"))
	s := &state{rules: m.Rules, job: e.job, log: Delivery{English: decode(e.in(notation.English)), Wanted: decode(e.answer)}}
	if spelling, isFixed := spellings[m.Rules.Code]; isFixed {
		s.send(e.in(spelling))
	}
	return s, nil
}

func (rulebook) Outcome(d Delivery) game.Outcome {
	outcome := game.Outcome{Calls: d.Calls}
	if answer, given := d.answer(); given {
		outcome.Ending, outcome.Score = game.Answered, studies.OneIf(answer == d.Wanted)
	}
	return outcome
}

func (rulebook) Cast(m match, team []game.Player) ([]game.Actor[request], error) {
	if min(m.Rules.Writer, m.Rules.Reader) < 0 || max(m.Rules.Writer, m.Rules.Reader) >= len(team) {
		return nil, errors.New("the arm takes the pairs that 'frugal study code' trains")
	}
	return game.SitAll[request](m.Seed, team[m.Rules.Writer], team[m.Rules.Reader])
}

// Decode reads a pair's file.
func (rulebook) Decode(file []byte) (game.Player, error) {
	var p pair
	if err := store.Decode(file, pairFormat, &p); err != nil {
		return nil, err
	}
	return newPlayer(p)
}

// state is a delivery in progress.
type state struct {
	rules Rules
	job   []int
	sent  bool
	log   Delivery
}

func (s *state) send(message []int32) {
	if s.rules.Clipped && len(message) > 0 {
		message = message[:len(message)-1]
	}
	s.log.Message, s.sent = decode(message), true
}

func (s *state) Episode() Delivery { return s.log }

func (s *state) Turn() (seat int, over bool) {
	if !s.sent {
		return writerSeat, false
	}
	_, over = s.log.answer()
	return readerSeat, over
}

func (s *state) Observe() request {
	if !s.sent {
		return request{text: encode(s.log.English)}
	}
	return request{encode(s.log.Message), s.job}
}

func (s *state) Apply(reply game.Reply) {
	seat, _ := s.Turn()
	if s.log.Calls = append(s.log.Calls, reply.Logged(seat)); seat == writerSeat {
		s.send(encode(reply.Text))
	}
}
