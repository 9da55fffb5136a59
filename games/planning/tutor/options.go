package tutor

import (
	"slices"

	"github.com/frugal/frugal/games/planning/booking"
	"github.com/frugal/frugal/games/planning/pupil"
	"github.com/frugal/frugal/games/planning/trip"
)

// options lists the tokens that may follow a draft's candidate. They depend on what the
// seat may say and can afford, and never on what it is worth. A record names an item once.
func options(d *pupil.Draft, seen *booking.Observation) (tokens []pupil.Token) {
	record := d.Record()
	switch d.Part() {
	case pupil.MoveWord:
		for _, move := range seen.Moves() {
			tokens = append(tokens, pupil.MoveToken(move.Move))
		}
		return slices.Compact(tokens)
	case pupil.AcceptedCard:
		return slices.Clone(d.Items()[len(seen.Preferences):])
	case pupil.StatedItem:
		return unnamed(d.Items(), record)
	case pupil.AskedKind:
		return unnamed(allKinds, record)
	}
	// All statements cost the same, as do all questions.
	affords := func(more booking.Speech) bool {
		price, _ := seen.Price(booking.Record{Move: record.Move, Speech: record.And(more)})
		return seen.Allowed.Afford(price) == nil
	}
	tokens = []pupil.Token{pupil.End}
	if seen.Allowed.Statements && record.Stated() < len(d.Items()) && affords(booking.Speech{Totals: make([]booking.Total, 1)}) {
		tokens = append(tokens, pupil.Say)
	}
	if seen.Allowed.Questions && len(record.Questions) < len(allKinds) && affords(booking.Speech{Questions: make([]trip.Kind, 1)}) {
		tokens = append(tokens, pupil.Ask)
	}
	return tokens
}

var allKinds = func() (tokens []pupil.Token) {
	for k := range trip.Kinds {
		tokens = append(tokens, pupil.KindToken(k))
	}
	return tokens
}()

func unnamed(items []pupil.Token, record booking.Record) []pupil.Token {
	return slices.DeleteFunc(slices.Clone(items), func(item pupil.Token) bool {
		return slices.ContainsFunc(record.Statements, func(p trip.Weighted) bool { return pupil.KindToken(p.Kind) == item }) ||
			slices.ContainsFunc(record.Totals, func(t booking.Total) bool { return pupil.CardToken(t.Proposal) == item }) ||
			slices.ContainsFunc(record.Questions, func(k trip.Kind) bool { return pupil.KindToken(k) == item })
	})
}
