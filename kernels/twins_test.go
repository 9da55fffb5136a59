package kernels

import (
	"encoding/binary"
	"hash/crc32"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

const (
	fence    = 40 // floats on each side of an operand
	sentinel = 12345.678
)

// operands hands out random slices at random alignments, each between fences,
// and keeps them so that two runs from one seed can be compared.
type operands struct {
	*rand.Rand
	special bool // mix in infinities, NaNs, zeros and extremes
	buffers [][]float32
	fences  [][]float32
}

func newOperands(seed int) *operands {
	return &operands{Rand: rand.New(rand.NewPCG(uint64(seed), 1))}
}

var specials = []float32{
	0, fromBits(1 << 31), infinity, -infinity, float32(math.NaN()),
	1e-42, 1e-30, -1e-22, 1e30, -3e38, -60, -60.001, 88, 100, -100,
}

func (o *operands) slice(n int) []float32 {
	start := fence + o.IntN(16)
	buffer := make([]float32, start+n+fence)
	for i := range buffer {
		buffer[i] = sentinel
	}
	s := buffer[start : start+n : start+n]
	for i := range s {
		s[i] = float32(o.Float32()*4) - 2
	}
	if o.special && n > 0 {
		for range o.IntN(3) {
			s[o.IntN(n)] = specials[o.IntN(len(specials))]
		}
	}
	o.buffers, o.fences = append(o.buffers, s), append(o.fences, buffer[:start], buffer[start+n:])
	return s
}

func (o *operands) matrix(rows, cols int) Matrix { return Matrix{o.slice(rows * cols), rows, cols} }

func (o *operands) keep(results ...float32) { o.buffers = append(o.buffers, results) }

// size is mostly small, and now and then up to limit.
func (o *operands) size(limit int) int {
	if o.IntN(4) == 0 {
		return o.IntN(limit + 1)
	}
	return o.IntN(min(limit, 35) + 1)
}

func activationCall(f func(y, x []float32)) func(*operands) {
	return func(o *operands) {
		n := o.size(300)
		x := o.slice(n)
		Scale(x, float32(1+o.IntN(50)), x)
		f(o.slice(n), x)
		f(x, x)
	}
}

func threeSliceCall(f func(y, a, b []float32)) func(*operands) {
	return func(o *operands) {
		n := o.size(300)
		y, a, b := o.slice(n), o.slice(n), o.slice(n)
		f(y, a, b)
		f(a, a, b)
	}
}

// productShape lets one dimension at a time cross the edge of a block.
func (o *operands) productShape() (rows, depth, cols int) {
	limits := [3]int{20, 40, 50}
	limits[o.IntN(3)] = 600
	if o.IntN(40) == 0 {
		return 100 + o.IntN(50), 230 + o.IntN(50), 120 + o.IntN(30)
	}
	return o.size(limits[0]), o.size(limits[1]), o.size(limits[2])
}

func productCall(f func(c, a, b Matrix)) func(*operands) {
	return func(o *operands) {
		rows, depth, cols := o.productShape()
		f(o.matrix(rows, cols), o.matrix(rows, depth), o.matrix(depth, cols))
		cols = o.IntN(250)
		f(o.matrix(1, cols), o.matrix(1, depth), o.matrix(depth, cols))
	}
}

// calls runs every kernel on random shapes.
var calls = map[string]func(*operands){
	"Mul": productCall(Mul), "MulAdd": productCall(MulAdd),
	"TransposedMulAdd": productCall(func(c, a, b Matrix) { TransposedMulAdd(c, Matrix{a.Data, a.Cols, a.Rows}, b) }),
	"Prepared": productCall(func(c, a, b Matrix) {
		var prepared Prepared
		prepared.SetTranspose(Matrix{b.Data, b.Cols, b.Rows})
		prepared.Mul(c, a)
		prepared.MulAdd(c, a)
	}),
	"Transpose": func(o *operands) {
		rows, cols := o.size(70), o.size(70)
		Transpose(o.matrix(cols, rows), o.matrix(rows, cols))
	},
	"Ternary": func(o *operands) {
		var w Ternary
		var q Quantized
		for pass := range 2 { // the second finds the buffers dirty
			rows, inputs, outputs := o.productShape()
			var rounded Matrix
			if pass == 0 {
				rounded = o.matrix(outputs, inputs)
			}
			w.Pack(rounded, o.matrix(outputs, inputs))
			q.Set(o.matrix(rows, inputs))
			TernaryMul(o.matrix(rows, outputs), &q, &w, new(Tables))
		}
	},
	"Ternary by lookups": func(o *operands) {
		defer lookUpAnywhere()()
		var w, transposed Ternary
		var q Quantized
		var tables Tables
		for range 2 {
			rows, inputs, outputs := 16+o.size(40), 64+o.size(500), 64+lanes*o.size(4)
			w.Pack(Matrix{}, o.matrix(outputs, inputs))
			q.Set(o.matrix(rows, inputs))
			TernaryMul(o.matrix(rows, outputs), &q, &w, &tables)
			w.Pack(Matrix{}, o.matrix(inputs, outputs))
			transposed.Transpose(&w)
			TernaryMul(o.matrix(rows, outputs), &q, &transposed, &tables)
		}
	},
	"QuantizedTransposedMulAdd": func(o *operands) {
		var a, b Quantized
		var pairs Pairs
		for range 2 {
			rows, depth, cols := o.productShape()
			uneven := o.matrix(depth, rows)
			for i := range depth {
				Scale(uneven.Row(i), 1/float32(int(1)<<o.IntN(16)), uneven.Row(i))
			}
			a.Set(uneven)
			b.Set(o.matrix(depth, cols))
			QuantizedTransposedMulAdd(o.matrix(rows, cols), &a, &b, &pairs)
		}
	},
	"Picks": func(o *operands) {
		cols, picks := o.size(300), make([]Pick, o.size(40))
		y, x := o.matrix(len(picks), cols), o.matrix(5, cols)
		for i, to := range o.Perm(len(picks)) {
			picks[i] = Pick{int32(to), o.Int32N(5), o.Float32()}
		}
		AddRows(y, x, slices.Concat(picks, picks))
		DotRows(o.slice(len(picks)), y, x, picks)
		var q, gathered Quantized
		var w Ternary
		q.Set(x)
		gathered.Gather(&q, picks)
		w.Pack(Matrix{}, o.matrix(3, cols))
		TernaryMul(o.matrix(len(picks), 3), &gathered, &w, new(Tables))
	},
	"RMSNorm": func(o *operands) {
		rows, cols := o.size(9), o.size(300)
		x, gain, inverse := o.matrix(rows, cols), o.slice(cols), o.slice(rows)
		RMSNorm(o.matrix(rows, cols), x, gain, inverse)
		RMSNormBackward(o.matrix(rows, cols), o.slice(cols), o.matrix(rows, cols), x, gain, inverse)
	},
	"Recur": func(o *operands) {
		rows, cols := o.size(9), o.size(300)
		h, keep, x := o.matrix(rows, cols), o.matrix(rows, cols), o.matrix(rows, cols)
		Recur(h, keep, x, o.slice(cols))
		RecurBackward(o.matrix(rows, cols), o.matrix(rows, cols), o.matrix(rows, cols), keep, x, h, o.slice(cols))
	},
	"Scan": func(o *operands) {
		rows, from := 1+o.size(9), o.size(20)
		s := Scan{From: from, To: from + 1 + o.size(60)}
		for row := range int32(rows) {
			s.Order = append(s.Order, (row*11+3)%int32(rows))
		}
		cols := s.To + o.size(5)
		h, keep, x := o.matrix(rows, cols), o.matrix(rows, cols), o.matrix(rows, cols)
		s.Forward(h, keep, x, o.slice(cols))
		s.Backward(o.matrix(rows, cols), o.matrix(rows, cols), o.matrix(rows, cols), keep, x, h, o.slice(cols))
	},
	"Exp": activationCall(Exp), "Log": activationCall(Log), "Sigmoid": activationCall(Sigmoid),
	"Softplus": activationCall(Softplus), "SiLU": activationCall(SiLU), "Add": activationCall(Add),
	"AddScaled": activationCall(func(y, x []float32) { AddScaled(y, 0.3, x) }),
	"ScaleGradient": func(o *operands) {
		for _, a := range []float32{0, 0.3, 1e-24} {
			ScaleGradient(o.slice(o.size(300)), a)
		}
	},
	"SiLUBackward": threeSliceCall(SiLUBackward), "Product": threeSliceCall(Product), "AddProduct": threeSliceCall(AddProduct),
	"Softmax": func(o *operands) {
		Softmax(o.matrix(o.size(40), o.size(300)))
		Softmax(o.matrix(o.size(40), 4))
	},
	"Reductions": func(o *operands) {
		n := o.size(3 * sumBlock)
		x := o.slice(n)
		o.keep(Dot(x, o.slice(n)), Sum(x), float32(ArgMax(x)))
	},
	"Normal": func(o *operands) { Normal(o.slice(o.size(300)), o.Uint64(), o.IntN(1000)) },
	"AdamW": func(o *operands) {
		n := o.size(300)
		variance := o.slice(n)
		Product(variance, variance, variance)
		AdamW{3e-3, 0.9, 0.99, 1e-8, 0.05, o.Float32(), 0.19, 0.0199}.Step(o.slice(n), o.slice(n), o.slice(n), variance)
	},
}

func runOn(name string, seed int, call func(*operands)) *operands {
	defer use(path)
	use(name)
	o := newOperands(seed)
	o.special = seed%3 == 0
	call(o)
	return o
}

func sameBits(a, b float32) bool {
	return toBits(a) == toBits(b) || math.IsNaN(float64(a)) && math.IsNaN(float64(b))
}

func TestEveryPathGivesThePortableBitsAndStaysInBounds(t *testing.T) {
	for kernel, call := range calls {
		t.Run(kernel, func(t *testing.T) {
			for seed := range 150 {
				want := runOn(portable, seed, call)
				for _, name := range supportedPaths()[1:] {
					compareRuns(t, name, seed, runOn(name, seed, call), want)
				}
			}
		})
	}
}

// Trained weights and digests depend on these bits, on every architecture.
func TestTheBitsNeverChange(t *testing.T) {
	var all []byte
	for _, kernel := range slices.Sorted(maps.Keys(calls)) {
		for seed := range 20 {
			for _, v := range slices.Concat(runOn(path, seed, calls[kernel]).buffers...) {
				if !math.IsNaN(float64(v)) {
					all = binary.LittleEndian.AppendUint32(all, toBits(v))
				}
			}
		}
	}
	if got, want := crc32.ChecksumIEEE(all), uint32(0xbe93e562); got != want {
		t.Errorf("checksum %#x, want %#x", got, want)
	}
}

func compareRuns(t *testing.T, name string, seed int, got, want *operands) {
	t.Helper()
	for i, buffer := range want.buffers {
		for j, v := range buffer {
			if !sameBits(got.buffers[i][j], v) {
				t.Fatalf("%s, seed %d: operand %d holds %g at %d of %d, want %g", name, seed, i, got.buffers[i][j], j, len(buffer), v)
			}
		}
	}
	for i, fence := range got.fences {
		for _, v := range fence {
			if v != sentinel {
				t.Fatalf("%s, seed %d: wrote outside operand %d", name, seed, i/2)
			}
		}
	}
}
