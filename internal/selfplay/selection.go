package selfplay

import (
	"slices"
	"strings"

	"github.com/RoaringBitmap/roaring/v2"

	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/internal/random"
)

// A Selection says how the conversations on one board are weighed against each other.
type Selection string

const (
	// KeepBetter makes the choices of a conversation likelier as far as it beat
	// its board's mean, and less likely as far as it fell short.
	KeepBetter Selection = "better"
	// KeepBest makes only those of the board's best conversations likelier.
	KeepBest Selection = "best"
	// keepAtRandom, put before a rule, deals its weights out among the board's conversations by lot.
	keepAtRandom Selection = "random "
)

const (
	// typicalLead is about how far a conversation's score lies from its board's mean.
	typicalLead = 0.03
	// largestAdvantage keeps an illegal opening, which scores 0, from drowning out all else.
	largestAdvantage = 3
)

// judge gives each turn of each conversation its advantage: that of the
// conversation's score, plus, at the weight uptake, that of what the turn did
// for the partner's next candidate.
func (s *session) judge(rule Selection, uptake float32) {
	weighing, atRandom := strings.CutPrefix(string(rule), string(keepAtRandom))
	s.advantages, s.kept = make([][]float32, len(s.episodes)), roaring.New()
	for board := range s.boards.Len() {
		first := board * s.perBoard
		turns, advantages := make([][]conductor.Turn, s.perBoard), s.advantages[first:first+s.perBoard]
		for i := range turns {
			turns[i] = s.episodes[first+i].Turns()
			advantages[i] = make([]float32, len(turns[i]))
		}
		lots := random.Stream(s.boards.Seed, "lots", uint64(board))
		weigh := func(outcomes []float64) []float32 {
			if atRandom {
				lots.Shuffle(len(outcomes), func(i, j int) { outcomes[i], outcomes[j] = outcomes[j], outcomes[i] })
			}
			return Selection(weighing).weigh(outcomes)
		}

		for i, advantage := range weigh(scoresOf(s.episodes[first : first+s.perBoard])) {
			for turn := range advantages[i] {
				advantages[i][turn] = advantage
			}
			if advantage > 0 {
				s.kept.AddInt(first + i)
			}
		}
		for turn := 0; ; turn++ {
			answered, rises := uptakes(turns, turn)
			if len(answered) == 0 {
				break
			}
			for i, advantage := range weigh(rises) {
				advantages[answered[i]][turn] += float32(uptake * advantage)
			}
		}
	}
}

// uptakes returns the conversations in which a turn had another after it, and
// for each how far the partner's candidate then rose.
func uptakes(conversations [][]conductor.Turn, turn int) (answered []int, rises []float64) {
	for i, turns := range conversations {
		if turn+1 >= len(turns) {
			continue
		}
		rise := turns[turn+1].Score
		if turn > 0 {
			rise -= turns[turn-1].Score
		}
		answered, rises = append(answered, i), append(rises, rise)
	}
	return answered, rises
}

// weigh turns one board's scores into advantages. Equal scores teach nothing.
func (rule Selection) weigh(scores []float64) []float32 {
	advantages := make([]float32, len(scores))
	best := slices.Max(scores)
	if best == slices.Min(scores) {
		return advantages
	}
	var average mean
	for _, score := range scores {
		average.merge(one(score))
	}
	for i, score := range scores {
		if rule == KeepBetter {
			advantages[i] = float32(min(max((score-average.value())/typicalLead, -largestAdvantage), largestAdvantage))
		} else if score == best {
			advantages[i] = 1
		}
	}
	return advantages
}
