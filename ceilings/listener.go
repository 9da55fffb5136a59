package ceilings

import (
	"math/rand/v2"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/kernels/assign"
)

// orders is the number of random orders that a random rung averages over.
const orders = 16

// A listener is one seat's exact solver.
type listener struct {
	board *boards.Board
	own   boards.CellSet

	tables    [boards.Cells][boards.Cells]uint8
	solutions [boards.Cells]assign.Solution
}

// solve returns the matching that the listener picks for each set of known
// cells. The result lasts until the next call.
func (l *listener) solve(known ...boards.CellSet) []assign.Solution {
	for i, cells := range known {
		l.tables[i] = l.board.Known(cells)
	}
	assign.SolveMany(l.solutions[:], l.tables[:len(known)])
	return l.solutions[:len(known)]
}

// meanSum returns the mean true sum of the matchings that the listener picks.
func (l *listener) meanSum(known []boards.CellSet) float64 {
	total := 0
	for _, solution := range l.solve(known...) {
		total += l.board.Table.Sum(solution.Matching)
	}
	return float64(total) / float64(len(known))
}

// A trace is one rung under way, statement by statement.
type trace struct {
	// known is what the listener knows by now, in each order that the rung tries.
	known []boards.CellSet
	// next makes one more statement, if any is left to make.
	next func()
}

// highestFirst tells the untold cells from the highest value down.
func (l *listener) highestFirst(untold boards.CellSet) trace {
	known := []boards.CellSet{l.own}
	return trace{known, func() {
		var choice boards.CellSet
		highest := -1
		for cell := range untold.All() {
			if value := int(l.board.Table[cell]); value > highest {
				choice, highest = only(cell), value
			}
		}
		known[0] |= choice
		untold &^= choice
	}}
}

// mostUsefulFirst tells the untold cell that leaves the highest true sum.
func (l *listener) mostUsefulFirst(untold boards.CellSet) trace {
	known := []boards.CellSet{l.own}
	return trace{known, func() {
		trials := make([]boards.CellSet, 0, boards.Cells)
		for cell := range (untold &^ known[0]).All() {
			trials = append(trials, known[0].With(cell))
		}
		highest := -1
		for i, solution := range l.solve(trials...) {
			if sum := l.board.Table.Sum(solution.Matching); sum > highest {
				known[0], highest = trials[i], sum
			}
		}
	}}
}

// randomOrders tells the cells in several random orders side by side.
func (l *listener) randomOrders(cells boards.CellSet, stream *rand.Rand) trace {
	var list [boards.Cells]boards.Cell
	left := 0
	for cell := range cells.All() {
		list[left] = cell
		left++
	}
	known := make([]boards.CellSet, orders)
	untold := make([][boards.Cells]boards.Cell, orders)
	for order := range orders {
		known[order], untold[order] = l.own, list
	}
	return trace{known, func() {
		if left == 0 {
			return
		}
		left--
		for order := range orders {
			pick := stream.Uint64N(uint64(left + 1))
			known[order] = known[order].With(untold[order][pick])
			untold[order][pick] = untold[order][left]
		}
	}}
}

// asking lets the listener ask, and answers if the cell is among the partner's.
func (l *listener) asking(partner boards.CellSet) trace {
	known := []boards.CellSet{l.own}
	unasked := ^l.own
	matching := boards.Matching(l.solve(l.own)[0].Matching)
	return trace{known, func() {
		wanted := matching.Cells() & unasked
		if wanted == 0 {
			wanted = unasked
		}
		question := lowest(wanted)
		unasked &^= question
		if answer := question & partner; answer != 0 {
			known[0] |= answer
			matching = l.solve(known[0])[0].Matching
		}
	}}
}

func only(cell boards.Cell) boards.CellSet { return boards.CellSet(0).With(cell) }

// lowest returns the set of a set's lowest cell, or the empty set.
func lowest(cells boards.CellSet) boards.CellSet { return cells & -cells }
