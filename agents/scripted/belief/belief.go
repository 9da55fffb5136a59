package belief

import (
	"math"
	"slices"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
)

const (
	topValue = 99
	topScale = 10
	// proposedValue is taken for an unknown cell of a partner's proposal.
	proposedValue = 75
)

// A Memory sorts a transcript by cell.
type Memory struct {
	Told     boards.View    // the partner's statements, on its own scale
	Said     boards.CellSet // cells that this seat has stated
	Asked    boards.CellSet // cells that this seat has asked about
	Wanted   boards.CellSet // cells that the partner has asked about
	Proposed boards.CellSet // cells of the partner's proposals
}

// Recall reads a transcript.
func Recall(transcript []conductor.Message) Memory {
	var m Memory
	for _, message := range transcript {
		for _, statement := range message.Statements {
			if message.Own {
				m.Said = m.Said.With(statement.Cell)
			} else {
				m.Told.Seen, m.Told.Shown[statement.Cell] = m.Told.Seen.With(statement.Cell), statement.Shown
			}
		}
		for _, question := range message.Questions {
			if message.Own {
				m.Asked = m.Asked.With(question.Cell)
			} else {
				m.Wanted = m.Wanted.With(question.Cell)
			}
		}
		if !message.Own && message.Move.Proposes() {
			m.Proposed |= message.Proposal.Cells()
		}
	}
	return m
}

// Estimate guesses the true table from a seat's own view and what it was told.
// A view's largest number stands for the top value, unless a cell that both
// hold ties the told numbers to the seat's own.
func Estimate(own boards.View, past *Memory) boards.Table {
	told := past.Told
	var table boards.Table
	for cell := range table {
		table[cell] = boards.Unknown
	}
	for cell := range past.Proposed.All() {
		table[cell] = proposedValue
	}

	ownTop, toldTop := slices.Max(own.Shown[:]), slices.Max(told.Shown[:])
	if shared := HighestFirst(own, own.Seen&told.Seen); len(shared) > 0 && own.Shown[shared[0]] > 0 {
		// The highest shared cell loses least to rounding. No told number can
		// stand for more than the top value.
		toldTop = max(toldTop, told.Shown[shared[0]]*ownTop/own.Shown[shared[0]])
	} else if told.Seen&^past.Asked == 0 {
		// Answers are not the partner's highest cells, so they only bound its
		// scale from below. Take the geometric middle of what remains.
		toldTop = int(math.Sqrt(float64(max(toldTop, topValue) * topValue * topScale)))
	}
	rescale(&table, told, toldTop)
	rescale(&table, own, ownTop)
	return table
}

// rescale writes a view into a table, so that the number top becomes topValue.
func rescale(table *boards.Table, view boards.View, top int) {
	for cell := range view.Seen.All() {
		table[cell] = uint8((view.Shown[cell]*topValue + top/2) / max(top, 1))
	}
}

// HighestFirst orders cells by their number in a view, and ties by index.
func HighestFirst(view boards.View, cells boards.CellSet) []boards.Cell {
	return slices.SortedStableFunc(cells.All(), func(a, b boards.Cell) int { return view.Shown[b] - view.Shown[a] })
}
