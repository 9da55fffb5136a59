package model

import (
	"github.com/frugal/frugal/internal/random"
	"github.com/frugal/frugal/kernels"
)

// Uncertainty splits the entropy of a prediction, in nats.
type Uncertainty struct {
	// Aleatoric is the mean entropy of the samples: the answer itself is open.
	Aleatoric float32 `json:"aleatoric"`
	// Epistemic is the rest, which comes from the samples disagreeing.
	Epistemic float32 `json:"epistemic"`
}

// ensemble is a fixed set of samples of a network's output layer. It is safe to share.
type ensemble struct{ heads []*linear }

// newEnsemble draws the given number of samples.
func (n *Network) newEnsemble(samples int, seed uint64) ensemble {
	var e ensemble
	for i := range samples {
		drawn := head{linear: &linear{weights: n.head.weights}, rho: n.head.rho}
		drawn.draw(n.weights, random.Key(seed, "ensemble", uint64(i)))
		e.heads = append(e.heads, drawn.linear)
	}
	return e
}

// minGenerateProb is the probability of generating below which a step is not worth
// sampling: the output layer could move its entropy by about 0.01 at most.
const minGenerateProb = 1e-3

// uncertainty measures the last step's prediction for each sequence.
func (d *Decoder) uncertainty(e ensemble) []Uncertainty {
	result := make([]Uncertainty, len(d.sources))
	scratch := sized(&d.work.scratch[1], 1, d.network.shape.Vocabulary).Data
	h := sized(&d.work.scratch[2], len(d.sources), d.network.shape.Width)
	var (
		sampled []*Uncertainty
		sources []source
	)
	for i, s := range d.sources {
		if d.output.switches.Row(0)[i] < minGenerateProb {
			result[i].Aleatoric = entropy(d.output.probs.Row(i), scratch)
			continue
		}
		s.steps = span{len(sources), len(sources) + 1}
		copy(h.Row(len(sources)), d.output.h.Row(i))
		sampled, sources = append(sampled, &result[i]), append(sources, s)
	}
	if len(sampled) == 0 {
		return result
	}

	share := 1 / float32(len(e.heads))
	mean := zeroed(&d.work.scratch[0], len(sampled), d.network.shape.Vocabulary)
	for _, sample := range e.heads {
		probs := d.network.pointer.forward(&d.sampled, h.Slice(0, len(sampled)), sources, sample, d.network.weights)
		kernels.AddScaled(mean.Data, share, probs.Data)
		for i, u := range sampled {
			u.Aleatoric += float32(share * entropy(probs.Row(i), scratch))
		}
	}
	for i, u := range sampled {
		u.Epistemic = max(0, entropy(mean.Row(i), scratch)-u.Aleatoric)
	}
	return result
}

func entropy(p, scratch []float32) float32 {
	for i, prob := range p {
		scratch[i] = max(prob, minProb)
	}
	kernels.Log(scratch, scratch)
	return -kernels.Dot(p, scratch)
}
