package model

import "github.com/frugal/frugal/kernels"

// LossWeights are the weights of the losses that accompany the prediction's own.
type LossWeights struct {
	// Switch and Pointer weigh the two copy losses.
	Switch, Pointer float32
	// Balance weighs each block's load-balancing loss.
	Balance float32
	// KL weighs the output layer's KL from its prior.
	KL float32
}

// minProb keeps a logarithm and its derivative finite when a target has probability 0.
const minProb = 1e-12

// loss adds up weighted terms and writes their gradient.
type loss struct {
	d outputGradient
	// Logarithms are put off, so that one vector call takes them all.
	probs, weights []float32
	linear         float32
}

func (l *loss) reset(t *outputTrace, sources []source) {
	l.probs, l.weights, l.linear = l.probs[:0], l.weights[:0], 0
	zeroed(&l.d.probs, t.probs.Rows, t.probs.Cols)
	zeroed(&l.d.switches, t.probs.Rows, 1)
	l.d.attention = resized(l.d.attention, len(sources))
	for i := range sources {
		zeroed(&l.d.attention[i], sources[i].attention.Rows, sources[i].attention.Cols)
	}
}

// nll adds −weight·log prob and returns its derivative by prob.
func (l *loss) nll(weight, prob float32) float32 {
	prob += minProb
	l.probs, l.weights = append(l.probs, prob), append(l.weights, weight)
	return -weight / prob
}

// ppoClip adds the loss of [Example.AddPPOClip], with weight as the advantage, and returns its derivative by prob.
func (l *loss) ppoClip(t term, weight, prob float32) float32 {
	ratio := prob / t.oldProb
	clipped := min(ratio, t.clip)
	if weight < 0 {
		clipped = max(ratio, 1/t.clip)
	}
	l.linear -= float32(weight * clipped)
	if clipped != ratio {
		return 0
	}
	return -weight / t.oldProb
}

// predictions adds an example's terms, each times scale.
func (l *loss) predictions(e *Example, s *source, t *outputTrace, scale float32) {
	for _, term := range e.terms {
		step, targets := s.steps.from+term.step, e.targets[term.targets.from:term.targets.to]
		probs, dprobs := t.probs.Row(step), l.d.probs.Row(step)
		var prob, dprob float32
		for _, target := range targets {
			prob += float32(target.Weight * probs[target.Token])
		}
		if term.oldProb > 0 {
			dprob = l.ppoClip(term, scale*term.weight, prob)
		} else {
			dprob = l.nll(scale*term.weight, prob)
		}
		for _, target := range targets {
			dprobs[target.Token] += float32(dprob * target.Weight)
		}
	}
}

// routes adds an example's two copy losses: cross-entropy on the switch, and
// −log of the attention paid to the positions that hold the token.
func (l *loss) routes(e *Example, s *source, dattention kernels.Matrix, t *outputTrace, onSwitch, onPointer float32) {
	for _, r := range e.routes {
		step, positions := s.steps.from+r.step, e.positions[r.positions.from:r.positions.to]
		generate, copying := t.switches.Row(0)[step], t.switches.Row(1)[step]
		if len(positions) == 0 {
			l.nll(onSwitch, generate)
			l.d.switches.Data[step] -= float32(onSwitch * copying)
			continue
		}
		l.nll(onSwitch, copying)
		l.d.switches.Data[step] += float32(onSwitch * generate)

		attention, drow := s.attention.Row(r.step), dattention.Row(r.step)
		var mass float32
		for _, at := range positions {
			mass += attention[at]
		}
		dmass := l.nll(onPointer, mass)
		for _, at := range positions {
			drow[at] += dmass
		}
	}
}

// total may be called once after each reset.
func (l *loss) total() float32 {
	kernels.Log(l.probs, l.probs)
	return l.linear - kernels.Dot(l.weights, l.probs)
}
