package kernels

// pairedRows is how many rows are summed in 32 bits before they are scaled. Up to
// 516 could never overflow, and this many keep a panel of each side in cache.
const pairedRows = 256

// A row's weight is out of fullWeight. At plainWeight, [pairUp] leaves its values as they are.
const fullWeight, leastWeight, plainWeight = 1<<15 - 1, 1 << 8, 1 << 7

// Pairs is the memory of [QuantizedTransposedMulAdd]. The zero value is ready for use.
type Pairs struct {
	// A word holds a column's 16-bit values from two rows: [group of columns][pair of rows][column].
	a, b []uint32
	// The rows of a block that are summed, and a weight for each on either side.
	rows            [pairedRows + 1]int32
	weighted, plain [pairedRows + 1]int16
}

// QuantizedTransposedMulAdd sets c += aᵀ·b. The sum runs over rows, whose scales
// differ, so each row is weighted by its two scales, relative to the largest of its
// block of rows. A weight under 1/128 is rounded to that or to 0, and what this adds or
// loses is carried to the next such row, so that small rows keep their share of the sum.
// A block's sums are exact, and scaled once.
func QuantizedTransposedMulAdd(c Matrix, a, b *Quantized, p *Pairs) {
	mustMatch(c.is(a.cols, b.cols) && len(a.rows) == len(b.rows))
	for from := 0; from < len(a.rows); from += pairedRows {
		to := min(from+pairedRows, len(a.rows))
		p.addBlock(c, a.Slice(from, to), b.Slice(from, to))
	}
}

func (p *Pairs) addBlock(c Matrix, a, b Quantized) {
	pairs, scale := p.weigh(a.rows, b.rows)
	p.a, p.b = pairUp(p.a, a, p.rows[:2*pairs], p.weighted[:]), pairUp(p.b, b, p.rows[:2*pairs], p.plain[:])
	size := pairs * groupInputs
	for i := 0; i < c.Rows; i += groupInputs {
		addPairs(c.Slice(i, min(i+groupInputs, c.Rows)), p.a[i*pairs:][:size], p.b, scale)
	}
}

// weigh lists the rows whose weight is not 0, and returns the scale of their sums.
func (p *Pairs) weigh(a, b []quantizedRow) (pairs int, scale float32) {
	// Scales compare as their bits do, and that way a NaN is the largest.
	topBits := toBits(smallestInputRange)
	for i, row := range a {
		topBits = max(topBits, toBits(row.scale*b[i].scale)&magnitudeBits)
	}
	top := fromBits(topBits)
	steps, count, carried := fullWeight/top, 0, int32(leastWeight/2)
	for i, row := range a {
		// Which rows are small cannot be predicted, so masks stand in for branches.
		weight := int32(toBits(float32(row.scale*b[i].scale*steps)+rounder) & fullWeight)
		small := (weight - leastWeight) >> 31
		carried += weight & small
		weight = weight&^small | carried&leastWeight
		carried &= leastWeight - 1
		p.rows[count], p.weighted[count], p.plain[count] = int32(i), int16(weight), plainWeight
		count -= int(-weight >> 31)
	}
	p.rows[count], p.weighted[count] = 0, 0 // a partner for an odd row out
	return (count + 1) / 2, float32(top*(plainWeight/float32(fullWeight))) + float32(top*0)
}

// pairUp lays some rows of q out as [Pairs] has them, each value times its row's weight over plainWeight.
func pairUp(words []uint32, q Quantized, rows []int32, weights []int16) []uint32 {
	stride, pairs := q.stride(), len(rows)/2
	words = resize(words, stride*pairs)
	for first := 0; first < stride; first += groupInputs {
		group, values := words[first*pairs:], q.values[first:]
		if accelerated {
			pairVector(group, values, rows, weights, stride)
			continue
		}
		clear(group[:pairs*groupInputs])
		for i, row := range rows {
			for j, value := range values[int(row)*stride:][:groupInputs] {
				weighted := (int32(value)*int32(weights[i]) + plainWeight/2) >> 7
				group[i/2*groupInputs+j] |= uint32(uint16(weighted)) << (i % 2 * 16)
			}
		}
	}
	return words
}

// addPairs adds to c the product of one group of columns, in a, and all of b's.
func addPairs(c Matrix, a, b []uint32, scale float32) {
	if accelerated {
		addPairsVector(c.Data, a, b, c.Rows, c.Cols, scale)
		return
	}
	for j := range c.Cols {
		group := b[j/groupInputs*len(a):]
		for i := range c.Rows {
			var sum int32
			for k := 0; k < len(a); k += groupInputs {
				x, y := a[k+i], group[k+j%groupInputs]
				sum += int32(int16(x))*int32(int16(y)) + (int32(x)>>16)*(int32(y)>>16)
			}
			c.Data[i*c.Cols+j] += float32(float32(sum) * scale)
		}
	}
}
