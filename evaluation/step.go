package evaluation

import "github.com/frugal/frugal/conductor"

// A Step is one budget of the ladder.
type Step struct {
	Name string
	// halves is the budget in halves of the normal one.
	halves int
}

// Normal names the step that leaves the rules alone. Only it counts for claims.
const Normal = "normal"

// Ladder returns the steps zero, half, normal, double and unlimited.
func Ladder() []Step {
	return []Step{{"zero", 0}, {"half", 1}, {Normal, 2}, {"double", 4}, {"unlimited", conductor.Unlimited}}
}

// Apply returns the rules at this step's budget. The zero step also removes the
// question allowance.
func (s Step) Apply(rules conductor.Rules) conductor.Rules {
	switch s.halves {
	case 0:
		rules.Budget, rules.QuestionAllowance = 0, 0
	case conductor.Unlimited:
		rules.Budget = conductor.Unlimited
	default:
		rules.Budget = min(rules.Budget*s.halves/2, conductor.Unlimited)
	}
	return rules
}
