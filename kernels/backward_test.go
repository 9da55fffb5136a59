package kernels

import (
	"math"
	"slices"
	"testing"
)

// checkGradient compares gradient with central differences of weights·forward() in x.
func checkGradient(t *testing.T, what string, gradient, x, weights []float32, forward func() []float32) {
	t.Helper()
	const step = 1. / 128
	for i, v := range x {
		x[i] = v + step
		above := slices.Clone(forward())
		x[i] = v - step
		AddScaled(above, -1, forward())
		x[i] = v
		near(t, what, gradient[i], float64(Dot(above, weights))/(2*step), 3e-4, 1)
	}
}

func TestSiLUGradient(t *testing.T) {
	o := newOperands(5)
	x, y, dx, dy := o.slice(21), o.slice(21), o.slice(21), o.slice(21)
	Scale(x, 4, x)
	SiLUBackward(dx, dy, x)
	checkGradient(t, "dx", dx, x, dy, func() []float32 { SiLU(y, x); return y })
}

func TestRMSNormAndItsGradient(t *testing.T) {
	const rows, cols = 3, 13
	o := newOperands(6)
	x, y, dy, gain, inverse := o.matrix(rows, cols), o.matrix(rows, cols), o.matrix(rows, cols), o.slice(cols), o.slice(rows)
	forward := func() []float32 { RMSNorm(y, x, gain, inverse); return y.Data }
	for i, got := range forward() {
		row := x.Row(i / cols)
		near(t, "y", got, float64(x.Data[i]*gain[i%cols])/math.Sqrt(float64(Dot(row, row))/cols+1e-6), 1e-6, 0)
	}
	dx, dgain := NewMatrix(rows, cols), make([]float32, cols)
	Scale(dy.Data, 0.5, dy.Data)
	for range 2 { // gradients add up
		RMSNormBackward(dx, dgain, dy, x, gain, inverse)
	}
	Scale(dy.Data, 2, dy.Data)
	checkGradient(t, "dx", dx.Data, x.Data, dy.Data, forward)
	checkGradient(t, "dgain", dgain, gain, dy.Data, forward)
}

func TestRecurAndItsGradient(t *testing.T) {
	const rows, cols = 6, 11
	o := newOperands(7)
	matrix := func() Matrix { return o.matrix(rows, cols) }
	logit, keep, x, h, dlogit, dx, dh := matrix(), matrix(), matrix(), matrix(), matrix(), matrix(), matrix()
	first, dfirst := o.slice(cols), make([]float32, cols)
	forward := func() []float32 {
		Sigmoid(keep.Data, logit.Data)
		state := slices.Clone(first) // carries the sequence across two calls
		Recur(h.Slice(0, 2), keep.Slice(0, 2), x.Slice(0, 2), state)
		Recur(h.Slice(2, rows), keep.Slice(2, rows), x.Slice(2, rows), state)
		return h.Data
	}
	var want [cols]float64
	for j, v := range first {
		want[j] = float64(v)
	}
	for i, got := range forward() {
		k := float64(keep.Data[i])
		want[i%cols] = k*want[i%cols] + (1-k)*float64(x.Data[i])
		near(t, "h", got, want[i%cols], 1e-6, 1)
	}
	RecurBackward(dlogit, dx, dh, keep, x, h, dfirst)
	checkGradient(t, "dstate", dfirst, first, dh.Data, forward)
	checkGradient(t, "dx", dx.Data, x.Data, dh.Data, forward)
	checkGradient(t, "dlogit", dlogit.Data, logit.Data, dh.Data, forward)
}

func TestAScaledGradientIsZeroBeforeItIsDenormal(t *testing.T) {
	x := []float32{2, -1e-8, 1e-26, -1e-13, float32(math.NaN())}
	ScaleGradient(x, 0x1p-40)
	if want := []float32{0x1p-39, -1e-8 * 0x1p-40, 0, 0}; !slices.Equal(x[:4], want) || !math.IsNaN(float64(x[4])) {
		t.Errorf("got %g, want %g and the NaN", x, want)
	}
}
