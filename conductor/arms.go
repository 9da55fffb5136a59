package conductor

import (
	"cmp"

	"github.com/frugal/frugal/game"
)

// Arms derives the standard arms from the treatment's rules.
func (Assignment) Arms(base Rules) (usual, further []game.Arm[Rules]) {
	return game.StandardArms(func(d game.Departure) Rules {
		r := base
		r.Schedule, r.Turns = cmp.Or(d.Schedule, r.Schedule), cmp.Or(d.Turns, r.Turns)
		r.NoStatements, r.NoQuestions = r.NoStatements || d.Silent, r.NoQuestions || d.Silent
		r.Pooled, r.Corrupt, r.WithholdQuestions = r.Pooled || d.Pooled, r.Corrupt || d.Corrupt, r.WithholdQuestions || d.WithholdQuestions
		return r
	})
}

// Arms returns the named arms, or with no names the usual seven, with these rules as the treatment's.
func (r Rules) Arms(names ...string) ([]game.Arm[Rules], error) {
	usual, further := Assignment{}.Arms(r)
	return game.Pick(usual, further, names...)
}

// At returns the rules at a step of the ladder. The zero step also removes the question allowance.
func (r Rules) At(step game.Step) Rules {
	if r.Budget = step.Of(r.Budget); step.Name == game.Zero {
		r.QuestionAllowance = 0
	}
	return r
}
