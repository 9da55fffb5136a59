package boards

import (
	"encoding/binary"

	"github.com/frugal/frugal/kernels/assign"
)

// A Matching lists the paper of each reviewer.
type Matching [Size]uint8

// Valid reports whether every paper has exactly one reviewer.
func (m Matching) Valid() bool {
	var papers uint8
	for _, paper := range m {
		papers |= 1 << paper
	}
	return papers == 1<<Size-1
}

// Cells returns the cells that the matching uses.
func (m Matching) Cells() CellSet {
	var cells CellSet
	for reviewer, paper := range m {
		cells = cells.With(CellAt(reviewer, int(paper)))
	}
	return cells
}

// String returns the matching's public form: eight digits.
func (m Matching) String() string {
	for reviewer := range m {
		m[reviewer] += '0'
	}
	return string(m[:])
}

// A Table holds a value for each [Cell].
type Table [Cells]uint8

// Sum adds up the cells of a matching.
func (t Table) Sum(m Matching) int {
	sum := 0
	for reviewer, paper := range m {
		sum += int(t[CellAt(reviewer, int(paper))])
	}
	return sum
}

// Best returns the matching with the largest sum, and that sum. Among ties it
// takes the lexicographically first.
func (t Table) Best() (Matching, int) { return assign.Solve((*[Cells]uint8)(&t)) }

// A View is all that one seat is shown of a board.
type View struct {
	Seen CellSet
	// Shown is floor(value x scale) where the seat sees the cell, and 0 elsewhere.
	Shown [Cells]int
}

// A Board is one game's true table, with the cells that each seat sees and the
// scale on which it sees them.
type Board struct {
	Table Table      `json:"table"`
	Seen  [2]CellSet `json:"seen"`
	Scale [2]float64 `json:"scale"`
}

// View returns what seat 0 or seat 1 is shown.
func (b Board) View(seat int) View {
	view := View{Seen: b.Seen[seat]}
	for cell := range view.Seen.All() {
		view.Shown[cell] = int(float64(b.Table[cell]) * b.Scale[seat])
	}
	return view
}

// Score returns a matching's sum over the best matching's sum. A matching that
// is not valid scores 0. On a table of zeros every valid one is best, and scores 1.
func (b Board) Score(m Matching) float64 {
	if !m.Valid() {
		return 0
	}
	_, best := b.Table.Best()
	if best == 0 {
		return 1
	}
	return float64(b.Table.Sum(m)) / float64(best)
}

// Known returns the table of someone who knows only the given cells: true
// values there, and [Unknown] elsewhere.
func (b Board) Known(cells CellSet) Table {
	var known Table
	for start := 0; start <= Cells-Size; start += Size {
		binary.LittleEndian.PutUint64(known[start:], knownRow(binary.LittleEndian.Uint64(b.Table[start:]), cells))
		cells >>= Size
	}
	return known
}

// knownRow takes a row of values, a byte each, and puts [Unknown] in those that
// are not among the lowest eight cells of the set.
func knownRow(row uint64, cells CellSet) uint64 {
	const unknownRow = Unknown * 0x0101010101010101
	return unknownRow ^ (row^unknownRow)&rowMasks[uint8(cells)]
}

// rowMasks widens each bit of a row's papers to a byte.
var rowMasks = func() (masks [1 << Size]uint64) {
	for papers := range masks {
		for paper := range Size {
			masks[papers] |= uint64(papers>>paper&1) * 0xff << (8 * paper)
		}
	}
	return masks
}()
