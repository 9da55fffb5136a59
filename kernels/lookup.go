package kernels

import "unsafe"

// Where multiplying is slow, a ternary product of many rows does without it. Three weights can weigh their
// inputs in only 27 ways, so a table holds all 27 sums, for 16 rows at once, and
// every output adds up one entry from each table. That is 48 multiply-adds in an
// instruction. The sums are exact, so the bits are those of any other path.
//
// A tile is 16 rows, a quad is four consecutive inputs, and a triple is three consecutive quads.
// A triple has four tables: one for the first input of each quad, one for the second, and so on.
const (
	tileRows     = 2 * lanes // a 16-bit sum each
	quadInputs   = 4
	tripleInputs = 3 * quadInputs
	tripleFloats = quadInputs * 27 * lanes

	// A 16-bit sum holds any 258 inputs. More are summed a segment at a time, and
	// the segments in floats, which are exact up to 2²⁴.
	shortInputs    = 258
	floatInputs    = 1 << 24 / 127
	segmentTriples = 21
	// The tables of so many triples stay in the first-level cache.
	cachedTriples = 6

	// Multiplying is faster with fewer inputs or outputs than lookupSide, and for fewer rows than lookupRows.
	lookupSide, lookupRows = 64, 10
)

// Tables is the scratch memory of [TernaryMul]. The zero value is ready.
type Tables struct{ memory []float32 }

func triplesOf(inputs int) int { return (inputs + tripleInputs - 1) / tripleInputs }

// Index must follow any change to the [Ternary.Contents]. It works out which entry of each table
// every output adds. Only a processor with a narrow multiplier looks products up: on others it is up to a quarter slower.
func (t *Ternary) Index() {
	t.entries = t.entries[:0]
	if path != avx2 || !narrowMultiplier || t.outputs%lanes != 0 || min(t.inputs, t.outputs) < lookupSide || t.inputs > floatInputs {
		return
	}
	groups, stride := groupsOf(t.inputs), t.entryStride()
	t.entries = resize(t.entries, t.outputs*stride)
	const zero = 0x55555555 // a word of weights that are 0, to fill the last triples
	zeros := [lanes]uint32{zero, zero, zero, zero, zero, zero, zero, zero}
	for first := 0; first < t.outputs; first += lanes {
		words := func(group int) *[lanes]uint32 {
			if group >= groups {
				return &zeros
			}
			return (*[lanes]uint32)(t.words[t.firstWord(first)+group*panelOutputs:])
		}
		for group := 0; group < groups; group += 3 {
			indexGroups((*[4 * lanes]uint32)(t.entries[first*stride+group/3*4*lanes:]), words(group), words(group+1), words(group+2))
		}
	}
}

// entryStride is how many triples are stored for each output. Three groups make four triples.
func (t *Ternary) entryStride() int { return (groupsOf(t.inputs) + 2) / 3 * 4 }

// indexGroups turns three groups of eight outputs into four triples. Three weights, read in base 3, number an entry.
func indexGroups(entries *[4 * lanes]uint32, first, second, third *[lanes]uint32) {
	const codes = 0x0303030303030303
	for i := 0; i < lanes-1; i += 2 {
		two := func(words *[lanes]uint32) uint64 { return uint64(words[i]) | uint64(words[i+1])<<32 }
		set := func(triple int, a, b, c uint64) {
			both := (a&codes + b&codes*3 + c&codes*9) * 4 // in units of eight bytes
			entries[triple*lanes+i], entries[triple*lanes+i+1] = uint32(both), uint32(both>>32)
		}
		a, b, c := two(first), two(second), two(third)
		set(0, a, a>>2, a>>4)
		set(1, a>>6, b, b>>2)
		set(2, b>>4, b>>6, c)
		set(3, c>>2, c>>4, c>>6)
	}
}

// lookUp works out as many of the first rows as it pays to, and returns their number.
func (t *Tables) lookUp(y Matrix, x *Quantized, w *Ternary) (done int) {
	if len(w.entries) == 0 || y.Rows < tileRows {
		return 0
	}
	for ; y.Rows-done >= lookupRows; done += tileRows {
		done = min(done, y.Rows-tileRows) // the last tile may overlap the one before
		tile := x.Slice(done, done+tileRows)
		t.tile(y.Slice(done, done+tileRows), &tile, w)
	}
	return done
}

// tile is [TernaryMul] for one tile.
func (t *Tables) tile(y Matrix, x *Quantized, w *Ternary) {
	triples, width := triplesOf(w.inputs), x.stride()/quadInputs
	t.memory = resize(t.memory, lineFloats+cachedTriples*tripleFloats+2*lanes*w.outputs+tileRows*(width+2))
	tables := alignToLine(t.memory)
	sums := tables[cachedTriples*tripleFloats:]
	turned := sums[lanes*w.outputs:]
	quads := turned[lanes*w.outputs:]
	transposeVector(quads, unsafe.Slice((*float32)(unsafe.Pointer(&x.values[0])), tileRows*width), tileRows, width, tileRows, width)

	segment := triples
	if w.inputs > shortInputs {
		segment = segmentTriples
	}
	for first := 0; first < triples; first += segment {
		end := min(first+segment, triples)
		for from := first; from < end; from += cachedTriples {
			count := min(cachedTriples, end-from)
			tabulateVector(tables, quads[3*from*tileRows:], count)
			lookUpVector(sums, tables, y.Data, w.entries[from*lanes:], w.outputs, count, (w.entryStride()-count)*lanes, from-first)
		}
		transposeVector(turned, sums, w.outputs, lanes, w.outputs, lanes)
		var scales [tileRows]float32
		for i := range scales {
			if scales[i] = 1; end == triples {
				scales[i] = x.rows[i].scale * w.scale
			}
		}
		scaleHalvesVector(y.Data, turned, scales[:], w.outputs, y.Cols, first)
	}
}
