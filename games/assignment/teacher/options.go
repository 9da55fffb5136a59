package teacher

import (
	"slices"

	"github.com/frugal/frugal/agents/member/prompt"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
)

var anyMatching = boards.Matching{0, 1, 2, 3, 4, 5, 6, 7}

// options lists the tokens that may follow a draft's candidate. They depend on
// which cells the seat sees, and never on a value. A record names a cell once,
// and its questions are plain ones, since one that smuggles a fact is only a
// statement that says less.
func options(d *prompt.Draft, seen *conductor.Observation) (tokens []prompt.Token) {
	record := d.Record()
	var named boards.CellSet
	for _, s := range record.Statements {
		named = named.With(s.Cell)
	}
	for _, q := range record.Questions {
		named = named.With(q.Cell)
	}
	toState, toAsk := seen.View.Seen&^named, ^seen.View.Seen&^named

	switch d.Part() {
	case prompt.MoveWord:
		for _, move := range seen.Moves() {
			tokens = append(tokens, prompt.MoveToken(move))
		}
	case prompt.SpeechWord:
		tokens = speechOptions(record, seen, toState, toAsk)
	case prompt.StatedCell:
		tokens = cellTokens(toState)
	case prompt.AskedCell:
		tokens = cellTokens(toAsk)
	}
	return tokens
}

// speechOptions tries one statement and one question, since all of a kind cost the same.
func speechOptions(record conductor.Record, seen *conductor.Observation, toState, toAsk boards.CellSet) []prompt.Token {
	record.Candidate = anyMatching // a faulty one is another loss's matter
	tokens := []prompt.Token{prompt.End}
	if c, ok := first(toState); ok {
		longer := record
		longer.Statements = append(slices.Clip(record.Statements), conductor.Statement{Cell: c, Shown: seen.View.Shown[c]})
		if seen.Check(longer) == nil {
			tokens = append(tokens, prompt.Say)
		}
	}
	if c, ok := first(toAsk); ok {
		longer := record
		longer.Questions = append(slices.Clip(record.Questions), conductor.Question{Cell: c})
		if seen.Check(longer) == nil {
			tokens = append(tokens, prompt.Ask)
		}
	}
	return tokens
}

func first(cells boards.CellSet) (boards.Cell, bool) {
	for c := range cells.All() {
		return c, true
	}
	return 0, false
}

func cellTokens(cells boards.CellSet) []prompt.Token {
	tokens := make([]prompt.Token, 0, cells.Len())
	for c := range cells.All() {
		tokens = append(tokens, prompt.CellToken(c))
	}
	return tokens
}
