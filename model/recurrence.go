package model

import (
	"slices"

	"github.com/frugal/frugal/kernels"
)

// recurrence is a gated linear recurrence, as in minGRU:
//
//	keep = sigmoid(forget(x)),  h[t] = keep·h[t−1] + (1−keep)·into(x),  y = x + out(h)
//
// Neither gate nor input depends on h, so the three products take every
// position at once, and only the cheap blend runs in order.
type recurrence struct {
	grid              *grid
	norm              norm
	forget, into, out *linear // width × width
}

type recurrenceTrace struct {
	norm           normTrace
	normed, h      operand        // positions × width
	keep, input, y kernels.Matrix // positions × width
}

// forward moves each branch's row of states on to its last position.
func (r *recurrence) forward(t *recurrenceTrace, x, states kernels.Matrix, branches []branch, w *workspace) kernels.Matrix {
	normed := t.normed.round(r.norm.forward(&t.norm, w.unroundedIn(&t.normed.floats, x.Rows, x.Cols), x, w))
	keep, input := sized(&t.keep, x.Rows, x.Cols), sized(&t.input, x.Rows, x.Cols)
	h, y := input, keep
	if w.keepsInputs() {
		h, y = sized(&t.h.floats, x.Rows, x.Cols), sized(&t.y, x.Rows, x.Cols)
	}

	r.forget.forward(keep, normed, w)
	kernels.Sigmoid(keep.Data, keep.Data)
	r.into.forward(input, normed, w)
	for i, b := range branches {
		g, state := r.grid.over(b.prompt), states.Row(i)
		g.handOver(b, h, func(channels span, last []float32) { copy(channels.in(state), last) })
		grid, rest := g.split(b)
		g.forward(grid.of(h), grid.of(keep), grid.of(input), state)
		kernels.Recur(rest.of(h), rest.of(keep), rest.of(input), state)
	}
	r.out.forward(y, t.h.round(h), w)
	if !w.keepsInputs() {
		x, y = y, x
	}
	kernels.Add(y.Data, x.Data)
	return y
}

// backward turns d from the gradient of y into that of x.
func (r *recurrence) backward(t *recurrenceTrace, d kernels.Matrix, branches []branch, w *workspace) {
	dh := sized(&w.scratch[0], d.Rows, d.Cols)
	dlogit, dinput := sized(&w.scratch[1], d.Rows, d.Cols), sized(&w.scratch[2], d.Rows, d.Cols)

	r.out.thinnedBackward(dh, d, &t.h, w)
	for _, b := range slices.Backward(branches) {
		g, dstate := r.grid.over(b.prompt), zeroed(&w.scratch[3], 1, d.Cols).Data
		grid, rest := g.split(b)
		kernels.RecurBackward(rest.of(dlogit), rest.of(dinput), rest.of(dh), rest.of(t.keep), rest.of(t.input), rest.of(t.h.floats), dstate)
		g.backward(grid.of(dlogit), grid.of(dinput), grid.of(dh), grid.of(t.keep), grid.of(t.input), grid.of(t.h.floats), dstate)
		g.handOver(b, dh, func(channels span, dlast []float32) { kernels.Add(dlast, channels.in(dstate)) })
	}
	dnormed := dh
	r.into.thinnedBackward(dnormed, dinput, &t.normed, w)
	r.forget.addThinnedBackward(dnormed, dlogit, &t.normed, w)
	r.norm.backward(&t.norm, d, dnormed, w)
}
