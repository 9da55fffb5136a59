package conductor

import (
	"github.com/frugal/frugal/game"
)

// A variant says how a standard arm departs from the treatment's rules.
type variant struct {
	name   string
	change func(*Rules)
}

// variants lists the usual arms first.
var variants = []variant{
	{"S-local", func(r *Rules) { r.Schedule, r.Turns = Solo, 1 }},
	{"S-pooled", func(r *Rules) { r.Schedule, r.Turns, r.Pooled = Solo, 1, true }},
	{"S-pooled-reflect", func(r *Rules) { r.Schedule, r.Pooled = Solo, true }},
	{"T-one-shot", func(r *Rules) { r.Schedule = OneShot }},
	{"T-proposal-only", func(r *Rules) { r.NoStatements, r.NoQuestions = true, true }},
	{game.Treatment, func(*Rules) {}},
	{"T-corrupt", func(r *Rules) { r.Corrupt = true }},
	{"T-drip", func(r *Rules) { r.Schedule = Drip }},
	{"T-questions-withheld", func(r *Rules) { r.WithholdQuestions = true }},
}

const usualArms = 7

// Arms derives the standard arms from the treatment's rules.
func (Assignment) Arms(base Rules) (usual, further []game.Arm[Rules]) {
	arms := make([]game.Arm[Rules], len(variants))
	for i, v := range variants {
		arms[i] = game.Arm[Rules]{Name: v.name, Rules: base}
		v.change(&arms[i].Rules)
	}
	return arms[:usualArms:usualArms], arms[usualArms:]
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
