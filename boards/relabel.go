package boards

import (
	"math/rand/v2"
	"slices"
)

// A Relabelling gives each reviewer and each paper a new number. It changes
// nothing of a board but the order in which a solver breaks ties.
type Relabelling struct{ reviewers, papers [Size]uint8 }

// Relabel draws a relabelling, each with the same chance.
func Relabel(random *rand.Rand) Relabelling {
	var r Relabelling
	for _, order := range []*[Size]uint8{&r.reviewers, &r.papers} {
		for i := range order {
			j := random.IntN(i + 1)
			order[i], order[j] = order[j], uint8(i)
		}
	}
	return r
}

func (r Relabelling) cell(c Cell) Cell {
	return CellAt(int(r.reviewers[c.Reviewer()]), int(r.papers[c.Paper()]))
}

// Board returns the board under its new numbers.
func (r Relabelling) Board(b Board) Board {
	moved := Board{Scale: b.Scale}
	for c := range Cell(Cells) {
		moved.Table[r.cell(c)] = b.Table[c]
	}
	for seat, seen := range b.Seen {
		for c := range seen.All() {
			moved.Seen[seat] = moved.Seen[seat].With(r.cell(c))
		}
	}
	return moved
}

// Best is [Table.Best] with ties broken in the order of the new numbers. The
// hardness filter keeps boards on which the plain order is unlucky.
func (r Relabelling) Best(t Table) (best Matching) {
	moved, _ := r.Board(Board{Table: t}).Table.Best()
	for reviewer := range best {
		best[reviewer] = uint8(slices.Index(r.papers[:], moved[r.reviewers[reviewer]]))
	}
	return best
}

// Key is equal for boards with one true table, whatever their views and scales,
// and however their reviewers and papers are numbered.
func (b Board) Key() string {
	var rows, columns [Size][]byte
	for c := range Cell(Cells) {
		rows[c.Reviewer()], columns[c.Paper()] = append(rows[c.Reviewer()], b.Table[c]), append(columns[c.Paper()], b.Table[c])
	}
	key := make([]byte, 0, 2*Cells)
	for _, lines := range [][][]byte{rows[:], columns[:]} {
		for _, line := range lines {
			slices.Sort(line)
		}
		slices.SortFunc(lines, slices.Compare)
		for _, line := range lines {
			key = append(key, line...)
		}
	}
	return string(key)
}
