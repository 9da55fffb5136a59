package member

import (
	"math/rand/v2"
	"slices"

	"github.com/frugal/frugal/agents/member/prompt"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
)

// ActWithConfidence is [Member.Act], and also returns the member's own confidence in
// its candidate: the product, over the eight steps, of the probability that it gave to
// any cell of that candidate. The order of the cells means nothing, so it counts for nothing.
func (m *Member) ActWithConfidence(seen conductor.Observation, random *rand.Rand) (conductor.Reply, float32) {
	var steps [][]float32 // [step][cell]
	draft := m.newDraft(seen)
	reply := m.Watch(draft, random, func(probs []float32) {
		steps = append(steps, slices.Clone(probs[prompt.CellToken(0):][:boards.Cells]))
	})
	if len(steps) < boards.Size {
		return reply, 0
	}
	confidence := float32(1)
	for _, probs := range steps {
		var kept float32
		for c := range draft.Record().Candidate.Cells().All() {
			kept += probs[c]
		}
		confidence *= kept
	}
	return reply, min(confidence, 1)
}
