package model

import (
	"sort"

	"github.com/frugal/frugal/kernels"
)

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
	outputs kernels.Matrix // 2·positions × width
	hidden  kernels.Matrix // 2·positions × expert width, before SiLU
	active  []operand      // for each expert, its rows × expert width
	y       kernels.Matrix // positions × width
}

func (m *mixture) forward(t *mixtureTrace, x kernels.Matrix, w *workspace) kernels.Matrix {
	normed := t.normed.round(m.norm.forward(&t.norm, sized(&t.normed.floats, x.Rows, x.Cols), x, w))
	t.routing.choose(m.router, normed.floats)
	w.inputs.gather(normed, reverse(unweighted(&w.picks, t.routing.dispatches)), w)

	dispatches, wide := len(t.routing.dispatches), m.experts[0].up.weights.Rows
	outputs := sized(&t.outputs, dispatches, x.Cols)
	t.active = resized(t.active, len(m.experts))
	for e, s := range t.routing.groups {
		if s.from == s.to {
			continue
		}
		active := w.unroundedIn(&t.active[e].floats, s.to-s.from, wide)
		hidden := active
		if w.keepsInputs() {
			hidden = s.of(sized(&t.hidden, dispatches, wide))
		}
		m.experts[e].up.forward(hidden, new(operand).view(&w.inputs, s), w)
		kernels.SiLU(active.Data, hidden.Data)
		m.experts[e].down.forward(s.of(outputs), t.active[e].round(active), w)
	}

	y := x
	if w.keepsInputs() {
		y = sized(&t.y, x.Rows, x.Cols)
		copy(y.Data, x.Data)
	}
	kernels.AddRows(y, outputs, t.routing.dispatches)
	return y
}

// backward turns d from the gradient of y into that of x, and adds the gradient of the load-balancing loss.
func (m *mixture) backward(t *mixtureTrace, d kernels.Matrix, w *workspace) {
	dgates := sized(&w.scratch[3], 1, len(t.routing.dispatches)).Data
	kernels.DotRows(dgates, d, t.outputs, t.routing.dispatches)
	dlogits, dnormed := sized(&w.scratch[2], d.Rows, len(m.experts)), sized(&w.scratch[0], d.Rows, d.Cols)
	t.routing.backward(dlogits, dgates)
	m.router.backward(dnormed, unrounded(dlogits), &t.normed, w)

	dy := w.gradientOperand(&w.rounded, d)
	w.sample = resized(w.sample, len(t.routing.dispatches))
	for _, dispatch := range t.routing.dispatches {
		w.sample[dispatch.From] = dispatch.Reversed()
	}
	sample := w.sample
	if w.gradients == IntegerGradients {
		sample = w.thin(dy, sample)
	}
	for e, s := range t.routing.groups {
		count := sort.Search(len(sample), func(i int) bool { return int(sample[i].To) >= s.to })
		if count > 0 {
			m.backwardThrough(e, t, dnormed, dy, sample[:count], w)
		}
		sample = sample[count:]
	}
	m.norm.backward(&t.norm, d, dnormed, w)
}

// backwardThrough adds to dnormed by way of one expert. The picks take rows of dy to its dispatches, and are used up.
func (m *mixture) backwardThrough(e int, t *mixtureTrace, dnormed kernels.Matrix, dy *operand, picks []kernels.Pick, w *workspace) {
	dactive, hidden := sized(&w.scratch[1], len(picks), t.hidden.Cols), sized(&w.scratch[2], len(picks), t.hidden.Cols)
	w.picks = resized(w.picks, len(picks))
	for i, p := range picks {
		copy(hidden.Row(i), t.hidden.Row(int(p.To)))
		w.picks[i] = kernels.Pick{To: int32(i), From: p.To - int32(t.routing.groups[e].from), Weight: 1}
	}
	w.inputs.gather(&t.active[e], w.picks, w)
	w.gathered.gather(dy, compact(picks), w)
	m.experts[e].down.backward(dactive, &w.gathered, &w.inputs, w)
	kernels.SiLUBackward(dactive.Data, dactive.Data, hidden.Data)
	m.experts[e].up.addGatheredBackward(dnormed, w.gradientOperand(&w.dhidden, dactive), &t.normed, picks, w)
}
