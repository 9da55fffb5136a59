package kernels

// pairedRows is how many rows are summed in 32 bits before they are scaled. Up to
// 516 could never overflow, and this many keep a panel of each side in cache.
const pairedRows = 256

// A weight of 1 for [pairUp] is 1<<15, which 16 bits just miss. At plainWeight, values stay as they are.
const fullWeight, plainWeight = 1<<15 - 1, 1 << 7

// Pairs is the memory of [QuantizedTransposedMulAdd]. The zero value is ready for use.
type Pairs struct {
	// A word holds a column's 16-bit values from two rows: [group of columns][pair of rows][column].
	a, b []uint32
}

// QuantizedTransposedMulAdd sets c += aᵀ·b. The sum runs over rows, whose scales
// differ, so each row of a is first weighted by its two scales, in 16 bits, relative
// to the largest of its block of rows. A block's sums are exact, and scaled once.
func QuantizedTransposedMulAdd(c Matrix, a, b *Quantized, p *Pairs) {
	mustMatch(c.is(a.cols, b.cols) && len(a.rows) == len(b.rows))
	for from := 0; from < len(a.rows); from += pairedRows {
		to := min(from+pairedRows, len(a.rows))
		p.addBlock(c, a.Slice(from, to), b.Slice(from, to))
	}
}

func (p *Pairs) addBlock(c Matrix, a, b Quantized) {
	// Scales compare as their bits do, and that way a NaN is the largest.
	topBits := toBits(smallestInputRange)
	for i, row := range a.rows {
		topBits = max(topBits, toBits(row.scale*b.rows[i].scale)&magnitudeBits)
	}
	top, pairs := fromBits(topBits), (len(a.rows)+1)/2
	steps := fullWeight / top

	var weighted, plain [pairedRows / 2]uint32
	for i, row := range a.rows {
		weight := toBits(float32(row.scale*b.rows[i].scale*steps)+rounder) & fullWeight
		weighted[i>>1] |= weight << (i & 1 * 16)
		plain[i>>1] |= plainWeight << (i & 1 * 16)
	}
	p.a, p.b = pairUp(p.a, a, weighted[:pairs]), pairUp(p.b, b, plain[:pairs])

	scale, size := float32(top*(plainWeight/float32(fullWeight)))+float32(top*0), pairs*groupInputs
	for i := 0; i < c.Rows; i += groupInputs {
		for j := 0; j < c.Cols; j += groupInputs {
			addPairs(c.Data[i*c.Cols+j:], p.a[i*pairs:][:size], p.b[j*pairs:][:size],
				min(groupInputs, c.Rows-i), min(groupInputs, c.Cols-j), c.Cols, scale)
		}
	}
}

// pairUp lays q out as [Pairs] has it, each value times its row's weight over plainWeight.
// An odd row out is paired with the one that follows q's last, at a weight of 0.
func pairUp(words []uint32, q Quantized, weights []uint32) []uint32 {
	stride := q.stride()
	words = resize(words, stride*len(weights))
	for first := 0; first < stride; first += groupInputs {
		group, values := words[first*len(weights):], q.values[first:]
		if accelerated {
			pairVector(group, values, weights, stride)
			continue
		}
		for i, weight := range weights {
			for j := range groupInputs {
				low := (int32(values[2*i*stride+j])*int32(weight&0xffff) + plainWeight/2) >> 7
				high := (int32(values[(2*i+1)*stride+j])*int32(weight>>16) + plainWeight/2) >> 7
				group[i*groupInputs+j] = uint32(low)&0xffff | uint32(high)<<16
			}
		}
	}
	return words
}

// addPairs adds the product of one group of columns from each side to rows × cols of c.
func addPairs(c []float32, a, b []uint32, rows, cols, stride int, scale float32) {
	if accelerated {
		addPairsVector(c, a, b, rows, cols, stride, scale)
		return
	}
	for i := range rows {
		for j := range cols {
			var sum int32
			for k := 0; k < len(a); k += groupInputs {
				x, y := a[k+i], b[k+j]
				sum += int32(int16(x))*int32(int16(y)) + (int32(x)>>16)*(int32(y)>>16)
			}
			c[i*stride+j] += float32(float32(sum) * scale)
		}
	}
}
