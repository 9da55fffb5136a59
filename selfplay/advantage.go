package selfplay

import (
	"slices"
	"strings"

	"github.com/RoaringBitmap/roaring/v2"

	"github.com/frugal/frugal/internal/random"
)

// A Selection is the rule that turns the scores of one board's rollouts into advantages.
type Selection string

const (
	// KeepBetter takes a rollout's score less its board's mean, scaled and clipped.
	KeepBetter Selection = "better"
	// KeepBest gives 1 to the board's best rollouts, and 0 to the rest.
	KeepBest Selection = "best"
	// keepAtRandom, put before a rule, shuffles the rewards among the board's rollouts.
	keepAtRandom Selection = "random "
)

const (
	// advantageScale is about how far a score lies from its board's mean. It stands
	// where GRPO divides by the group's standard deviation.
	advantageScale = 0.03
	// maxAdvantage keeps an illegal opening, which scores 0, from drowning out all else.
	maxAdvantage = 3
)

// computeAdvantages gives each turn of each conversation its advantage: that of the
// conversation's score, plus shapingWeight times that of the turn's shaping reward.
func (s *rolloutBuffer) computeAdvantages(rule Selection, shapingWeight float32) {
	estimator, atRandom := strings.CutPrefix(string(rule), string(keepAtRandom))
	s.advantages, s.kept = make([][]float32, len(s.episodes)), roaring.New()
	for board := range s.boards.Len() {
		first := board * s.perBoard
		uptakes, advantages := make([][]float64, s.perBoard), s.advantages[first:first+s.perBoard]
		for i := range advantages {
			advantages[i] = make([]float32, s.calls[first+i]) // a turn has at least one call
			if s.uptake != nil {
				uptakes[i] = s.uptake(s.episodes[first+i])
			}
		}
		shuffler := random.Stream(s.seed(), "lots", uint64(board))
		advantagesOf := func(outcomes []float64) []float32 {
			if atRandom {
				shuffler.Shuffle(len(outcomes), func(i, j int) { outcomes[i], outcomes[j] = outcomes[j], outcomes[i] })
			}
			return Selection(estimator).advantages(outcomes)
		}

		for i, advantage := range advantagesOf(slices.Clone(s.scores[first : first+s.perBoard])) {
			for turn := range advantages[i] {
				advantages[i][turn] = advantage
			}
			if advantage > 0 {
				s.kept.AddInt(first + i)
			}
		}
		for turn := 0; ; turn++ {
			answered, rewards := shapingRewards(uptakes, turn)
			if len(answered) == 0 {
				break
			}
			for i, advantage := range advantagesOf(rewards) {
				advantages[answered[i]][turn] += float32(shapingWeight * advantage)
			}
		}
	}
}

// shapingRewards returns the conversations in which a turn has a reward, and those rewards.
func shapingRewards(conversations [][]float64, turn int) (answered []int, rewards []float64) {
	for i, turns := range conversations {
		if turn < len(turns) {
			answered, rewards = append(answered, i), append(rewards, turns[turn])
		}
	}
	return answered, rewards
}

// advantages turns one board's scores into advantages. Equal scores teach nothing.
func (rule Selection) advantages(scores []float64) []float32 {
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
