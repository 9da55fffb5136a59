package dialop

import (
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/freetext"
)

// absent stands for a number or a paper that the seat does not have.
const absent = -1

// Where each range of actions starts.
const (
	firstState = boards.Size
	firstMove  = firstState + boards.Cells
)

var (
	// sent lists the moves that are actions. A proposal is made by its last paper.
	sent   = []freetext.Move{freetext.Message, freetext.Accept, freetext.Reject}
	square = []int{boards.Size, boards.Size}
	arrays = game.Arrays{
		Observation: []game.Field{
			{Name: "view", Shape: square, Low: absent, High: 999},
			{Name: "heard", Shape: square, Low: absent, High: 999},
			{Name: "said", Shape: square, High: 1},
			{Name: "candidate", Shape: square[:1], Low: absent, High: boards.Size - 1},
			{Name: "pending", Shape: square[:1], Low: absent, High: boards.Size - 1},
			{Name: "turns_left", High: Turns},
		},
		Actions: []game.Field{{Name: "paper", Shape: square[:1]}, {Name: "state", Shape: square}, {Name: "move", Shape: []int{len(sent)}}},
	}
)

// Arrays narrow free text to the one kind of sentence that scripted players speak.
func (rulebook) Arrays() game.Arrays { return arrays }

func (rulebook) Composer(observation []int16, mask []bool) game.Composer[Observation] {
	return &composer{parts: game.Cut(observation, arrays.Observation), mask: mask}
}

type composer struct {
	parts game.Parts
	mask  []bool

	view       boards.View
	proposal   []uint8
	statements []conductor.Statement
}

func (c *composer) Begin(seen Observation) error {
	c.view, c.proposal, c.statements = seen.View, nil, nil
	c.parts.Blank()
	c.parts["turns_left"].Numbers[0] = int16(seen.TurnsLeft)
	for _, message := range asConducted(seen).Transcript {
		for _, s := range message.Statements {
			if message.Own {
				c.parts["said"].Numbers[s.Cell] = 1
			} else {
				c.parts["heard"].Numbers[s.Cell] = int16(s.Shown)
			}
		}
	}
	for cell := range seen.View.Seen.All() {
		c.parts["view"].Numbers[cell], c.mask[firstState+cell] = int16(seen.View.Shown[cell]), seen.Check(Action{Move: freetext.Message}) == nil
	}
	for i := range boards.Size {
		if c.mask[i] = seen.Check(Action{Move: freetext.Propose}) == nil; seen.Pending != nil {
			c.parts["pending"].Numbers[i] = int16(seen.Pending[i])
		}
	}
	for i, move := range sent {
		c.mask[firstMove+i] = seen.Check(Action{Move: move}) == nil
	}
	return nil
}

func (c *composer) Extend(action int) (text string, done bool) {
	switch c.mask[action] = false; {
	case action < firstState:
		clear(c.mask[firstState:])
		c.parts["candidate"].Numbers[len(c.proposal)] = int16(action)
		if c.proposal = append(c.proposal, uint8(action)); len(c.proposal) == boards.Size {
			return Action{Move: freetext.Propose, Proposal: (*boards.Matching)(c.proposal)}.String(), true
		}
	case action < firstMove:
		clear(c.mask[:firstState])
		cell := boards.Cell(action - firstState)
		c.statements, c.parts["said"].Numbers[cell] = append(c.statements, conductor.Statement{Cell: cell, Shown: c.view.Shown[cell]}), 1
	case sent[action-firstMove] == freetext.Message:
		return telling(c.statements).String(), true
	default:
		return Action{Move: sent[action-firstMove]}.String(), true
	}
	return "", false
}
