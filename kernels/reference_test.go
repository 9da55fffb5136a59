package kernels

import (
	"math"
	"math/big"
	"slices"
	"testing"
)

// near fails unless got is within tolerance·(floor+|want|) of want.
func near(t *testing.T, what string, got float32, want, tolerance, floor float64) {
	t.Helper()
	if off := math.Abs(float64(got) - want); off > tolerance*(floor+math.Abs(want)) || math.IsNaN(off) {
		t.Fatalf("%s = %g, want %g", what, got, want)
	}
}

func exactFMA(a, x, y float32) float32 {
	exact := func(v float32) *big.Float { return big.NewFloat(float64(v)).SetPrec(600) }
	product := exact(a)
	result, _ := product.Mul(product, exact(x)).Add(product, exact(y)).Float32()
	return result
}

func TestThePortableMultiplyAddRoundsOnce(t *testing.T) {
	o, roundedTwice := newOperands(1), 0
	for range 20000 {
		// The product is a hair under half of y's last place, where rounding twice goes wrong.
		hair, exponent := float32(o.IntN(300))*0x1p-23, []int{0, 30, -126, -135}[o.IntN(4)]
		y := float32(math.Ldexp(1+o.Float64(), exponent)) * float32(1-2*o.IntN(2))
		a := float32(math.Ldexp(float64(1+hair), max(exponent, -126)+16))
		x := (1 - hair) * 0x1p-40 * float32(1-2*o.IntN(2))
		got, want := []float32{y}, exactFMA(a, x, y)
		if fusedAddScaled(got, a, []float32{x}); got[0] != want {
			t.Fatalf("%x·%x + %x = %x, want %x", a, x, y, got[0], want)
		}
		if float32(float64(a)*float64(x)+float64(y)) != want {
			roundedTwice++
		}
	}
	if roundedTwice < 1000 {
		t.Errorf("only %d cases tell one rounding from two", roundedTwice)
	}
}

func TestEachElementOfAProductIsOneChain(t *testing.T) {
	o := newOperands(2)
	a, b, start := o.matrix(7, 19), o.matrix(19, 21), o.matrix(7, 21)
	fresh, added, turned, transposed := o.matrix(7, 21), clone(start), clone(start), o.matrix(19, 7)
	Mul(fresh, a, b)
	MulAdd(added, a, b)
	Transpose(transposed, a)
	TransposedMulAdd(turned, transposed, b)
	for i := range start.Data {
		fromZero, fromStart := float32(0), start.Data[i]
		for k, v := range a.Row(i / b.Cols) {
			fromZero, fromStart = exactFMA(v, b.Row(k)[i%b.Cols], fromZero), exactFMA(v, b.Row(k)[i%b.Cols], fromStart)
		}
		if fresh.Data[i] != fromZero || added.Data[i] != fromStart || turned.Data[i] != fromStart {
			t.Fatalf("element %d: %g, %g and %g, want %g and twice %g", i, fresh.Data[i], added.Data[i], turned.Data[i], fromZero, fromStart)
		}
	}
}

func clone(m Matrix) Matrix { return Matrix{slices.Clone(m.Data), m.Rows, m.Cols} }

func TestTernaryMulIsTheProductOfTheRoundedOperands(t *testing.T) {
	o := newOperands(3)
	x, weights, rounded, y := o.matrix(7, 301), o.matrix(37, 301), o.matrix(37, 301), o.matrix(7, 37)
	var w Ternary
	var q Quantized
	w.Pack(rounded, weights)
	q.Set(x)
	TernaryMul(y, &q, &w, new(Tables))
	var scale float64
	for _, v := range weights.Data {
		scale += math.Abs(float64(v)) / float64(len(weights.Data))
	}
	for i, v := range weights.Data {
		near(t, "rounded", rounded.Data[i], max(-1, min(1, math.Round(float64(v)/scale)))*scale, 1e-6, 0)
	}
	for i := range y.Data {
		row, want := x.Row(i/y.Cols), 0.0
		step := float64(max(slices.Max(row), -slices.Min(row))) / 127
		for k, v := range row {
			want += math.Round(float64(v)/step) * step * float64(rounded.Row(i % y.Cols)[k])
		}
		near(t, "y", y.Data[i], want, 1e-6, 1)
	}
}

func TestTransposedTernaryWeightsAreThoseOfTheTranspose(t *testing.T) {
	o := newOperands(4)
	x, rounded, turned := o.matrix(3, 37), o.matrix(37, 50), o.matrix(50, 37)
	var w, transposed, packed Ternary
	var q Quantized
	w.Pack(rounded, o.matrix(37, 50))
	transposed.Transpose(&w)
	Transpose(turned, rounded)
	packed.PackRounded(turned)
	q.Set(x)
	got, want := NewMatrix(3, 50), NewMatrix(3, 50)
	TernaryMul(got, &q, &transposed, new(Tables))
	TernaryMul(want, &q, &packed, new(Tables))
	if !slices.Equal(got.Data, want.Data) {
		t.Errorf("the products are %v, want %v", got.Data, want.Data)
	}
}

func TestAQuantizedTransposedProductIsThatOfTheRoundedOperands(t *testing.T) {
	// Whole numbers up to 127 are not changed by rounding, and each row has a scale of its own.
	o := newOperands(5)
	draw := func(cols int, largest bool) (m Matrix, q *Quantized) {
		m, q = NewMatrix(2*pairedRows+45, cols), new(Quantized)
		for i := range m.Data {
			if m.Data[i] = 127; !largest && i%cols > 0 {
				m.Data[i] = float32(o.IntN(255) - 127)
			}
		}
		for i := 0; i < m.Rows && !largest; i++ {
			Scale(m.Row(i), 1/float32(1+o.IntN(11)), m.Row(i))
		}
		q.Set(m)
		return m, q
	}
	for _, largest := range []bool{false, true} {
		a, qa := draw(21, largest)
		b, qb := draw(35, largest)
		got := o.matrix(21, 35)
		want := clone(got)
		QuantizedTransposedMulAdd(got, qa, qb, new(Pairs))
		TransposedMulAdd(want, a, b)
		for i, v := range got.Data {
			near(t, "c", v, float64(want.Data[i]), 2e-4, float64(slices.Max(want.Data)))
		}
	}
}

func TestSmallRowsKeepTheirShareOfAQuantizedTransposedProduct(t *testing.T) {
	// One large row has the first column, and many small ones the second.
	a := Matrix{append([]float32{1, 0}, slices.Repeat([]float32{0, 1e-3}, 250)...), 251, 2}
	var qa, qb Quantized
	qa.Set(a)
	qb.Set(Matrix{slices.Repeat([]float32{1}, a.Rows), a.Rows, 1})
	c := NewMatrix(2, 1)
	QuantizedTransposedMulAdd(c, &qa, &qb, new(Pairs))
	near(t, "the large row", c.Data[0], 1, 1e-4, 0)
	near(t, "the small rows", c.Data[1], 0.25, 0.02, 0)
}

func TestTheLargestTernarySumsDoNotOverflow(t *testing.T) {
	const rows, outputs = tileRows + 4, lookupSide // a tile of lookups, and rows to multiply
	defer lookUpAnywhere()()
	defer use(path)
	for _, name := range supportedPaths() {
		use(name)
		for _, inputs := range []int{shortInputs, shortInputs + 1, 4000} {
			for _, sign := range []float32{1, -1} {
				var w Ternary
				var q Quantized
				w.Pack(Matrix{}, Matrix{slices.Repeat([]float32{1}, outputs*inputs), outputs, inputs})
				q.Set(Matrix{slices.Repeat([]float32{127 * sign}, rows*inputs), rows, inputs})
				y := NewMatrix(rows, outputs)
				TernaryMul(y, &q, &w, new(Tables))
				for _, v := range y.Data {
					near(t, name, v, 127*float64(inputs)*float64(sign), 0, 0)
				}
			}
		}
	}
}

func sigmoid64(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

var activations = []struct {
	name      string
	kernel    func(y, x []float32)
	reference func(float64) float64
}{
	{"Exp", Exp, math.Exp},
	{"Log", Log, math.Log},
	{"Sigmoid", Sigmoid, sigmoid64},
	{"Softplus", Softplus, func(x float64) float64 { return math.Log1p(math.Exp(x)) }},
	{"SiLU", SiLU, func(x float64) float64 { return x * sigmoid64(x) }},
}

func TestActivationsAreRelativelyAccurate(t *testing.T) {
	for _, f := range activations {
		x, y := make([]float32, 100_000), make([]float32, 100_000)
		for i := range x {
			if x[i] = float32(expLow + (expHigh-expLow)*float64(i)/float64(len(x))); f.name == "Log" {
				x[i] = float32(math.Exp(float64(x[i])))
			}
		}
		f.kernel(y, x)
		for i := range x {
			near(t, f.name, y[i], f.reference(float64(x[i])), 1e-6, 0)
		}
	}
}

func TestActivationsAtTheExtremes(t *testing.T) {
	nan := float32(math.NaN())
	x := []float32{nan, -3e38, -88, 0, 3e38}
	want := map[string][]float32{
		"Exp": {nan, 0, 0, 1, exp(expHigh)}, "Log": {nan, nan, nan, -infinity, float32(math.Log(3e38))},
		"Sigmoid": {nan, 0, 0, 0.5, 1}, "Softplus": {nan, 0, 0, math.Ln2, 3e38}, "SiLU": {nan, 0, 0, 0, 3e38},
	}
	for _, f := range activations {
		y := make([]float32, len(x))
		f.kernel(y, x)
		for i, w := range want[f.name] {
			if !sameBits(y[i], w) {
				near(t, f.name, y[i], float64(w), 1e-6, 0)
			}
		}
	}
}

func TestSoftmaxOfLargeLogits(t *testing.T) {
	for _, cols := range []int{1, 4, 8, 66, 2048, 5000} {
		logits := newOperands(cols).matrix(9, cols)
		for i := range logits.Data {
			logits.Data[i] += 500
		}
		p := clone(logits)
		Softmax(p)
		for i := range p.Rows {
			var total float64
			for _, v := range logits.Row(i) {
				total += math.Exp(float64(v))
			}
			for j, v := range logits.Row(i) {
				near(t, "p", p.Row(i)[j], math.Exp(float64(v))/total, 2e-6, 0)
			}
		}
	}
}

func TestLongSumsStayAccurate(t *testing.T) {
	const n, tenth = 3_000_001, float32(0.1)
	x := slices.Repeat([]float32{tenth}, n)
	near(t, "Sum", Sum(x), n*float64(tenth), 5e-6, 0)
	near(t, "Dot", Dot(x, x), n*float64(tenth)*float64(tenth), 5e-6, 0)
}

func TestArgMaxTakesTheFirstOfTheLargest(t *testing.T) {
	for want := range 40 {
		x := slices.Repeat([]float32{-2}, 43)
		x[(want+20)%40], x[want], x[42] = float32(math.NaN()), -1, -1
		if got := ArgMax(x); got != want {
			t.Errorf("ArgMax = %d, want %d", got, want)
		}
	}
}

func TestNormalDrawsAreNormalAndUnrelated(t *testing.T) {
	const n = 400_000
	x, other := make([]float32, n), make([]float32, n)
	Normal(x, 1, 0)
	Normal(other, 2, 0)
	noise := 4 / math.Sqrt(n)
	near(t, "variance", Dot(x, x)/n, 1, noise*math.Sqrt2, 0)
	near(t, "correlation of keys", Dot(x, other)/n, 0, noise, 1)
	near(t, "correlation of neighbours", Dot(x[1:], x[:n-1])/n, 0, noise, 1)
	slices.Sort(x)
	for z := -4.0; z <= 4; z += 0.25 {
		below, _ := slices.BinarySearch(x, float32(z))
		p := math.Erfc(-z/math.Sqrt2) / 2
		near(t, "share below z, less its chance", float32(float64(below)/n-p), 0, noise, math.Sqrt(p*(1-p)))
	}
}

func TestNormalDrawsDoNotDependOnTheirPieces(t *testing.T) {
	for _, offset := range []int{0, -20} { // the second crosses a multiple of 2³²
		whole, one := make([]float32, 50), make([]float32, 1)
		Normal(whole, 7, offset)
		for i, want := range whole {
			if Normal(one, 7, offset+i); one[0] != want {
				t.Fatalf("draw %d is %g alone and %g among others", offset+i, one[0], want)
			}
		}
	}
}

func TestAdamWFollowsItsFormula(t *testing.T) {
	const n = 21
	o := newOperands(4)
	weights, mean, variance := o.slice(n), make([]float32, n), make([]float32, n)
	var w, m, v [n]float64
	for i := range w {
		w[i] = float64(weights[i])
	}
	for step := 1.0; step <= 20; step++ {
		gradient, c1, c2 := o.slice(n), 1-math.Pow(0.9, step), 1-math.Pow(0.99, step)
		AdamW{0.01, 0.9, 0.99, 1e-2, 0.1, 0.5, float32(c1), float32(c2)}.Step(weights, gradient, mean, variance)
		for i := range w {
			g := float64(gradient[i]) / 2
			m[i], v[i] = 0.9*m[i]+0.1*g, 0.99*v[i]+0.01*g*g
			w[i] -= 0.01 * (0.1*w[i] + m[i]/c1/(math.Sqrt(v[i]/c2)+1e-2))
			near(t, "weight", weights[i], w[i], 1e-6, 1)
		}
	}
	for range 7000 {
		AdamW{0.01, 0.9, 0.99, 1e-8, 0, 1, 1, 1}.Step(weights, make([]float32, n), mean, variance)
	}
	if left := append(mean, variance...); slices.Max(left) != 0 || slices.Min(left) != 0 {
		t.Errorf("idle moments are %g, want zeros", left)
	}
}
