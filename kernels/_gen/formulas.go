package main

import "math"

// These formulas and constants mirror scalar.go in the package above.

const (
	allBits         = 1<<32 - 1
	magnitudeBits   = 1<<31 - 1
	oneBits         = 127 << 23
	rounder         = 3 << 22
	negligible      = 1e-24
	expLow, expHigh = -60, 88
	ln2High         = 0.693359375
	ln2Low          = math.Ln2 - ln2High
	rootHalfBits    = 0x3f3504f3
	smallestNormal  = 0x1p-126
)

var (
	infinity    = float32(math.Inf(1))
	expSeries   = []float32{1. / 720, 1. / 120, 1. / 24, 1. / 6, 1. / 2, 1, 1}
	atanhSeries = []float32{2. / 11, 2. / 9, 2. / 7, 2. / 5, 2. / 3, 2}
	sineSeries  = []float32{-1. / 39916800, 1. / 362880, -1. / 5040, 1. / 120, -1. / 6, 1}
)

func (b *builder) flush(x vector) vector { return b.flushBelow(x, b.float(negligible)) }

func (b *builder) flushBelow(x, least vector) vector {
	return b.apply(andNot, x, b.less(b.abs(x), least))
}

func (b *builder) polynomial(x vector, series []float32) vector {
	y := b.float(series[0])
	for _, coefficient := range series[1:] {
		y = b.add(b.mul(y, x), b.float(coefficient))
	}
	return y
}

func (b *builder) exp(x vector) vector {
	return b.expUnbounded(b.choose(b.less(b.float(expHigh), x), b.float(expHigh), x))
}

// expUnbounded is exp for x ≤ expHigh.
func (b *builder) expUnbounded(x vector) vector {
	const vanishing = -88 // its n is −127, whose power comes out as zero
	x = b.choose(b.less(x, b.float(expLow)), b.float(vanishing), x)
	shifted := b.add(b.mul(x, b.float(math.Log2E)), b.float(rounder))
	n := b.sub(shifted, b.float(rounder))
	b.fusedAdd(x, n, b.float(-ln2High)) // the product is exact, so fusing changes no bit
	r := b.sub(x, b.mul(n, b.float(ln2Low)))
	power := b.apply(addInt, b.shift(left, shifted, 23), b.bits(oneBits))
	return b.mul(b.polynomial(r, expSeries), power)
}

// decay returns exp(−|x|).
func (b *builder) decay(x vector) vector {
	return b.expUnbounded(b.apply(or, x, b.bits(1<<31)))
}

func (b *builder) logRatio(s vector) vector {
	return b.mul(s, b.polynomial(b.mul(s, s), atanhSeries))
}

func (b *builder) logNormal(x vector) vector {
	n := b.shift(rightSigned, b.apply(subtractInt, x, b.bits(rootHalfBits)), 23)
	m, one := b.apply(subtractInt, x, b.shift(left, n, 23)), b.float(1)
	return b.add(b.logRatio(b.div(b.sub(m, one), b.add(m, one))), b.mul(b.call(toFloat, n), b.float(math.Ln2)))
}

func (b *builder) log(x vector) vector {
	y := b.logNormal(x)
	y = b.choose(b.less(x, b.float(infinity)), y, x)
	y = b.choose(b.less(x, b.float(smallestNormal)), b.float(-infinity), y)
	return b.apply(or, y, b.less(x, b.float(0)))
}

// sigmoid loads x twice, which frees a register for each vector that is interleaved.
func (b *builder) sigmoid(x func() vector) vector {
	e := b.decay(x())
	negative := b.less(x(), b.float(0))
	one := b.float(1)
	return b.div(b.choose(negative, e, one), b.add(one, e))
}

func (b *builder) softplus(x vector) vector {
	e := b.decay(x)
	return b.add(b.apply(larger, x, b.float(0)), b.logRatio(b.div(e, b.add(b.float(2), e))))
}

func (b *builder) silu(x func() vector) vector { return b.mul(b.sigmoid(x), x()) }

func (b *builder) mix32(x vector) vector {
	x = b.apply(multiplyInt, b.apply(xor, x, b.shift(right, x, 16)), b.bits(0x85ebca6b))
	x = b.apply(multiplyInt, b.apply(xor, x, b.shift(right, x, 13)), b.bits(0xc2b2ae35))
	return b.apply(xor, x, b.shift(right, x, 16))
}
