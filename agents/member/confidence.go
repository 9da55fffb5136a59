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
	t := watchedTurn{turn: m.newTurn(seen, random)}
	reply := t.reply(m.model.Write(&t))
	if len(t.steps) < boards.Size {
		return reply, 0
	}
	confidence := float32(1)
	for _, probs := range t.steps {
		var kept float32
		for c := range t.Record().Candidate.Cells().All() {
			kept += probs[c]
		}
		confidence *= kept
	}
	return reply, min(confidence, 1)
}

// A watchedTurn keeps the probability of each cell, at each step of the candidate.
type watchedTurn struct {
	*turn
	steps [][]float32 // [step][cell]
}

func (t *watchedTurn) Choose(probs []float32) bool {
	if t.Part() == prompt.CandidateCell {
		t.steps = append(t.steps, slices.Clone(probs[prompt.CellToken(0):][:boards.Cells]))
	}
	return t.turn.Choose(probs)
}
