package model

import "github.com/frugal/frugal/kernels"

// linear is y = x·Wᵀ + bias, where x is rows × inputs, W outputs × inputs and y rows × outputs.
type linear struct {
	weights, bias *Tensor // bias may be nil

	// used is W as the forward pass applies it: rounded, sampled or as stored.
	// A ternary layer has it only for gradients in floats.
	used       kernels.Matrix
	transposed kernels.Prepared // inputs × outputs
	offsets    []float32
	// A ternary layer's W, and for gradients in integers its transpose.
	packed, packedBack kernels.Ternary
}

// Gradients is the arithmetic of the backward pass through the blocks.
type Gradients int

const (
	// IntegerGradients round each position's gradient to eight bits before a product, as the
	// forward pass does its input, and take only a sample of a prompt's small ones.
	IntegerGradients Gradients = iota
	// FloatGradients rounds and leaves out nothing, and is the measure of what that costs.
	FloatGradients
	noGradients
)

// refresh rebuilds the working copy from the precise weights.
func (l *linear) refresh(weights []float32, gradients Gradients) {
	if l.bias != nil {
		l.offsets = l.bias.In(weights)
	}
	if !l.weights.Ternary {
		l.use(l.weights.matrix(weights))
		return
	}
	if gradients == FloatGradients {
		l.used.Resize(l.weights.Rows, l.weights.Cols)
	}
	l.packed.Pack(l.used, l.weights.matrix(weights))
	if gradients == IntegerGradients {
		l.packedBack.Transpose(&l.packed)
	}
}

func (l *linear) use(w kernels.Matrix) {
	l.used = w
	l.transposed.SetTranspose(w)
}

// forward writes y. A ternary layer takes x as rounded.
func (l *linear) forward(y kernels.Matrix, x *operand, w *workspace) {
	if l.weights.Ternary {
		kernels.TernaryMul(y, &x.rounded, &l.packed, &w.tables)
	} else {
		l.forwardFloats(y, x.floats)
	}
}

func (l *linear) forwardFloats(y, x kernels.Matrix) {
	if l.bias == nil {
		l.transposed.Mul(y, x)
		return
	}
	repeat(y.Data, l.offsets)
	l.transposed.MulAdd(y, x)
}

// backward writes dx. It is the straight-through estimator: dx uses the rounded weights.
func (l *linear) backward(dx kernels.Matrix, dy, x *operand, w *workspace) {
	if l.weights.Ternary && dy.isRounded {
		kernels.TernaryMul(dx, &dy.rounded, &l.packedBack, &w.tables)
	} else {
		kernels.Mul(dx, dy.floats, l.used)
	}
	l.addGradient(dy, x, w)
}

// addBackward adds to dx, for a float layer whose input has other uses.
func (l *linear) addBackward(dx kernels.Matrix, dy, x *operand, w *workspace) {
	kernels.MulAdd(dx, dy.floats, l.used)
	l.addGradient(dy, x, w)
}

// addGradient adds to the layer's gradient, in integers if dy has been rounded.
func (l *linear) addGradient(dy, x *operand, w *workspace) {
	if dweights := l.weights.matrix(w.gradient); dy.isRounded {
		kernels.QuantizedTransposedMulAdd(dweights, &dy.rounded, &x.rounded, &w.pairs)
	} else {
		kernels.TransposedMulAdd(dweights, dy.floats, x.floats)
	}
	if l.bias != nil {
		ones := sized(&w.ones, 1, dy.floats.Rows)
		repeat(ones.Data, []float32{1})
		kernels.MulAdd(l.bias.matrix(w.gradient), ones, dy.floats)
	}
}

// repeat fills to with copies of pattern.
func repeat(to, pattern []float32) {
	for done := copy(to, pattern); done < len(to); {
		done += copy(to[done:], to[:done])
	}
}

// sized gives m a shape, reusing its memory, and returns it with any contents.
// Huge pages would gain 3% to 7% at the base preset and nothing at width 96, and need an allocator outside Go's heap.
func sized(m *kernels.Matrix, rows, cols int) kernels.Matrix {
	m.Resize(rows, cols)
	return kernels.Matrix{Data: m.Data, Rows: rows, Cols: cols} // copying *m would wait for its stores
}

// zeroed is sized, filled with zeros.
func zeroed(m *kernels.Matrix, rows, cols int) kernels.Matrix {
	m.Resize(rows, cols)
	clear(m.Data)
	return *m
}
