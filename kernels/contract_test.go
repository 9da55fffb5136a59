package kernels

import (
	"math"
	"strings"
	"testing"
)

func TestMismatchedShapesPanic(t *testing.T) {
	m, tall, short := NewMatrix(2, 3), NewMatrix(3, 3), Matrix{make([]float32, 5), 2, 3}
	two, three := make([]float32, 2), make([]float32, 3)
	var w Ternary
	var q Quantized
	w.Pack(Matrix{}, tall)
	q.Set(m)
	for name, call := range map[string]func(){
		"Mul":                       func() { Mul(m, m, m) },
		"MulAdd":                    func() { MulAdd(short, m, tall) },
		"TransposedMulAdd":          func() { TransposedMulAdd(m, m, tall) },
		"Transpose":                 func() { Transpose(m, m) },
		"Pack":                      func() { w.Pack(m, tall) },
		"Set":                       func() { q.Set(short) },
		"TernaryMul":                func() { TernaryMul(tall, &q, &w, new(Tables)) },
		"QuantizedTransposedMulAdd": func() { QuantizedTransposedMulAdd(m, &q, &q, new(Pairs)) },
		"AddRows":                   func() { AddRows(m, tall, []Pick{{To: 2}}) },
		"DotRows":                   func() { DotRows(two[:1], m, tall, []Pick{{From: -1}}) },
		"Gather":                    func() { new(Quantized).Gather(&q, []Pick{{To: 1}}) },
		"RMSNorm":                   func() { RMSNorm(m, m, two, two) },
		"RMSNormBackward":           func() { RMSNormBackward(m, two, m, m, three, two) },
		"Recur":                     func() { Recur(m, m, m, two) },
		"RecurBackward":             func() { RecurBackward(m, m, m, m, m, short, three) },
		"Softmax":                   func() { Softmax(short) },
		"Exp":                       func() { Exp(three, two) },
		"AddProduct":                func() { AddProduct(three, three, two) },
		"Dot":                       func() { Dot(three, two) },
		"Step":                      func() { AdamW{}.Step(three, three, three, two) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if got := recover(); got != "kernels: mismatched shapes" {
					t.Errorf("recovered %v", got)
				}
			}()
			call()
		})
	}
}

func TestKernelsReuseTheirBuffers(t *testing.T) {
	mustNotAllocate(t)
	useLookups(t)
	mustNotAllocate(t)
}

func mustNotAllocate(t *testing.T) {
	t.Helper()
	x, weights, y := randomMatrix(40, 96), randomMatrix(96, 96), Matrix{}
	var w Ternary
	var q Quantized
	var tables Tables
	if n := testing.AllocsPerRun(3, func() {
		y.Resize(40, 96)
		w.Pack(Matrix{}, weights)
		q.Set(x)
		TernaryMul(y, &q, &w, &tables)
		MulAdd(y, x, weights)
		TransposedMulAdd(weights, x, y)
		Softmax(y)
	}); n != 0 {
		t.Errorf("%g allocations a pass", n)
	}
}

func TestABrokenValueSurvivesQuantizing(t *testing.T) {
	for _, broken := range []float32{float32(math.NaN()), infinity} {
		x, y := NewMatrix(2, 20), NewMatrix(2, 3)
		x.Data[17] = broken
		var w Ternary
		var q Quantized
		w.Pack(Matrix{}, randomMatrix(3, 20))
		q.Set(x)
		if TernaryMul(y, &q, &w, new(Tables)); !math.IsNaN(float64(y.Data[0])) || y.Row(1)[0] != 0 {
			t.Errorf("a row with %g and a row of zeros give %g", broken, y.Data)
		}
	}
}

func TestCheckEnvironmentNamesAnUnknownPath(t *testing.T) {
	for _, name := range []string{"", portable, avx2, avx512, neon} {
		t.Setenv(pathVariable, name)
		if err := CheckEnvironment(); err != nil {
			t.Error(err)
		}
	}
	t.Setenv(pathVariable, "sse")
	if err := CheckEnvironment(); err == nil || !strings.Contains(err.Error(), `FRUGAL_KERNELS="sse"`) {
		t.Errorf("got %v", err)
	}
}

func TestTheStartUpCheckPassesOnEveryPath(t *testing.T) {
	defer use(path)
	for _, name := range supportedPaths() {
		if use(name); !ternaryMulAgrees() {
			t.Errorf("%s fails it", name)
		}
	}
}
