package assignment

import (
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/game"
)

// A situation is an observation as a template and a program get it. Its field
// names are listed in the manual, and users' files depend on them.
type situation struct {
	View       []cell    `json:"view"`
	Records    []string  `json:"records"`
	Transcript []message `json:"transcript"`
	Pending    *string   `json:"pending"`
	game.Terms
}

// A cell is a reviewer on a paper, as it is seen, stated or asked about.
type cell struct {
	Reviewer int    `json:"reviewer"`
	Paper    int    `json:"paper"`
	Shown    *int   `json:"shown"` // nil in a plain question
	Text     string `json:"text"`  // as a record spells it
}

type message struct {
	Own        bool    `json:"own"`
	Move       string  `json:"move"`
	Proposal   *string `json:"proposal"`
	Statements []cell  `json:"statements"`
	Questions  []cell  `json:"questions"`
	Text       string  `json:"text"`
}

// Situation returns what a template and a program get of an observation.
func (Rulebook) Situation(seen conductor.Observation) any {
	allowed := seen.Allowed
	s := situation{
		View:       []cell{},
		Records:    game.Each(seen.Records, conductor.Record.String),
		Transcript: game.Each(seen.Transcript, messageOf),
		Terms: game.Terms{
			Turn: allowed.Turn, TurnsLeft: allowed.TurnsLeft,
			Budget: allowed.Budget, QuestionAllowance: allowed.QuestionAllowance,
			Prices: allowed.Prices, FreeProposal: allowed.FreeProposal,
			Moves:    game.Each(seen.Moves(), conductor.Move.String),
			MayState: allowed.Statements, MayAsk: allowed.Questions, Answer: allowed.Answer,
		},
	}
	for c := range seen.View.Seen.All() {
		s.View = append(s.View, stated(conductor.Statement{Cell: c, Shown: seen.View.Shown[c]}))
	}
	if seen.Pending != nil {
		s.Pending = new(seen.Pending.String())
	}
	return s
}

// Row returns the seen cells of one reviewer.
func (s situation) Row(reviewer int) []cell {
	row := make([]cell, 0, boards.Size)
	for _, c := range s.View {
		if c.Reviewer == reviewer {
			row = append(row, c)
		}
	}
	return row
}

func messageOf(heard conductor.Message) message {
	m := message{heard.Own, heard.Move.String(), nil, game.Each(heard.Statements, stated), game.Each(heard.Questions, asked), heard.String()}
	if heard.Move.Proposes() {
		m.Proposal = new(heard.Proposal.String())
	}
	return m
}

func stated(s conductor.Statement) cell {
	return cell{s.Cell.Reviewer(), s.Cell.Paper(), &s.Shown, s.String()}
}

func asked(q conductor.Question) cell {
	c := cell{q.Cell.Reviewer(), q.Cell.Paper(), nil, q.String()}
	if q.Numbered {
		c.Shown = &q.Shown
	}
	return c
}
