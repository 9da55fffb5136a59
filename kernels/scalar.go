package kernels

import "math"

const (
	allBits       = 1<<32 - 1
	magnitudeBits = 1<<31 - 1
	oneBits       = 127 << 23
	// rounder, once added to a float, leaves the nearest integer in the low bits.
	rounder = 3 << 22
	// negligible is where a decaying value is cut to zero, well before it turns denormal and slow.
	negligible = 1e-24

	expLow, expHigh = -60, 88
	ln2High         = 0.693359375 // so short that its product with an exponent is exact
	ln2Low          = math.Ln2 - ln2High
	rootHalfBits    = 0x3f3504f3
	smallestNormal  = 0x1p-126
)

var infinity = float32(math.Inf(1))

// Taylor series, highest power first.
var (
	expSeries   = []float32{1. / 720, 1. / 120, 1. / 24, 1. / 6, 1. / 2, 1, 1}
	atanhSeries = []float32{2. / 11, 2. / 9, 2. / 7, 2. / 5, 2. / 3, 2}                    // 2·atanh(s)/s, in s²
	sineSeries  = []float32{-1. / 39916800, 1. / 362880, -1. / 5040, 1. / 120, -1. / 6, 1} // sin(t)/t, in t²
)

func toBits(x float32) uint32   { return math.Float32bits(x) }
func fromBits(b uint32) float32 { return math.Float32frombits(b) }
func abs(x float32) float32     { return fromBits(toBits(x) & magnitudeBits) }
func sqrt(x float32) float32    { return float32(math.Sqrt(float64(x))) }

// larger returns b if either is a NaN.
func larger(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}

func flush(x float32) float32 { return flushBelow(x, negligible) }

func flushBelow(x, least float32) float32 {
	if abs(x) < least {
		return 0
	}
	return x
}

func polynomial(x float32, series []float32) float32 {
	y := series[0]
	for _, coefficient := range series[1:] {
		y = float32(y*x) + coefficient
	}
	return y
}

// exp splits x into n·ln 2 + r and returns 2ⁿ·eʳ.
func exp(x float32) float32 {
	if x < expLow {
		return 0
	}
	x = min(x, expHigh)
	shifted := float32(x*math.Log2E) + rounder
	n := shifted - rounder
	r := x - float32(n*ln2High) - float32(n*ln2Low)
	return float32(polynomial(r, expSeries) * fromBits(toBits(shifted)<<23+oneBits))
}

// logRatio returns log((1+s)/(1−s)) for |s| ≤ 1/3.
func logRatio(s float32) float32 {
	return float32(s * polynomial(s*s, atanhSeries))
}

// logNormal splits a positive normal x into 2ⁿ·m, with m between √½ and √2.
func logNormal(x float32) float32 {
	n := int32(toBits(x)-rootHalfBits) >> 23
	m := fromBits(toBits(x) - uint32(n)<<23)
	return logRatio((m-1)/(m+1)) + float32(float32(n)*math.Ln2)
}

func log(x float32) float32 {
	switch {
	case x < 0:
		return fromBits(allBits)
	case x < smallestNormal:
		return -infinity
	case x < infinity:
		return logNormal(x)
	}
	return x
}

func sigmoid(x float32) float32 {
	e := exp(-abs(x))
	if x < 0 {
		return e / (1 + e)
	}
	return 1 / (1 + e)
}

func softplus(x float32) float32 {
	e := exp(-abs(x))
	return larger(x, 0) + logRatio(e/(2+e))
}
