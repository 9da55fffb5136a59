package boards

import (
	"encoding/binary"
	"math/bits"
)

// probabilityBits is the precision of a chance, in binary places.
const probabilityBits = 32

// probabilities are a distribution's probabilities in units of 2^-probabilityBits.
type probabilities struct{ first, secondIfFirst, secondOtherwise uint64 }

func (d Distribution) probabilities() probabilities {
	const one = 1 << probabilityBits
	return probabilities{uint64(d.FirstSees * one), uint64(d.SecondSeesIfFirstDoes * one), uint64(d.SecondSeesOtherwise * one)}
}

// A draw is a board that awaits the filter. Its tables lie in the solver's lanes.
type draw struct {
	seen [2]CellSet
	rest words
}

// fill makes a draw, and writes its true table and each seat's.
func (d *draw) fill(w words, c probabilities, tables *[tablesPerDraw][Cells]uint8) {
	// The first eight words are the rows.
	d.seen[0], d.rest = (w + Size).cells(0, 0, c.first)
	d.seen[1], d.rest = d.rest.cells(d.seen[0], c.secondIfFirst, c.secondOtherwise)

	first, second := d.seen[0], d.seen[1]
	for start := 0; start <= Cells-Size; start += Size {
		w++
		row := uniformRow(w.word())
		binary.LittleEndian.PutUint64(tables[0][start:], knownRow(row, first|second))
		binary.LittleEndian.PutUint64(tables[1][start:], knownRow(row, first))
		binary.LittleEndian.PutUint64(tables[2][start:], knownRow(row, second))
		first, second = first>>Size, second>>Size
	}
}

// board completes a kept draw with its scales, which the filter does not need.
func (d *draw) board(truth *Table) Board {
	board := Board{Table: *truth, Seen: d.seen}
	for seat := range board.Scale {
		d.rest++
		uniform := float64(d.rest.word()>>11) / (1 << 53)
		board.Scale[seat] = 1 + float64(9*uniform)
	}
	return board
}

// uniformRow reads a word as a fraction, and returns its first eight digits in
// base 100, a byte each.
func uniformRow(fraction uint64) uint64 {
	a, fraction := bits.Mul64(fraction, 100*100)
	b, fraction := bits.Mul64(fraction, 100*100)
	c, fraction := bits.Mul64(fraction, 100*100)
	d, _ := bits.Mul64(fraction, 100*100)
	return splitHundreds(a<<32|c)<<16 | splitHundreds(b<<32|d)
}

// splitHundreds turns 100x+y into 256x+y in both halves of a word. Below
// 10,000, multiplying by 5243/2^19 divides by 100 exactly.
func splitHundreds(halves uint64) uint64 {
	return halves + (256-100)*(halves*5243>>19&0x7f0000007f)
}

// words is a position in a sequence of random words. Any position can be read
// without those before it, so draws may be made in any order.
type words uint64

// wordsOfDraw gives each draw 256 words, of which it reads at most 74.
func wordsOfDraw(key uint64, draw int) words { return words(key + uint64(draw)<<8) }

// word is SplitMix64's output at this position.
func (w words) word() uint64 {
	x := uint64(w) * 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// cells picks each cell with one chance if it lies in given and another if not,
// and returns the last position read. It compares a uniform fraction with the
// chance in all 64 cells at once, a binary place to a word, until every cell
// has met a place where the two differ: about seven words in all.
func (w words) cells(given CellSet, inside, outside uint64) (CellSet, words) {
	// Each cell's chance is outside ^ flips where it is given.
	flips := inside ^ outside
	picked := CellSet(-(outside >> probabilityBits)) ^ given&CellSet(-(flips>>probabilityBits)) // a chance of exactly 1
	undecided := ^picked
	// The place in hand is the sign bit.
	places, flipped := int32(outside), int32(flips)
	for last := w + probabilityBits; undecided != 0 && w != last; places, flipped = places<<1, flipped<<1 {
		w++
		differ := undecided & CellSet(w.word())
		picked |= differ & (CellSet(places>>31) ^ given&CellSet(flipped>>31))
		undecided ^= differ
	}
	return picked, w
}
