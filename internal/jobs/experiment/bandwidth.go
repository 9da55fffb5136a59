package experiment

import (
	"fmt"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
)

// checkBandwidth applies the bandwidth rule to each arm about which a claim is made.
func (p Plan) checkBandwidth(all []boards.Board) error {
	seen := 0
	for _, board := range all {
		seen += board.Seen[0].Len() + board.Seen[1].Len()
	}
	for _, c := range p.claimed() {
		if err := bandwidthRule(p.Arms[p.arm(c.Arm)].Rules, float64(seen)/float64(2*len(all))); err != nil {
			return fmt.Errorf("%s breaks the %w", c.Arm, err)
		}
	}
	return nil
}

// bandwidthRule is that the most that a conversation can
// carry must be less than stating both views. cellsSeen is the mean number of
// cells in one view, which is 25.6 before the built-in sets are filtered.
func bandwidthRule(r conductor.Rules, cellsSeen float64) error {
	carried := 2*(r.Budget+r.QuestionAllowance) + r.Prices.Proposal
	bothViews := 2 * cellsSeen * float64(r.Prices.Statement)
	if r.Budget == conductor.Unlimited || float64(carried) >= bothViews {
		return fmt.Errorf("bandwidth rule: a conversation can carry %d bytes, and stating both views takes %.0f: lower the budget",
			carried, bothViews)
	}
	return nil
}
