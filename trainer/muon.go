package trainer

import (
	"math"

	"github.com/frugal/frugal/kernels"
)

const (
	muonMomentum = 0.95
	// newtonSchulzSteps of x ← x·(a + b·xᵀx + c·(xᵀx)²) bring every singular value that is not tiny near 1.
	newtonSchulzSteps = 5
	quinticA          = 3.4445
	quinticB          = -4.7750
	quinticC          = 2.0315
	// adamSize is about the root mean square of an update of AdamW's, at a rate of 1.
	adamSize = 0.2
)

// muon is the work space of Muon (Jordan and others, 2024) for one matrix. It
// steps along the momentum with its singular values made equal.
type muon struct {
	x, next       kernels.Matrix // the longer side × the shorter
	gram, squared kernels.Matrix // the shorter side, squared
}

// step takes AdamW's rate, decay and gradient scale, and overwrites the gradient.
func (m *muon) step(weights, momentum []float32, gradient kernels.Matrix, adam kernels.AdamW) {
	g := gradient.Data
	kernels.Scale(g, adam.GradientScale, g)
	kernels.Scale(momentum, muonMomentum, momentum)
	kernels.Add(momentum, g)
	kernels.AddScaled(g, muonMomentum, momentum) // Nesterov's look ahead
	m.orthogonalise(gradient)

	size := adamSize * math.Sqrt(float64(max(gradient.Rows, gradient.Cols)))
	kernels.Scale(weights, 1-float32(adam.Rate*adam.Decay), weights)
	kernels.AddScaled(weights, -adam.Rate*float32(size), g)
}

func (m *muon) orthogonalise(a kernels.Matrix) {
	kernels.Scale(a.Data, float32(1/(math.Sqrt(float64(kernels.Dot(a.Data, a.Data)))+1e-12)), a.Data)
	long, short := max(a.Rows, a.Cols), min(a.Rows, a.Cols)
	m.x.Resize(long, short)
	m.next.Resize(long, short)
	m.gram.Resize(short, short)
	m.squared.Resize(short, short)

	move := kernels.Transpose
	if a.Rows == long {
		move = func(to, from kernels.Matrix) { copy(to.Data, from.Data) }
	}
	move(m.x, a)
	for range newtonSchulzSteps {
		clear(m.gram.Data)
		kernels.TransposedMulAdd(m.gram, m.x, m.x)
		kernels.Mul(m.squared, m.gram, m.gram)
		polynomial := m.squared.Data
		kernels.Scale(polynomial, quinticC, polynomial)
		kernels.AddScaled(polynomial, quinticB, m.gram.Data)
		for i := range short {
			polynomial[i*short+i] += quinticA
		}
		kernels.Mul(m.next, m.x, m.squared)
		m.x, m.next = m.next, m.x
	}
	move(a, m.x)
}
