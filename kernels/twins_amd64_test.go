package kernels

import "testing"

// The first processors with AVX-512 lack VNNI.
func TestTheIntegerProductsGiveTheSameBitsWithoutVNNI(t *testing.T) {
	if !hasVNNI {
		t.Skip("every test runs without it")
	}
	hasVNNI = false
	defer func() { hasVNNI = true }()
	for _, kernel := range []string{"Ternary", "QuantizedTransposedMulAdd"} {
		for seed := range 150 {
			compareRuns(t, kernel, seed, runOn(avx512, seed, calls[kernel]), runOn(portable, seed, calls[kernel]))
		}
	}
}
