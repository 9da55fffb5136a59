package assignment

import (
	"math/bits"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/game"
)

const (
	// absent stands for a number or a paper that the seat does not have.
	absent = -1
	// mostCounted caps turns and bytes, so that an unlimited budget fits.
	mostCounted = 255
	moves       = int(conductor.RejectAndPropose) + 1
)

// The bits of the field "said".
const (
	hasStated = 1 << iota
	hasAsked
)

// Where each range of actions starts.
const (
	firstState = boards.Size
	firstAsk   = firstState + boards.Cells
	firstMove  = firstAsk + boards.Cells
)

var (
	square = []int{boards.Size, boards.Size}
	arrays = game.Arrays{
		Observation: []game.Field{
			{Name: "view", Shape: square, Low: absent, High: 999},
			{Name: "heard", Shape: square, Low: absent, High: 999},
			{Name: "said", Shape: square, High: hasStated | hasAsked},
			{Name: "asked", Shape: square, High: 1},
			{Name: "candidate", Shape: square[:1], Low: absent, High: boards.Size - 1},
			{Name: "previous", Shape: square[:1], Low: absent, High: boards.Size - 1},
			{Name: "pending", Shape: square[:1], Low: absent, High: boards.Size - 1},
			{Name: "turn", High: mostCounted},
			{Name: "turns_left", High: mostCounted},
			{Name: "budget", High: mostCounted},
			{Name: "question_allowance", High: mostCounted},
			{Name: "free_proposal", High: 1},
			{Name: "answer", High: 1},
		},
		Actions: []game.Field{
			{Name: "paper", Shape: square[:1]}, {Name: "state", Shape: square}, {Name: "ask", Shape: square}, {Name: "move", Shape: []int{moves}},
		},
	}
)

// Arrays describes a record as a paper for each reviewer in turn, then any statements and questions, and last the move.
func (Rulebook) Arrays() game.Arrays { return arrays }

// Composer returns a composer whose masks come from [conductor.Observation.Check].
func (Rulebook) Composer(observation []int16, mask []bool) game.Composer[conductor.Observation] {
	parts := game.Cut(observation, arrays.Observation)
	return &composer{
		mask: mask, view: parts["view"].Numbers, heard: parts["heard"].Numbers, said: parts["said"].Numbers, asked: parts["asked"].Numbers,
		candidate: parts["candidate"].Numbers, previous: parts["previous"].Numbers, pending: parts["pending"].Numbers,
		counts: (*counts)(observation[len(observation)-len(counts{}):]),
	}
}

// counts are the fields of one number each, which come last.
type counts [6]int16

type composer struct {
	mask                         []bool
	view, heard, said, asked     []int16
	candidate, previous, pending []int16
	counts                       *counts

	seen   conductor.Observation
	record conductor.Record
	placed int
	// stated and inquired are this record's cells, which it does not repeat.
	stated, inquired boards.CellSet
}

func (c *composer) Begin(seen conductor.Observation) error {
	c.seen, c.placed, c.stated, c.inquired = seen, 0, 0, 0
	c.record = conductor.Record{Statements: c.record.Statements[:0], Questions: c.record.Questions[:0]}
	for _, part := range [...][]int16{c.view, c.heard, c.candidate, c.previous, c.pending} {
		for i := range part {
			part[i] = absent
		}
	}
	for cell := range seen.View.Seen.All() {
		c.view[cell] = int16(seen.View.Shown[cell])
	}
	for i := range seen.Transcript {
		c.note(&seen.Transcript[i])
	}
	for reviewer := range boards.Size {
		if c.mask[reviewer] = true; seen.Pending != nil {
			c.pending[reviewer] = int16(seen.Pending[reviewer])
		}
		if len(seen.Records) > 0 {
			c.previous[reviewer] = int16(seen.Records[len(seen.Records)-1].Candidate[reviewer])
		}
	}
	c.count(0, 0)
	return nil
}

func (c *composer) note(message *conductor.Message) {
	for _, s := range message.Statements {
		if message.Own {
			c.said[s.Cell] |= hasStated
		} else {
			c.heard[s.Cell] = int16(s.Shown)
		}
	}
	for _, q := range message.Questions {
		if message.Own {
			c.said[q.Cell] |= hasAsked
		} else if c.asked[q.Cell] = 1; q.Numbered {
			c.heard[q.Cell] = int16(q.Shown)
		}
	}
}

// count shows what would be left after paying so many bytes.
func (c *composer) count(budget, allowance int) {
	allowed := &c.seen.Allowed
	for i, number := range [...]int{allowed.Turn, allowed.TurnsLeft, allowed.Budget - budget, allowed.QuestionAllowance - allowance} {
		c.counts[i] = int16(min(number, mostCounted))
	}
	for i, set := range [...]bool{allowed.FreeProposal, allowed.Answer} {
		if set {
			c.counts[4+i] = 1
		}
	}
}

func (c *composer) Extend(action int) (text string, done bool) {
	switch {
	case action < firstState:
		c.record.Candidate[c.placed], c.candidate[c.placed], c.mask[action] = uint8(action), int16(action), false
		if c.placed++; c.placed < boards.Size {
			return "", false
		}
	case action < firstAsk:
		cell := boards.Cell(action - firstState)
		c.record, c.stated = c.stating(cell), c.stated.With(cell)
		c.said[cell] |= hasStated
	case action < firstMove:
		cell := boards.Cell(action - firstAsk)
		c.record, c.inquired = c.asking(cell), c.inquired.With(cell)
		c.said[cell] |= hasAsked
	default:
		c.record.Move = conductor.Move(action - firstMove)
		return c.record.String(), true
	}
	c.offer()
	return "", false
}

func (c *composer) stating(cell boards.Cell) conductor.Record {
	longer := c.record
	longer.Statements = append(longer.Statements, conductor.Statement{Cell: cell, Shown: c.seen.View.Shown[cell]})
	return longer
}

func (c *composer) asking(cell boards.Cell) conductor.Record {
	longer := c.record
	longer.Questions = append(longer.Questions, conductor.Question{Cell: cell})
	return longer
}

// offer masks what may follow a whole candidate. Until its move is chosen, the record has one that is free.
func (c *composer) offer() {
	clear(c.mask)
	probe := c.record
	for probe.Move = range conductor.Move(moves) {
		c.mask[firstMove+int(probe.Move)] = c.seen.Check(probe) == nil
	}
	if c.seen.Pending != nil {
		c.record.Move = conductor.Reject
	}
	own := c.seen.View.Seen
	c.offerCells(firstState, own&^c.stated, c.stating)
	c.offerCells(firstAsk, own&^c.inquired, c.asking)
	c.offerCells(firstAsk, ^own&^c.inquired, c.asking)
	c.count(c.seen.Price(c.record))
}

// offerCells tries one of some cells that the rules treat alike.
func (c *composer) offerCells(first int, cells boards.CellSet, with func(boards.Cell) conductor.Record) {
	if cells != 0 && c.seen.Check(with(boards.Cell(bits.TrailingZeros64(uint64(cells))))) == nil {
		for cell := range cells.All() {
			c.mask[first+int(cell)] = true
		}
	}
}
