package selfplay

import (
	"slices"

	"github.com/frugal/frugal/model"
)

// A Policy is what is learned from a call's speech and moves. The zero value teaches nothing.
type Policy struct {
	// uniformWeight weighs the cross-entropy from a uniform choice among the legal options.
	uniformWeight float32
	// speechWeight weighs that of [Policy.ExploreSpeech].
	speechWeight float32
	// advantage is how much better this rollout went than the others of its
	// group, and oldProbs has the probability with which each token after the candidate was drawn.
	advantage float32
	oldProbs  []float32
}

// clipRatio bounds PPO's probability ratio to [1/clipRatio, clipRatio].
const clipRatio = 2

// AddLoss adds the uniform and PPO losses of a choice among some legal tokens. It is the
// i-th choice after the candidate, and chosen has all that were made after it, which may be too few.
func (p Policy) AddLoss(e *model.Example, legal, chosen []int32, i int) {
	if len(legal) == 1 {
		return
	}
	if p.uniformWeight > 0 {
		for _, token := range legal {
			e.AddNLL(p.uniformWeight/float32(len(legal)), model.Target{Token: token, Weight: 1})
		}
	}
	if p.advantage != 0 && i < len(chosen) && slices.Contains(legal, chosen[i]) {
		e.AddPPOClip(chosen[i], p.advantage, p.oldProbs[i], clipRatio)
	}
}

// ExploreSpeech adds the cross-entropy from a choice of whether to go on speaking. The odds of the token say, which
// starts a further statement, grow with how many the seat can still afford, up to four. Even odds
// make a long message so rare that a listener cannot learn to use one.
func (p Policy) ExploreSpeech(e *model.Example, legal []int32, say int32, affordable int) {
	if p.speechWeight == 0 || len(legal) == 1 {
		return
	}
	odds := func(token int32) float32 {
		if token == say {
			return 2 * float32(min(affordable, 4))
		}
		return 1
	}
	var total float32
	for _, token := range legal {
		total += odds(token)
	}
	for _, token := range legal {
		e.AddNLL(p.speechWeight*odds(token)/total, model.Target{Token: token, Weight: 1})
	}
}
