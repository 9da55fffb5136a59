package kernels

const (
	// A word holds one output's weights for a group of inputs, and a panel's
	// words for one group lie together: a cache line, with an output a lane.
	groupInputs  = 16
	panelOutputs = 16

	smallestWeightScale = 1e-5
	smallestInputRange  = 1e-20
)

// Ternary is a matrix of weights −scale, 0 and +scale, packed four to a byte.
// The zero value is empty and ready for [Ternary.Pack].
type Ternary struct {
	words           []uint32 // [panel][group][output in panel]; a weight is stored plus one
	entries         []uint32 // [8 outputs][triple][output]; a byte for each table, or none if lookups are not used
	outputs, inputs int
	scale           float32
}

// codeShift places an input of a group in its word, such that a shift and a
// mask leave four consecutive inputs in the word's four bytes.
func codeShift(input int) int { return input%4*8 + input%groupInputs/4*2 }

func groupsOf(inputs int) int { return (inputs + groupInputs - 1) / groupInputs }

// firstWord is where an output's words start; they lie panelOutputs apart.
func (t *Ternary) firstWord(output int) int {
	return output/panelOutputs*groupsOf(t.inputs)*panelOutputs + output%panelOutputs
}

// Pack rounds weights (outputs×inputs) to the nearest of −scale, 0 and +scale,
// where scale = max(mean|w|, 1e-5). It also writes the rounded values to
// rounded, unless rounded.Data is nil.
func (t *Ternary) Pack(rounded, weights Matrix) {
	mustMatch(weights.is(weights.Rows, weights.Cols))
	count := weights.Rows * weights.Cols
	t.pack(rounded, weights, maskedSum(weights.Data[:count], magnitudeBits)/float32(max(count, 1)))
}

// PackRounded packs the values that [Ternary.Pack] wrote to rounded, and gives
// the same products. Pack itself would find a smaller scale in them.
func (t *Ternary) PackRounded(rounded Matrix) {
	var scale float32
	for _, w := range rounded.Data[:rounded.Rows*rounded.Cols] {
		scale = larger(abs(w), scale)
	}
	t.pack(Matrix{}, rounded, scale)
}

func (t *Ternary) pack(rounded, weights Matrix, scale float32) {
	outputs, inputs := weights.Rows, weights.Cols
	mustMatch(weights.is(outputs, inputs) && (rounded.Data == nil || rounded.is(outputs, inputs)))
	panels := (outputs + panelOutputs - 1) / panelOutputs
	*t = Ternary{resize(t.words, panels*groupsOf(inputs)*panelOutputs), t.entries[:0], outputs, inputs, larger(smallestWeightScale, scale)}
	if inputs == 0 {
		return
	}
	for from := 0; from < outputs; from += panelOutputs {
		to := min(from+panelOutputs, outputs)
		var roundedPanel []float32
		if rounded.Data != nil {
			roundedPanel = rounded.Slice(from, to).Data
		}
		packPanel(t.words[t.firstWord(from):], roundedPanel, weights.Slice(from, to), t.scale)
	}
	t.Index()
}

func packPanel(words []uint32, rounded []float32, weights Matrix, scale float32) {
	if accelerated {
		packVector(words, rounded, weights.Data, weights.Rows, weights.Cols, scale)
		return
	}
	for i := range weights.Rows {
		for j, w := range weights.Row(i) {
			word := &words[j/groupInputs*panelOutputs+i]
			if j%groupInputs == 0 {
				*word = 0
			}
			sign := 0
			if w > scale/2 {
				sign = 1
			} else if w < -scale/2 {
				sign = -1
			}
			*word |= uint32(sign+1) << codeShift(j)
			if rounded != nil {
				rounded[i*weights.Cols+j] = float32(sign) * scale
			}
		}
	}
}

// Contents returns t's weights, to be copied into another of its shape, which then needs [Ternary.Index].
func (t *Ternary) Contents() (words []uint32, scale *float32) { return t.words, &t.scale }

// Transpose sets t = wᵀ.
func (t *Ternary) Transpose(w *Ternary) {
	panels, groups := groupsOf(w.outputs), groupsOf(w.inputs)
	*t = Ternary{resize(t.words, len(w.words)), t.entries, w.inputs, w.outputs, w.scale}
	for panel := range panels {
		for group := range groups {
			transposeBlock((*block)(t.words[(group*panels+panel)*panelOutputs:]), (*block)(w.words[(panel*groups+group)*panelOutputs:]))
		}
	}
	t.Index()
}

// A block is a panel's words for one group.
type block [panelOutputs]uint32

// transposeBlock swaps each bit of a word's index with one of a code's place in its word.
// By [codeShift], the index's low two bits go with the place's high two.
func transposeBlock(to, from *block) {
	swap := func(a, b uint64, shift int, mask uint64) (uint64, uint64) {
		differing := (a>>shift ^ b) & mask
		return a ^ differing<<shift, b ^ differing
	}
	two := func(i int) uint64 { return uint64(from[i]) | uint64(from[i+1])<<32 }
	var w [4][2]uint64 // two words in each
	for i := range w {
		w[i][0], w[i][1] = swap(two(4*i), two(4*i+2), 16, 0x0000ffff0000ffff)
	}
	for j := range 2 {
		a, b := swap(w[0][j], w[1][j], 2, 0x3333333333333333)
		c, d := swap(w[2][j], w[3][j], 2, 0x3333333333333333)
		w[0][j], w[2][j] = swap(a, c, 4, 0x0f0f0f0f0f0f0f0f)
		w[1][j], w[3][j] = swap(b, d, 4, 0x0f0f0f0f0f0f0f0f)
	}
	for i := range panelOutputs / 2 {
		both := w[i>>1][i&1]
		low, high := swap(both, both>>32, 8, 0x00ff00ff)
		to[2*i], to[2*i+1] = uint32(low), uint32(high)
	}
}

// Quantized is a matrix of 8-bit integers with a scale for each row. The zero
// value is empty and ready for [Quantized.Set].
type Quantized struct {
	values []int8 // each row is padded with zeros to whole groups
	rows   []quantizedRow
	cols   int
}

type quantizedRow struct {
	scale float32
	sum   int32 // what storing each weight plus one adds to a product
}

func (q *Quantized) stride() int { return groupsOf(q.cols) * groupInputs }

func (q *Quantized) resize(rows, cols int) {
	q.cols = cols
	q.values, q.rows = resize(q.values, rows*q.stride()), resize(q.rows, rows)
}

// Slice returns rows [from, to), sharing their memory.
func (q *Quantized) Slice(from, to int) Quantized {
	return Quantized{q.values[from*q.stride() : to*q.stride()], q.rows[from:to], q.cols}
}

// Scale returns what 1 stands for in a row.
func (q *Quantized) Scale(row int) float32 { return q.rows[row].scale }

// Set rounds each row of x to multiples of its largest magnitude over 127.
// A row with a value that is not finite gives NaNs in any product.
func (q *Quantized) Set(x Matrix) {
	mustMatch(x.is(x.Rows, x.Cols))
	q.resize(x.Rows, x.Cols)
	stride := q.stride()
	if accelerated {
		for from, step := 0, cachefulOfRows(x.Cols); from < x.Rows; from += step {
			quantizeVector(q.values[from*stride:], q.rows[from:min(from+step, x.Rows)], x.Data[from*x.Cols:], x.Cols)
		}
		return
	}
	clear(q.values)
	for i := range q.rows {
		// Magnitudes compare as their bits do, and that way a NaN is the largest.
		topBits := toBits(smallestInputRange)
		for _, v := range x.Row(i) {
			topBits = max(topBits, toBits(v)&magnitudeBits)
		}
		top := fromBits(topBits)
		row, steps := quantizedRow{scale: top/127 + float32(top*0)}, 127/top
		for j, v := range x.Row(i) {
			value := int8(toBits(float32(v*steps) + rounder))
			q.values[i*stride+j] = value
			row.sum += int32(value)
		}
		q.rows[i] = row
	}
}

// TernaryMul sets y = x·wᵀ, from exact integer sums that are scaled once.
// x is rows × inputs, w outputs × inputs and y rows × outputs. It only reads x
// and w, so goroutines may share them, but not the tables.
func TernaryMul(y Matrix, x *Quantized, w *Ternary, tables *Tables) {
	mustMatch(y.is(len(x.rows), w.outputs) && x.cols == w.inputs)
	if done := tables.lookUp(y, x, w); done > 0 {
		rest := x.Slice(done, y.Rows)
		y, x = y.Slice(done, y.Rows), &rest
	}
	if accelerated && w.inputs > 0 && w.outputs > 0 {
		ternaryVector(y.Data, x.values, x.rows, w.words, w.outputs, x.stride(), w.scale)
		return
	}
	ternaryMulPortable(y, x, w)
}

func ternaryMulPortable(y Matrix, x *Quantized, w *Ternary) {
	groups := groupsOf(w.inputs)
	for i, row := range x.rows {
		values := x.values[i*groups*groupInputs:]
		for j := range w.outputs {
			total, first := -row.sum, w.firstWord(j)
			for g := range groups {
				total += groupDot(w.words[first+g*panelOutputs], values[g*groupInputs:])
			}
			y.Data[i*y.Cols+j] = float32(total) * (row.scale * w.scale)
		}
	}
}

func groupDot(word uint32, values []int8) (total int32) {
	for i := 0; i < groupInputs; i, word = i+4, word>>2 {
		v := values[i : i+4]
		total += int32(word&3)*int32(v[0]) + int32(word>>8&3)*int32(v[1]) +
			int32(word>>16&3)*int32(v[2]) + int32(word>>24&3)*int32(v[3])
	}
	return total
}
