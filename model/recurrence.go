package model

import "github.com/frugal/frugal/kernels"

// recurrence is a gated linear recurrence, as in minGRU:
//
//	keep = sigmoid(forget(x)),  h[t] = keep·h[t−1] + (1−keep)·into(x),  y = x + out(h)
//
// Neither gate nor input depends on h, so the three products take every
// position at once, and only the cheap blend runs in order.
type recurrence struct {
	norm              norm
	forget, into, out *linear // width × width
}

type recurrenceTrace struct {
	norm              normTrace
	keep, input, h, y kernels.Matrix // positions × width
}

// forward moves each sequence's row of states on to its last position.
func (r *recurrence) forward(t *recurrenceTrace, x, states kernels.Matrix, w *workspace) kernels.Matrix {
	normed := r.norm.forward(&t.norm, x, w.weights)
	keep, input := sized(&t.keep, x.Rows, x.Cols), sized(&t.input, x.Rows, x.Cols)
	h, y := sized(&t.h, x.Rows, x.Cols), sized(&t.y, x.Rows, x.Cols)

	r.forget.forward(keep, normed, &w.quantized)
	kernels.Sigmoid(keep.Data, keep.Data)
	r.into.forward(input, normed, &w.quantized)
	for i, s := range w.spans {
		kernels.Recur(s.of(h), s.of(keep), s.of(input), states.Row(i))
	}
	r.out.forward(y, h, &w.quantized)
	kernels.Add(y.Data, x.Data)
	return y
}

// backward turns d from the gradient of y into that of x.
func (r *recurrence) backward(t *recurrenceTrace, d kernels.Matrix, w *workspace) {
	dh := zeroed(&w.scratch[0], d.Rows, d.Cols)
	dlogit, dinput := sized(&w.scratch[1], d.Rows, d.Cols), sized(&w.scratch[2], d.Rows, d.Cols)

	r.out.backward(dh, d, t.h, w.gradient)
	for _, s := range w.spans {
		kernels.RecurBackward(s.of(dlogit), s.of(dinput), s.of(dh), s.of(t.keep), s.of(t.input), s.of(t.h))
	}
	dnormed := zeroed(&w.scratch[0], d.Rows, d.Cols)
	r.into.backward(dnormed, dinput, t.norm.y, w.gradient)
	r.forget.backward(dnormed, dlogit, t.norm.y, w.gradient)
	r.norm.backward(&t.norm, d, dnormed, w.weights, w.gradient)
}
