package game

// Unlimited is the budget that is never drawn down.
const Unlimited = 1_000_000

// A Step is one budget of the ladder, which plays the same arms at several multiples of the normal budget.
type Step struct {
	Name string
	// halves is the budget in halves of the normal one.
	halves int
}

// The steps that code refers to. Only the normal one counts for claims.
const (
	Zero   = "zero"
	Normal = "normal"
)

// Ladder returns the steps zero, half, normal, double and unlimited.
func Ladder() []Step {
	return []Step{{Zero, 0}, {"half", 1}, {Normal, 2}, {"double", 4}, {"unlimited", Unlimited}}
}

// Of returns this step's budget, given the normal one.
func (s Step) Of(normal int) int {
	if s.halves == Unlimited {
		return Unlimited
	}
	return min(normal*s.halves/2, Unlimited)
}
