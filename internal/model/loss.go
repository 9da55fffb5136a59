package model

import "github.com/frugal/frugal/internal/kernels"

// Penalties are the weights of the losses that accompany the prediction's own.
type Penalties struct {
	// Switch and Pointer weigh the two copy losses.
	Switch, Pointer float32
	// Balance weighs each block's uneven use of its experts.
	Balance float32
	// Divergence weighs the output layer's KL from its prior.
	Divergence float32
}

// leastChance keeps a logarithm and its slope finite when a right answer has no chance at all.
const leastChance = 1e-12

// loss adds up weighted terms and writes their gradient.
type loss struct {
	d outputGradient
	// Logarithms are put off, so that one vector call takes them all.
	chances, weights []float32
	linear           float32
}

func (l *loss) reset(t *outputTrace, sources []source) {
	l.chances, l.weights, l.linear = l.chances[:0], l.weights[:0], 0
	zeroed(&l.d.chances, t.chances.Rows, t.chances.Cols)
	zeroed(&l.d.switches, t.chances.Rows, 1)
	l.d.attention = resized(l.d.attention, len(sources))
	for i := range sources {
		zeroed(&l.d.attention[i], sources[i].attention.Rows, sources[i].attention.Cols)
	}
}

// surprise adds −weight·log chance and returns its slope.
func (l *loss) surprise(weight, chance float32) float32 {
	chance += leastChance
	l.chances, l.weights = append(l.chances, chance), append(l.weights, weight)
	return -weight / chance
}

// reinforcement adds −weight·chance/drawn, held still beyond the term's reach, and returns its slope.
func (l *loss) reinforcement(t term, weight, chance float32) float32 {
	ratio := chance / t.drawn
	held := min(ratio, t.reach)
	if weight < 0 {
		held = max(ratio, 1/t.reach)
	}
	l.linear -= float32(weight * held)
	if held != ratio {
		return 0
	}
	return -weight / t.drawn
}

// predictions adds an example's terms, each times scale.
func (l *loss) predictions(e *Example, s *source, t *outputTrace, scale float32) {
	for _, term := range e.terms {
		step, credits := s.steps.from+term.step, e.credits[term.credits.from:term.credits.to]
		chances, dchances := t.chances.Row(step), l.d.chances.Row(step)
		var chance, slope float32
		for _, c := range credits {
			chance += float32(c.Share * chances[c.Token])
		}
		if term.drawn > 0 {
			slope = l.reinforcement(term, scale*term.weight, chance)
		} else {
			slope = l.surprise(scale*term.weight, chance)
		}
		for _, c := range credits {
			dchances[c.Token] += float32(slope * c.Share)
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
			l.surprise(onSwitch, generate)
			l.d.switches.Data[step] -= float32(onSwitch * copying)
			continue
		}
		l.surprise(onSwitch, copying)
		l.d.switches.Data[step] += float32(onSwitch * generate)

		attention, drow := s.attention.Row(r.step), dattention.Row(r.step)
		var paid float32
		for _, at := range positions {
			paid += attention[at]
		}
		slope := l.surprise(onPointer, paid)
		for _, at := range positions {
			drow[at] += slope
		}
	}
}

// total may be called once after each reset.
func (l *loss) total() float32 {
	kernels.Log(l.chances, l.chances)
	return l.linear - kernels.Dot(l.weights, l.chances)
}
