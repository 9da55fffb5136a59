package model

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/frugal/frugal/kernels"
)

func thinned(sizes []float32, steps ...int) []kernels.Pick {
	picks := make([]kernels.Pick, len(sizes))
	for i := range picks {
		picks[i] = kernels.Pick{From: int32(i), Weight: 1}
	}
	w := workspace{isStep: make([]bool, len(sizes))}
	for _, step := range steps {
		w.isStep[step] = true
	}
	return w.thin(new(operand).round(column(sizes)), picks)
}

func TestThinningKeepsLargeRowsAndTheShareOfSmallOnes(t *testing.T) {
	r, sizes := rand.New(rand.NewPCG(1, 2)), make([]float32, 1000)
	for i := range sizes {
		sizes[i] = float32(math.Exp(2 * r.NormFloat64()))
	}
	total := kernels.Sum(sizes)
	mean, picks := total/1000, thinned(sizes)
	for _, p := range picks {
		total -= p.Weight * sizes[p.From]
	}
	if len(picks) > 400 || math.Abs(float64(total)) > float64(mean) {
		t.Errorf("%d rows are taken, and %g is missing from their sum", len(picks), total)
	}
	for i, size := range sizes {
		if size > mean && !slices.Contains(picks, kernels.Pick{From: int32(i), Weight: 1}) {
			t.Errorf("row %d has size %g, and was not taken as it is", i, size)
		}
	}
}

func TestThinningHidesNoNaN(t *testing.T) {
	if picks := thinned([]float32{1, float32(math.NaN()), 1e-9}); len(picks) != 3 {
		t.Errorf("took %v", picks)
	}
}

func TestThinningTakesEveryStepAsItIs(t *testing.T) {
	want := []kernels.Pick{{From: 0, Weight: 1}, {From: 2, Weight: 1}}
	if picks := thinned([]float32{1, 1e-9, 1e-9}, 2); !slices.Equal(picks, want) {
		t.Errorf("took %v", picks)
	}
}
