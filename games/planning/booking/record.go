package booking

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/frugal/frugal/games/planning/trip"
)

// A Move is what a record does about agreeing.
type Move uint8

// The moves. Only the assistant proposes, and only the user accepts or rejects.
const (
	None Move = iota
	Propose
	Accept
	Reject
)

var moveNames = [...]string{"none", "propose", "accept", "reject"}

// String spells the move as a record does.
func (m Move) String() string { return moveNames[m] }

// A Total states the total on a proposal's scorecard. Proposals are counted from 0.
type Total struct {
	Proposal int `json:"proposal"`
	Points   int `json:"points"`
}

// String returns a form such as p2=-14.
func (t Total) String() string { return ProposalWord(t.Proposal) + "=" + strconv.Itoa(t.Points) }

// ProposalWord returns the word of the proposal with a number, such as p2.
func ProposalWord(number int) string { return "p" + strconv.Itoa(number) }

// Speech is what a record says at a price. The user states, and the assistant asks.
type Speech struct {
	// Statements are preferences, each with or without its weight.
	Statements []trip.Weighted `json:"statements,omitempty"`
	Totals     []Total         `json:"totals,omitempty"`
	Questions  []trip.Kind     `json:"questions,omitempty"`
}

// Stated counts the items that cost a statement's price.
func (s Speech) Stated() int { return len(s.Statements) + len(s.Totals) }

// Words spells each item.
func (s Speech) Words() (words []string) {
	for _, statement := range s.Statements {
		words = append(words, statement.String())
	}
	for _, total := range s.Totals {
		words = append(words, total.String())
	}
	for _, kind := range s.Questions {
		words = append(words, kind.String()+"?")
	}
	return words
}

// And returns the items of both, in memory of their own.
func (s Speech) And(more Speech) Speech {
	return Speech{slices.Concat(s.Statements, more.Statements), slices.Concat(s.Totals, more.Totals), slices.Concat(s.Questions, more.Questions)}
}

// A Record is one call's output.
type Record struct {
	// Candidate is the assistant's, and is private unless the move proposes it. The user has none.
	Candidate *trip.Itinerary `json:"candidate,omitempty"`
	Move      Move            `json:"move,omitempty"`
	// Accepted is the number of the proposal that the move accepts.
	Accepted int `json:"accepted,omitempty"`
	Speech
}

// String returns the text that [ParseRecord] reads back as the same record.
func (r Record) String() string {
	var words []string
	if r.Candidate != nil {
		words = append(words, r.Candidate.String())
	}
	if words = append(words, r.Move.String()); r.Move == Accept {
		words = append(words, ProposalWord(r.Accepted))
	}
	return strings.Join(append(words, r.Words()...), " ")
}

func (r Record) clone() Record {
	if r.Speech = r.And(Speech{}); r.Candidate != nil {
		r.Candidate = new(*r.Candidate)
	}
	return r
}

// public returns the part of a record that is said aloud.
func (r Record) public() Message {
	said := Message{Move: r.Move, Accepted: r.Accepted, Speech: r.Speech}
	if r.Move == Propose {
		said.Proposal = *r.Candidate
	}
	return said
}

// A Message is the public part of one turn. The zero value is the partner's silence.
type Message struct {
	// Own marks, in a transcript, what the observing seat itself said.
	Own  bool `json:"own,omitempty"`
	Move Move `json:"move,omitempty"`
	// Proposal is set only if the move proposes, and Accepted only if it accepts.
	Proposal trip.Itinerary `json:"proposal"`
	Accepted int            `json:"accepted,omitempty"`
	Speech
}

// String returns the move, what it is about, and then the speech.
func (m Message) String() string {
	move := m.Move.String()
	switch m.Move {
	case Propose:
		move = fmt.Sprint(move, " ", m.Proposal)
	case Accept:
		move += " " + ProposalWord(m.Accepted)
	}
	return strings.Join(append([]string{move}, m.Words()...), " ")
}

// add copies in one call's part of a turn. Only a turn's last call can move.
func (m *Message) add(part Message) {
	m.Move, m.Proposal, m.Accepted, m.Speech = part.Move, part.Proposal, part.Accepted, m.And(part.Speech)
}
