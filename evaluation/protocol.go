package evaluation

import (
	"fmt"
	"slices"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/text/settings"
)

// LeastMargin is about what a private code in a team's questions is worth, so
// no smaller difference can be put down to what was said.
const LeastMargin = 0.005

// A Protocol is what a registration fixes about its verdicts: the claims, and the rule that decides them.
type Protocol struct {
	Decision Decision `json:"decision" toml:"decision" comment:"Differences are paired by board, with Student's t intervals, and Holm's method shares alpha\namong the claims of each set. A claim is supported if all its intervals lie above the margin for\nevery member, not supported if one lies below it for every member, and otherwise inconclusive.\nFor no_worse the threshold is minus the margin."`
	Claims   []Claim  `json:"claims" toml:"claims"`
}

// NewProtocol returns claims under the default decision.
func NewProtocol(claims ...Claim) Protocol {
	return Protocol{Decision{Margin: LeastMargin, Alpha: 0.05}, claims}
}

// Comparisons returns those of all the claims.
func (p Protocol) Comparisons() (comparisons []Comparison) {
	for _, claim := range p.Claims {
		comparisons = append(comparisons, claim.Comparisons...)
	}
	return comparisons
}

// Check reports what would keep the claims from a verdict, when these arms are played and measured.
func (p Protocol) Check(arms []string, measures []game.Measure) error {
	switch d := p.Decision; {
	case !(d.Margin >= LeastMargin && d.Margin < 1):
		return settings.Invalid("decision.margin", fmt.Sprintf("is %v, and must be at least %v and below 1", d.Margin, LeastMargin))
	case !(d.Alpha >= 1e-6 && d.Alpha <= 0.1):
		return settings.Invalid("decision.alpha", fmt.Sprintf("is %v, and must be from 0.000001 to 0.1", d.Alpha))
	case len(p.Claims) == 0 || slices.ContainsFunc(p.Claims, func(c Claim) bool { return len(c.Comparisons) == 0 }):
		return settings.Invalid("claims", "there must be one, and each must compare something")
	}
	for i, claim := range p.Claims {
		for j, c := range claim.Comparisons {
			if err := c.Check(arms, measures); err != nil {
				return settings.Near(fmt.Sprintf("claims[%d].comparisons[%d]", i, j), err)
			}
		}
	}
	return nil
}

// Check reports a measure or an arm of the comparison that is not among these.
func (c Comparison) Check(arms []string, measures []game.Measure) error {
	if !slices.Contains(measures, c.Measure) {
		return fmt.Errorf("no measure is named %q: the measures are %v", c.Measure, measures)
	}
	for _, arm := range []string{c.Arm, c.Control} {
		if !slices.Contains(arms, arm) {
			return fmt.Errorf("the claims need the arm %s, which is not played", arm)
		}
	}
	return nil
}
