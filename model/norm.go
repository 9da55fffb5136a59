package model

import "github.com/frugal/frugal/kernels"

// norm is RMSNorm: each row over its root mean square, times a learned gain.
type norm struct {
	gain *Tensor // 1 × width
}

type normTrace struct {
	x, y    kernels.Matrix // positions × width
	inverse kernels.Matrix // positions × 1, of the root mean square
}

func (n norm) forward(t *normTrace, x kernels.Matrix, weights []float32) kernels.Matrix {
	t.x = x
	kernels.RMSNorm(sized(&t.y, x.Rows, x.Cols), x, n.gain.In(weights), sized(&t.inverse, x.Rows, 1).Data)
	return t.y
}

// backward adds to dx.
func (n norm) backward(t *normTrace, dx, dy kernels.Matrix, weights, gradient []float32) {
	kernels.RMSNormBackward(dx, n.gain.In(gradient), dy, t.x, n.gain.In(weights), t.inverse.Data)
}
