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
	routing routing
	// A dispatch is one position at one expert, and rows are grouped by expert.
	inputs, outputs kernels.Matrix // 2·positions × width
	hidden, active  kernels.Matrix // 2·positions × expert width, before and after SiLU
	y               kernels.Matrix // positions × width
}

func (m *mixture) forward(t *mixtureTrace, x kernels.Matrix, w *workspace) kernels.Matrix {
	normed := m.norm.forward(&t.norm, x, w.weights)
	t.routing.choose(m.router, normed)

	dispatches, wide := len(t.routing.dispatches), m.experts[0].up.weights.Rows
	inputs, outputs := sized(&t.inputs, dispatches, x.Cols), sized(&t.outputs, dispatches, x.Cols)
	hidden, active := sized(&t.hidden, dispatches, wide), sized(&t.active, dispatches, wide)
	for i, v := range t.routing.dispatches {
		copy(inputs.Row(v.row), normed.Row(i/activeExperts))
	}
	for e, s := range t.routing.groups {
		if s.from == s.to {
			continue
		}
		m.experts[e].up.forward(s.of(hidden), s.of(inputs), &w.quantized)
		kernels.SiLU(s.of(active).Data, s.of(hidden).Data)
		m.experts[e].down.forward(s.of(outputs), s.of(active), &w.quantized)
	}

	y := sized(&t.y, x.Rows, x.Cols)
	copy(y.Data, x.Data)
	for i, v := range t.routing.dispatches {
		kernels.AddScaled(y.Row(i/activeExperts), v.gate, outputs.Row(v.row))
	}
	return y
}

// backward turns d from the gradient of y into that of x, and adds the gradient
// of the load-balancing loss at the given weight.
func (m *mixture) backward(t *mixtureTrace, d kernels.Matrix, balance float32, w *workspace) {
	dispatches := t.routing.dispatches
	doutputs := sized(&w.scratch[0], len(dispatches), d.Cols)
	for i := range dispatches {
		v, dy := &dispatches[i], d.Row(i/activeExperts)
		kernels.Scale(doutputs.Row(v.row), v.gate, dy)
		v.dgate = kernels.Dot(dy, t.outputs.Row(v.row))
	}

	dinputs := zeroed(&w.scratch[1], len(dispatches), d.Cols)
	for e, s := range t.routing.groups {
		dactive := zeroed(&w.scratch[2], s.to-s.from, t.active.Cols)
		m.experts[e].down.backward(dactive, s.of(doutputs), s.of(t.active), w.gradient)
		kernels.SiLUBackward(dactive.Data, dactive.Data, s.of(t.hidden).Data)
		m.experts[e].up.backward(s.of(dinputs), dactive, s.of(t.inputs), w.gradient)
	}

	dnormed := zeroed(&w.scratch[0], d.Rows, d.Cols)
	for i, v := range dispatches {
		kernels.Add(dnormed.Row(i/activeExperts), dinputs.Row(v.row))
	}
	dlogits := sized(&w.scratch[1], d.Rows, len(m.experts))
	t.routing.backward(dlogits, balance)
	m.router.backward(dnormed, dlogits, t.norm.y, w.gradient)
	m.norm.backward(&t.norm, d, dnormed, w.weights, w.gradient)
}
