package model

import "github.com/frugal/frugal/kernels"

// linear is y = x·Wᵀ + bias, where x is rows × inputs, W outputs × inputs and y rows × outputs.
type linear struct {
	weights, bias *Tensor // bias may be nil

	// used is W as the forward pass applies it: rounded, sampled or as stored.
	// A ternary layer has it only while training.
	used       kernels.Matrix
	packed     kernels.Ternary
	transposed kernels.Matrix // inputs × outputs
	offsets    []float32
}

// refresh rebuilds the working copy from the precise weights.
func (l *linear) refresh(weights []float32, training bool) {
	if l.bias != nil {
		l.offsets = l.bias.In(weights)
	}
	if !l.weights.Ternary {
		l.use(l.weights.matrix(weights))
		return
	}
	if training {
		l.used.Resize(l.weights.Rows, l.weights.Cols)
	}
	l.packed.Pack(l.used, l.weights.matrix(weights))
}

func (l *linear) use(w kernels.Matrix) {
	l.used = w
	l.transposed.Resize(w.Cols, w.Rows)
	kernels.Transpose(l.transposed, w)
}

// forward writes y. A ternary layer rounds x to eight bits in scratch first.
func (l *linear) forward(y, x kernels.Matrix, scratch *kernels.Quantized) {
	switch {
	case l.weights.Ternary:
		scratch.Set(x)
		kernels.TernaryMul(y, scratch, &l.packed)
	case l.bias == nil:
		kernels.Mul(y, x, l.transposed)
	default:
		for i := range y.Rows {
			copy(y.Row(i), l.offsets)
		}
		kernels.MulAdd(y, x, l.transposed)
	}
}

// backward adds to dx and to the layer's gradient. It is the straight-through
// estimator: dx uses the rounded weights, and the weights' gradient the unrounded x.
func (l *linear) backward(dx, dy, x kernels.Matrix, gradient []float32) {
	kernels.MulAdd(dx, dy, l.used)
	kernels.TransposedMulAdd(l.weights.matrix(gradient), dy, x)
	if l.bias != nil {
		dbias := l.bias.In(gradient)
		for i := range dy.Rows {
			kernels.Add(dbias, dy.Row(i))
		}
	}
}

// sized gives m a shape, reusing its memory, and returns it with any contents.
// Huge pages would gain 3% to 7% at the base preset and nothing at width 96, and need an allocator outside Go's heap.
func sized(m *kernels.Matrix, rows, cols int) kernels.Matrix {
	m.Resize(rows, cols)
	return *m
}

// zeroed is sized, filled with zeros.
func zeroed(m *kernels.Matrix, rows, cols int) kernels.Matrix {
	m.Resize(rows, cols)
	clear(m.Data)
	return *m
}
