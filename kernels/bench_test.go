package kernels

import (
	"fmt"
	"testing"
)

// Rows, inputs and outputs of the layers that the models have.
var benchShapes = [][3]int{
	{1, 64, 64}, {30, 64, 128}, {66, 96, 96}, {700, 96, 192}, {700, 96, 4}, {1, 96, 340}, {300, 96, 340},
	{1, 256, 256}, {1, 256, 448}, {16, 256, 448}, {64, 256, 448}, {700, 256, 448}, {700, 448, 256}, {1400, 256, 256},
	{1, 256, 2048}, {64, 256, 2048}, {256, 256, 2048}, {256, 2048, 256},
}

func randomMatrix(rows, cols int) Matrix {
	m := NewMatrix(rows, cols)
	Normal(m.Data, uint64(rows), cols)
	return m
}

// rate reports units of work a nanosecond, which is billions a second.
func rate(b *testing.B, units int, name string, work func()) {
	b.Helper()
	for b.Loop() {
		work()
	}
	b.ReportMetric(float64(units)*float64(b.N)/float64(b.Elapsed().Nanoseconds()), name)
}

func benchmarkProduct(b *testing.B, prepare func(y, x, w Matrix) func()) {
	b.Helper()
	for _, s := range benchShapes {
		b.Run(fmt.Sprintf("%dx%dx%d", s[0], s[1], s[2]), func(b *testing.B) {
			rate(b, s[0]*s[1]*s[2], "GMAC/s", prepare(randomMatrix(s[0], s[2]), randomMatrix(s[0], s[1]), randomMatrix(s[1], s[2])))
		})
	}
}

func BenchmarkMul(b *testing.B) {
	benchmarkProduct(b, func(y, x, w Matrix) func() { return func() { Mul(y, x, w) } })
}

func BenchmarkTransposedMulAdd(b *testing.B) {
	benchmarkProduct(b, func(y, x, w Matrix) func() { return func() { TransposedMulAdd(w, x, y) } })
}

func BenchmarkTernaryMul(b *testing.B) {
	benchmarkProduct(b, func(y, x, w Matrix) func() {
		var packed Ternary
		var q Quantized
		var tables Tables
		packed.Pack(Matrix{}, Matrix{w.Data, w.Cols, w.Rows})
		return func() {
			q.Set(x)
			TernaryMul(y, &q, &packed, &tables)
		}
	})
}

func BenchmarkQuantizedTransposedMulAdd(b *testing.B) {
	benchmarkProduct(b, func(y, x, w Matrix) func() {
		var qx, qy Quantized
		var pairs Pairs
		qx.Set(x)
		qy.Set(y)
		return func() { QuantizedTransposedMulAdd(w, &qx, &qy, &pairs) }
	})
}

func BenchmarkByElement(b *testing.B) {
	const rows, cols = 66, 96
	x, y, z, keep := randomMatrix(rows, cols), NewMatrix(rows, cols), NewMatrix(rows, cols), NewMatrix(rows, cols)
	spare, gain, state, inverse := NewMatrix(rows, cols), x.Row(0), make([]float32, cols), make([]float32, rows)
	Sigmoid(keep.Data, x.Data)
	var packed Ternary
	var q Quantized
	softmax := func(width int) func() { return func() { Softmax(Matrix{y.Data, rows * cols / width, width}) } }
	for _, kernel := range []struct {
		name string
		work func()
	}{
		{"Add", func() { Add(y.Data, x.Data) }},
		{"Dot", func() { Dot(x.Data, keep.Data) }},
		{"ArgMax", func() { ArgMax(x.Data) }},
		{"Exp", func() { Exp(y.Data, x.Data) }},
		{"Log", func() { Log(y.Data, keep.Data) }},
		{"SiLU", func() { SiLU(y.Data, x.Data) }},
		{"SiLUBackward", func() { SiLUBackward(y.Data, keep.Data, x.Data) }},
		{"Softplus", func() { Softplus(y.Data, x.Data) }},
		{"Softmax4", softmax(4)}, {"Softmax8", softmax(8)}, {"Softmax66", softmax(66)}, {"Softmax2112", softmax(2112)},
		{"RMSNorm", func() { RMSNorm(y, x, gain, inverse) }},
		{"RMSNormBackward", func() { RMSNormBackward(y, state, keep, x, gain, inverse) }},
		{"Recur", func() { Recur(y, keep, x, state) }},
		{"RecurBackward", func() { RecurBackward(z, spare, x, keep, x, y, state) }},
		{"Normal", func() { Normal(y.Data, 1, 0) }},
		{"AdamW", func() { AdamW{1e-3, 0.9, 0.99, 1e-8, 0.05, 1, 1, 1}.Step(y.Data, x.Data, z.Data, keep.Data) }},
		{"Transpose", func() { Transpose(Matrix{y.Data, cols, rows}, x) }},
		{"Pack", func() { packed.Pack(y, x) }},
		{"Quantize", func() { q.Set(x) }},
	} {
		b.Run(kernel.name, func(b *testing.B) { rate(b, rows*cols, "G/s", kernel.work) })
	}
}
