package experiment

import (
	"fmt"

	"github.com/frugal/frugal/evaluation"
)

// A Need is the sample that one comparison of a claim calls for.
type Need struct {
	Claim string `json:"claim"`
	evaluation.Comparison
	Pilot  evaluation.Estimate `json:"pilot"`
	Boards int                 `json:"boards_needed"`
	// ForClaim is enough for this comparison if all of its claim's are to clear at once, for every member.
	ForClaim int `json:"boards_for_claim"`
}

// Needs returns the boards that give each comparison the chance power of
// clearing its threshold at Holm's strictest level, by the variance of an
// unsealed pilot. The true lead is taken to be effect, or none for "no worse".
func (p Plan) Needs(pilot *evaluation.Stored, effect, power float64, members int) ([]Need, error) {
	statistics := evaluation.CurrentScoring.On(pilot.Recipe.Boards)
	distinct := pilot.Recipe.Boards.Len() - statistics.Copies()
	switch margin := p.Decision.Margin; {
	case !(effect > margin && effect <= 1):
		return nil, fmt.Errorf("the effect is %v, and must lie above the margin of %v and be at most 1", effect, margin)
	case !(power >= 0.5 && power < 1):
		return nil, fmt.Errorf("the power is %v, and must be at least 0.5 and below 1", power)
	case distinct < leastBoards:
		return nil, fmt.Errorf("%s: a pilot needs at least %d boards that differ, and this has %d", pilot.Dir, leastBoards, distinct)
	}
	if err := pilot.Finished(); err != nil {
		return nil, err
	}
	measured, _, err := pilot.Measurements(statistics)
	if err != nil {
		return nil, err
	}
	var needs []Need
	for _, claim := range p.Claims {
		for _, c := range claim.Comparisons {
			finding, err := statistics.Find(c, measured)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", pilot.Dir, err)
			}
			excess := effect - p.Decision.Margin
			if c.NoWorse {
				excess = p.Decision.Margin
			}
			estimate := finding.Estimates[0]
			estimate.Boards = min(estimate.Boards, distinct) // its standard error counts copies as one
			needed := func(power float64) int {
				return max(estimate.BoardsNeeded(excess, p.Decision.Alpha/float64(len(p.Claims)), power), leastBoards)
			}
			// By Bonferroni's bound, the intervals share the chance of a miss.
			intervals := float64(len(claim.Comparisons) * members)
			needs = append(needs, Need{claim.Name, c, estimate, needed(power), needed(1 - (1-power)/intervals)})
		}
	}
	return needs, nil
}
