package conductor

import (
	"fmt"
	"slices"

	"github.com/frugal/frugal/game"
)

// Unlimited is the budget that is never drawn down.
const Unlimited = game.Unlimited

// maxTurns bounds an episode, whose observations grow with its length.
const maxTurns = 1000

// A Schedule says which seat makes each call, and what that call may do.
type Schedule string

// The schedules.
const (
	// Alternate gives the seats one call each in turn, until they agree.
	Alternate Schedule = "alternate"
	// Drip is Alternate with two calls a turn. The first has heard nothing from
	// the partner, and speaks. The second has heard everything, and moves.
	Drip Schedule = "drip"
	// OneShot has three turns, whatever Rules.Turns says. Each seat sends one
	// message without hearing the other, and then the opener answers.
	OneShot Schedule = "one-shot"
	// Solo gives the opener every turn, and both budgets for statements to
	// itself. It asks nothing, makes no moves, and answers on the last turn.
	Solo Schedule = "solo"
)

var schedules = []Schedule{Alternate, Drip, OneShot, Solo}

// Prices are in bytes.
type Prices struct {
	// Statement is also the price of a question that smuggles a fact.
	Statement int `toml:"statement" json:"statement"`
	Question  int `toml:"question" json:"question"`
	Proposal  int `toml:"proposal" json:"proposal"`
}

// Rules are the settings of one arm. Start from [DefaultRules].
type Rules struct {
	// Turns counts both seats' turns.
	Turns int `toml:"turns" json:"turns"`
	// Budget is each seat's bytes for the episode, or [Unlimited].
	Budget int `toml:"budget" json:"budget"`
	// QuestionAllowance is each seat's further bytes, for plain questions only.
	QuestionAllowance int      `toml:"question_allowance" json:"question_allowance"`
	Prices            Prices   `toml:"prices" json:"prices"`
	Schedule          Schedule `toml:"schedule" json:"schedule"`

	// Pooled starts a seat's transcript with its partner's whole view.
	Pooled bool `toml:"pooled" json:"pooled"`
	// NoStatements makes statements illegal.
	NoStatements bool `toml:"no_statements" json:"no_statements"`
	// NoQuestions makes questions illegal.
	NoQuestions bool `toml:"no_questions" json:"no_questions"`
	// WithholdQuestions charges for questions and does not deliver them.
	WithholdQuestions bool `toml:"withhold_questions" json:"withhold_questions"`
	// Corrupt delivers every message as if it were about other cells.
	Corrupt bool `toml:"corrupt" json:"corrupt"`
}

// DefaultRules returns the full dialogue at the normal budget.
func DefaultRules() Rules {
	return Rules{
		Turns:             8,
		Budget:            32,
		QuestionAllowance: 10,
		Prices:            Prices{Statement: 8, Question: 5, Proposal: 8},
		Schedule:          Alternate,
	}
}

// Validate names the first setting that no game can be played under.
func (r Rules) Validate() error {
	for _, setting := range [...]struct {
		name             string
		value, low, high int
	}{
		{"turns", r.Turns, 1, maxTurns},
		{"budget", r.Budget, 0, Unlimited},
		{"question_allowance", r.QuestionAllowance, 0, Unlimited},
		{"prices.statement", r.Prices.Statement, 1, Unlimited},
		{"prices.question", r.Prices.Question, 1, Unlimited},
		{"prices.proposal", r.Prices.Proposal, 1, Unlimited},
	} {
		if setting.value < setting.low || setting.value > setting.high {
			return fmt.Errorf("%s is %d: use %d to %d", setting.name, setting.value, setting.low, setting.high)
		}
	}
	if !slices.Contains(schedules, r.Schedule) {
		return fmt.Errorf("schedule is %q: use one of %q", r.Schedule, schedules)
	}
	return nil
}

// turns is the length of an episode that does not end in agreement.
func (r Rules) turns() int {
	if r.Schedule == OneShot {
		return 3
	}
	return r.Turns
}

// A slot is one call's place in the schedule, and what the call may do.
type slot struct {
	turn     int
	byOpener bool
	deaf     bool // has heard nothing from the partner
	speaks   bool
	moves    bool
	answers  bool // its candidate is the one scored
	endsTurn bool
}

// slot places the episode's call with the given index.
func (r Rules) slot(call int) slot {
	s := slot{turn: call, byOpener: call%2 == 0, speaks: true, moves: true, endsTurn: true}
	last := call == r.turns()-1
	switch r.Schedule {
	case Alternate:
	case Drip:
		first := call%2 == 0
		s.turn = call / 2
		s.byOpener = s.turn%2 == 0
		s.deaf, s.speaks, s.moves, s.endsTurn = first, first, !first, !first
	case OneShot:
		s.deaf, s.speaks, s.moves, s.answers = !last, !last, !last, last
	case Solo:
		s.byOpener, s.speaks, s.moves, s.answers = true, !last, false, last
	}
	return s
}
