package conductor

import (
	"math/rand/v2"
	"slices"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/random"
)

// A channel turns what one seat says into what the other hears. It is the same
// in both directions.
type channel struct {
	corrupt, withholdQuestions bool
	reviewers, papers          [boards.Size]uint8 // the index heard for each index that is garbled
}

func newChannel(rules Rules, seed uint64) channel {
	unchanged := [boards.Size]uint8{0, 1, 2, 3, 4, 5, 6, 7}
	c := channel{rules.Corrupt, rules.WithholdQuestions, unchanged, unchanged}
	if rules.Corrupt || rules.Garble > 0 {
		stream := random.Stream(seed, "corrupt")
		shuffleIntoCycle(&c.reviewers, stream)
		shuffleIntoCycle(&c.papers, stream)
	}
	return c
}

// shuffleIntoCycle is Sattolo's shuffle. Under one cycle of eight no cell is
// heard as itself, and no answer comes back to the cell that was asked about.
func shuffleIntoCycle(order *[boards.Size]uint8, stream *rand.Rand) {
	for i := boards.Size - 1; i > 0; i-- {
		j := stream.IntN(i)
		order[i], order[j] = order[j], order[i]
	}
}

func (c channel) cell(said boards.Cell) boards.Cell {
	return boards.CellAt(int(c.reviewers[said.Reviewer()]), int(c.papers[said.Paper()]))
}

func (c channel) statement(said Statement) Statement { return Statement{c.cell(said.Cell), said.Shown} }

func (c channel) question(said Question) Question {
	said.Cell = c.cell(said.Cell)
	return said
}

func (c channel) carry(said Message, noise game.Noise) Message {
	noise = noise.Corrupting(c.corrupt)
	heard := Message{Move: said.Move, Proposal: said.Proposal}
	if noise.Garbles() && said.Move.Proposes() {
		for reviewer, paper := range said.Proposal {
			heard.Proposal[c.reviewers[reviewer]] = c.papers[paper]
		}
	}
	heard.Statements = game.Carry(noise, said.Statements, c.statement)
	if !c.withholdQuestions {
		heard.Questions = game.Carry(noise, said.Questions, c.question)
	}
	return heard
}

// pooled returns a whole view as its partner hears it, which no noise touches. It is in the
// order of the cells heard, since any other order would give a corrupt channel away.
func (c channel) pooled(view boards.View) Message {
	var said Message
	for cell := range view.Seen.All() {
		said.Statements = append(said.Statements, Statement{cell, view.Shown[cell]})
	}
	heard := c.carry(said, game.Noise{})
	slices.SortFunc(heard.Statements, func(a, b Statement) int { return int(a.Cell) - int(b.Cell) })
	return heard
}
