package kernels

import (
	"slices"
	"testing"
)

// lookUpAnywhere has AVX2 look products up, whatever the processor, until its result is called.
func lookUpAnywhere() (restore func()) {
	was := narrowMultiplier
	narrowMultiplier = true
	return func() { narrowMultiplier = was }
}

// useLookups does that for a test, on a processor that has AVX2.
func useLookups(t *testing.T) {
	t.Helper()
	t.Cleanup(lookUpAnywhere())
	if was := path; slices.Contains(supportedPaths(), avx2) {
		use(avx2)
		t.Cleanup(func() { use(was) })
	}
}

func agreesWithPortable(t *testing.T, x *Quantized, w *Ternary) {
	t.Helper()
	got, want := NewMatrix(len(x.rows), w.outputs), NewMatrix(len(x.rows), w.outputs)
	TernaryMul(got, x, w, new(Tables))
	ternaryMulPortable(want, x, w)
	for i := range got.Data {
		if !sameBits(got.Data[i], want.Data[i]) {
			t.Fatalf("%d inputs: row %d has %g, want %g", w.inputs, i/got.Cols, got.Data[i], want.Data[i])
		}
	}
}

// An expert's gate can weigh a gradient's row down to the smallest floats.
func TestLookupsKeepTheBitsOfEveryScale(t *testing.T) {
	useLookups(t)
	for _, inputs := range []int{lookupSide + 1, 2 * shortInputs} {
		var x, weighed Quantized
		var w Ternary
		x.Set(randomMatrix(1, inputs))
		w.Pack(Matrix{}, randomMatrix(lookupSide, inputs))
		var picks []Pick
		for weight := float32(3e38); weight > 0; weight /= 5 {
			picks = append(picks, Pick{To: int32(len(picks)), Weight: weight})
		}
		weighed.Gather(&x, picks)
		agreesWithPortable(t, &weighed, &w)
	}
}

func TestASumTooLargeForAFloatIsRoundedOnce(t *testing.T) {
	useLookups(t)
	const inputs = 140_000
	row := slices.Repeat([]float32{127}, inputs)
	for i := 0; i < inputs; i += segmentTriples * tripleInputs {
		row[i] = 126 // so that each segment's sum is odd
	}
	var x Quantized
	var w Ternary
	x.Set(Matrix{slices.Repeat(row, tileRows), tileRows, inputs})
	w.Pack(Matrix{}, Matrix{slices.Repeat([]float32{1}, lookupSide*inputs), lookupSide, inputs})
	y := NewMatrix(tileRows, lookupSide)
	TernaryMul(y, &x, &w, new(Tables))
	if want := float32(x.rows[0].sum) * (x.Scale(0) * w.scale); y.Data[0] != want {
		t.Errorf("got %.0f, want %.0f", y.Data[0], want)
	}
}
