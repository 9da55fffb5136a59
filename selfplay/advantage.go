package selfplay

import (
	"slices"
	"strings"

	"github.com/frugal/frugal/internal/random"
)

// A Selection is the rule that turns the scores of a group of rollouts into advantages.
// A group is the conversations on one board or, with forks, the branches of one fork.
type Selection string

const (
	// KeepBetter takes a rollout's score less its group's mean, scaled and clipped.
	KeepBetter Selection = "better"
	// KeepBest gives 1 to the group's best rollouts, and 0 to the rest.
	KeepBest Selection = "best"
	// keepAtRandom, put before a rule, shuffles the rewards within each group.
	keepAtRandom Selection = "random "
)

const (
	// advantageScale is about how far a score lies from its group's mean. It stands
	// where GRPO divides by the group's standard deviation.
	advantageScale = 0.03
	// maxAdvantage keeps an illegal opening, which scores 0, from drowning out all else.
	maxAdvantage = 3
)

// ofGroups returns the advantage of each score, where those of a group lie together.
func (rule Selection) ofGroups(scores []float64, size int, seed uint64) (advantages []float32) {
	estimator, atRandom := strings.CutPrefix(string(rule), string(keepAtRandom))
	for group := range slices.Chunk(slices.Clone(scores), size) {
		if atRandom {
			random.Stream(seed, "lots", uint64(len(advantages)/size)).Shuffle(size, func(i, j int) { group[i], group[j] = group[j], group[i] })
		}
		advantages = append(advantages, Selection(estimator).ofGroup(group)...)
	}
	return advantages
}

// ofGroup teaches nothing from equal scores.
func (rule Selection) ofGroup(scores []float64) []float32 {
	advantages := make([]float32, len(scores))
	best := slices.Max(scores)
	if best == slices.Min(scores) {
		return advantages
	}
	average := meanOf(scores)
	for i, score := range scores {
		if rule == KeepBetter {
			advantages[i] = float32(min(max((score-average)/advantageScale, -maxAdvantage), maxAdvantage))
		} else if score == best {
			advantages[i] = 1
		}
	}
	return advantages
}
