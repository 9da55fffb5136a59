package model

import (
	"github.com/frugal/frugal/internal/kernels"
	"github.com/frugal/frugal/internal/random"
)

// Uncertainty splits the entropy of a prediction, in nats.
type Uncertainty struct {
	// Aleatoric is the mean entropy of the samples: the answer itself is open.
	Aleatoric float32 `json:"aleatoric"`
	// Epistemic is the rest, which comes from the samples disagreeing.
	Epistemic float32 `json:"epistemic"`
}

// Ensemble is a fixed set of samples of a network's output layer. It is safe to share.
type Ensemble struct{ heads []*linear }

// NewEnsemble draws the given number of samples.
func (n *Network) NewEnsemble(samples int, seed uint64) Ensemble {
	var e Ensemble
	for i := range samples {
		drawn := head{linear: &linear{weights: n.head.weights}, rho: n.head.rho}
		drawn.draw(n.weights, random.Key(seed, "ensemble", uint64(i)))
		e.heads = append(e.heads, drawn.linear)
	}
	return e
}

// Uncertainty measures the last step's prediction for each sequence.
func (d *Decoder) Uncertainty(e Ensemble) []Uncertainty {
	result := make([]Uncertainty, len(d.sources))
	share := 1 / float32(len(e.heads))
	mean := zeroed(&d.work.scratch[0], len(result), d.network.shape.Vocabulary)
	scratch := sized(&d.work.scratch[1], 1, mean.Cols).Data
	for _, sample := range e.heads {
		chances := d.network.pointer.forward(&d.sampled, d.output.h, d.sources, sample)
		kernels.AddScaled(mean.Data, share, chances.Data)
		for i := range result {
			result[i].Aleatoric += float32(share * entropy(chances.Row(i), scratch))
		}
	}
	for i := range result {
		result[i].Epistemic = max(0, entropy(mean.Row(i), scratch)-result[i].Aleatoric)
	}
	return result
}

func entropy(p, scratch []float32) float32 {
	for i, chance := range p {
		scratch[i] = max(chance, leastChance)
	}
	kernels.Log(scratch, scratch)
	return -kernels.Dot(p, scratch)
}
