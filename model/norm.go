package model

import "github.com/frugal/frugal/kernels"

// norm is RMSNorm: each row over its root mean square, times a learned gain.
type norm struct {
	gain *Tensor // 1 × width
}

type normTrace struct {
	x       kernels.Matrix // positions × width
	inverse kernels.Matrix // positions × 1, of the root mean square
}

// forward writes y, and returns it.
func (n norm) forward(t *normTrace, y, x kernels.Matrix, w *workspace) kernels.Matrix {
	t.x = x
	kernels.RMSNorm(y, x, n.gain.In(w.weights), sized(&t.inverse, x.Rows, 1).Data)
	return y
}

// backward adds to dx.
func (n norm) backward(t *normTrace, dx, dy kernels.Matrix, w *workspace) {
	kernels.RMSNormBackward(dx, n.gain.In(w.gradient), dy, t.x, n.gain.In(w.weights), t.inverse.Data)
}
