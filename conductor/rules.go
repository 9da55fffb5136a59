package conductor

import (
	"cmp"

	"github.com/frugal/frugal/game"
)

// Unlimited is the budget that is never drawn down.
const Unlimited = game.Unlimited

// A Schedule says which seat makes each call, and what that call may do.
type Schedule = game.Schedule

// The schedules. Under Solo the opener has both budgets for statements to itself, and asks nothing.
const (
	Alternate = game.Alternate
	Drip      = game.Drip
	OneShot   = game.OneShot
	Solo      = game.Solo
)

// Prices are in bytes.
type Prices = game.Prices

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

	game.Levers
}

// DefaultRules returns the full dialogue at the normal budget.
func DefaultRules() Rules {
	return Rules{
		Turns:             8,
		Budget:            32,
		QuestionAllowance: 10,
		Prices:            game.DefaultPrices(),
		Schedule:          Alternate,
	}
}

// Validate names the first setting that no game can be played under.
func (r Rules) Validate() error {
	return cmp.Or(game.CheckSettings(
		game.Setting{Name: "turns", Value: r.Turns, Low: 1, High: game.MaxTurns},
		game.Setting{Name: "budget", Value: r.Budget, High: Unlimited},
		game.Setting{Name: "question_allowance", Value: r.QuestionAllowance, High: Unlimited},
	), r.Prices.Validate(), r.Schedule.Validate(), r.Levers.Validate())
}

// turns is the length of an episode that does not end in agreement.
func (r Rules) turns() int { return r.Schedule.Turns(r.Turns) }

// slot places the episode's call with the given index.
func (r Rules) slot(call int) game.Slot { return r.Schedule.Slot(call, r.Turns) }
