package assignment

import (
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
)

// A situation is an observation as a template and a program get it. Its field
// names are listed in the manual, and users' files depend on them.
type situation struct {
	View       []cell    `json:"view"`
	Records    []string  `json:"records"`
	Transcript []message `json:"transcript"`
	Pending    *string   `json:"pending"`

	Turn              int              `json:"turn"`
	TurnsLeft         int              `json:"turns_left"`
	Budget            int              `json:"budget"`
	QuestionAllowance int              `json:"question_allowance"`
	Prices            conductor.Prices `json:"prices"`
	FreeProposal      bool             `json:"free_proposal"`

	Moves    []string `json:"moves"` // legal in a record with no speech
	MayState bool     `json:"may_state"`
	MayAsk   bool     `json:"may_ask"`
	Answer   bool     `json:"answer"`
}

// A cell is one that is seen, stated or asked about.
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
		Records:    each(seen.Records, conductor.Record.String),
		Transcript: each(seen.Transcript, messageOf),
		Turn:       allowed.Turn, TurnsLeft: allowed.TurnsLeft,
		Budget: allowed.Budget, QuestionAllowance: allowed.QuestionAllowance,
		Prices: allowed.Prices, FreeProposal: allowed.FreeProposal,
		Moves:    each(seen.Moves(), conductor.Move.String),
		MayState: allowed.Statements, MayAsk: allowed.Questions, Answer: allowed.Answer,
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
	m := message{heard.Own, heard.Move.String(), nil, each(heard.Statements, stated), each(heard.Questions, asked), heard.String()}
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

// each never returns nil, so a program always finds a list.
func each[A, B any](items []A, convert func(A) B) []B {
	converted := make([]B, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
