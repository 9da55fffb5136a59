package model

import "github.com/frugal/frugal/kernels"

// mixture sends each position to its two likeliest experts and adds their
// outputs to it, in proportion to the router's probabilities.
type mixture struct {
	norm    norm
	router  *linear // experts × width
	experts []expert
}

// expert is down(SiLU(up(x))).
type expert struct {
	up   *linear // expert width × width
	down *linear // width × expert width
}

type mixtureTrace struct {
	norm    normTrace
	normed  operand // positions × width
	routing routing
	// A dispatch is one position at one expert, and rows are grouped by expert.
	inputs  operand        // 2·positions × width
	outputs kernels.Matrix // 2·positions × width
	hidden  kernels.Matrix // 2·positions × expert width, before SiLU
	active  []operand      // for each expert, its rows × expert width
	y       kernels.Matrix // positions × width
}

func (m *mixture) forward(t *mixtureTrace, x kernels.Matrix, w *workspace) kernels.Matrix {
	normed := t.normed.round(m.norm.forward(&t.norm, sized(&t.normed.floats, x.Rows, x.Cols), x, w))
	t.routing.choose(m.router, normed)
	t.inputs.gather(normed, t.routing.spread(&w.picks, false), w)

	dispatches, wide := len(t.routing.dispatches), m.experts[0].up.weights.Rows
	hidden, outputs := sized(&t.hidden, dispatches, wide), sized(&t.outputs, dispatches, x.Cols)
	t.active = resized(t.active, len(m.experts))
	for e, s := range t.routing.groups {
		if s.from == s.to {
			continue
		}
		m.experts[e].up.forward(s.of(hidden), new(operand).view(&t.inputs, s))
		active := w.unroundedIn(&t.active[e].floats, s.to-s.from, wide)
		kernels.SiLU(active.Data, s.of(hidden).Data)
		m.experts[e].down.forward(s.of(outputs), t.active[e].round(active))
	}

	y := sized(&t.y, x.Rows, x.Cols)
	copy(y.Data, x.Data)
	kernels.AddRows(y, outputs, t.routing.dispatches)
	return y
}

// backward turns d from the gradient of y into that of x, and adds the gradient of the load-balancing loss.
func (m *mixture) backward(t *mixtureTrace, d kernels.Matrix, w *workspace) {
	dispatches := t.routing.dispatches
	dgates := sized(&w.scratch[3], 1, len(dispatches)).Data
	kernels.DotRows(dgates, d, t.outputs, dispatches)
	w.gathered.gather(w.gradientOperand(d), t.routing.spread(&w.picks, true), w)

	dinputs := sized(&w.scratch[1], len(dispatches), d.Cols)
	for e, s := range t.routing.groups {
		if s.from == s.to {
			continue
		}
		dactive := sized(&w.scratch[0], s.to-s.from, t.hidden.Cols)
		m.experts[e].down.backward(dactive, new(operand).view(&w.gathered, s), &t.active[e], w)
		kernels.SiLUBackward(dactive.Data, dactive.Data, s.of(t.hidden).Data)
		m.experts[e].up.backward(s.of(dinputs), w.gradientOperand(dactive), new(operand).view(&t.inputs, s), w)
	}

	dlogits, dnormed := sized(&w.scratch[2], d.Rows, len(m.experts)), sized(&w.scratch[0], d.Rows, d.Cols)
	t.routing.backward(dlogits, dgates)
	m.router.backward(dnormed, unrounded(dlogits), &t.normed, w)
	kernels.AddRows(dnormed, dinputs, t.routing.collect(&w.picks))
	m.norm.backward(&t.norm, d, dnormed, w)
}
