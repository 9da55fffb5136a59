package kernels

import "math"

// Mul sets c = a·b. Each element is one chain of fused multiply-adds, in order
// of the inner index, so its bits do not depend on how the work is tiled.
func Mul(c, a, b Matrix) {
	mustMatch(a.is(c.Rows, b.Rows))
	multiply(c, factor{a.Data, a.Cols, 1}, b, nil, false)
}

// MulAdd sets c += a·b, as [Mul] does but with each chain starting from c.
func MulAdd(c, a, b Matrix) {
	mustMatch(a.is(c.Rows, b.Rows))
	multiply(c, factor{a.Data, a.Cols, 1}, b, nil, true)
}

// TransposedMulAdd sets c += aᵀ·b, with the bits of [MulAdd] on the transpose.
func TransposedMulAdd(c, a, b Matrix) {
	mustMatch(a.is(b.Rows, c.Rows))
	multiply(c, factor{a.Data, 1, a.Cols}, b, nil, true)
}

// Prepared is the right side of many products, laid out once as they read it.
// The zero value is empty and ready for [Prepared.SetTranspose].
type Prepared struct {
	matrix Matrix
	panels []float32 // [panel][row][column in panel], of the whole panels
}

// SetTranspose sets b = wᵀ.
func (b *Prepared) SetTranspose(w Matrix) {
	b.matrix.Resize(w.Cols, w.Rows)
	Transpose(b.matrix, w)
	if accelerated && w.Cols > 0 {
		b.panels = gatherAll(b.panels, b.matrix)
	}
}

// Mul sets c = a·b, with the bits of [Mul].
func (b *Prepared) Mul(c, a Matrix) {
	mustMatch(a.is(c.Rows, b.matrix.Rows))
	multiply(c, factor{a.Data, a.Cols, 1}, b.matrix, b.panels, false)
}

// MulAdd sets c += a·b, with the bits of [MulAdd].
func (b *Prepared) MulAdd(c, a Matrix) {
	mustMatch(a.is(c.Rows, b.matrix.Rows))
	multiply(c, factor{a.Data, a.Cols, 1}, b.matrix, b.panels, true)
}

// factor is the left side of a product: element (i, k) is data[i*down+k*across].
type factor struct {
	data         []float32
	down, across int
}

func multiply(c Matrix, a factor, b Matrix, panels []float32, add bool) {
	mustMatch(c.is(c.Rows, b.Cols) && b.is(b.Rows, c.Cols))
	if accelerated && c.Rows > 0 && c.Cols > 0 && b.Rows > 0 {
		multiplyInBlocks(c, a, b, panels, add)
		return
	}
	for i := range c.Rows {
		sums := c.Row(i)
		if !add {
			clear(sums)
		}
		for k := range b.Rows {
			fusedAddScaled(sums, a.data[i*a.down+k*a.across], b.Row(k))
		}
	}
}

// fusedAddScaled sets y += a·x with one rounding for each element.
//
// The product is exact in float64. Rounding the sum to float64 and then to
// float32 can go wrong only if the first rounding lands halfway between two
// float32 values, and such a sum ends in at least 28 zero bits.
func fusedAddScaled(y []float32, a float32, x []float32) {
	x = x[:len(y)]
	for i := range y {
		product, addend := float64(a)*float64(x[i]), float64(y[i])
		sum := product + addend
		if bits := math.Float64bits(sum); bits<<36 == 0 {
			// Step towards the true sum, so that the tie breaks its way.
			part := sum - product
			if lost := (product - (sum - part)) + (addend - part); lost*sum > 0 {
				sum = math.Float64frombits(bits + 1)
			} else if lost*sum < 0 {
				sum = math.Float64frombits(bits - 1)
			}
		}
		y[i] = float32(sum)
	}
}
