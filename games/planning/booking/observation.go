package booking

import (
	"slices"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/planning/trip"
)

// An Observation is all that a seat is sent for one call.
type Observation struct {
	Seat int
	// Sites are the assistant's view, and nil for the user.
	Sites []trip.Site
	// Preferences are the user's view, and Scorecards those of the proposals so far. Both are nil for the assistant.
	Preferences []trip.Preference
	Scorecards  []trip.Scorecard
	// Records are the seat's own earlier legal records, oldest first. Under
	// [game.Drip], each of a turn's two calls sees only records of its own kind.
	Records []Record
	// Transcript has a message for each earlier turn, as this seat heard it. Pooled rules put the user's
	// view first, as one more message. The second call of a [game.Drip] turn finds the first call's speech at the end.
	Transcript []Message
	// Pending is set if the last turn made a proposal, so that this call must accept one or reject.
	Pending bool
	Allowed Allowed
}

// Allowed is what the rules still allow a call.
type Allowed struct {
	// Turn counts both seats' turns from 0. TurnsLeft includes this one.
	Turn, TurnsLeft int
	// Purse is the bytes that the seat has left.
	game.Purse
	Prices game.Prices
	// FreeProposal is set if a proposal made now would cost nothing.
	FreeProposal bool
	// These say which kinds of output exist for this call, affordable or not. Without Moves, the only move is [None].
	Statements, Questions, Moves bool
	// Answer is set if the candidate is itself what will be scored.
	Answer bool
}

// Told returns the preferences that the user has stated, as this seat heard or said them: one
// for each kind, in the order of their first mention, with any weight that was given.
func (o *Observation) Told() (told []trip.Weighted) {
	for i := range o.Transcript {
		for _, statement := range o.Transcript[i].Statements {
			if at := slices.IndexFunc(told, func(p trip.Weighted) bool { return p.Kind == statement.Kind }); at < 0 {
				told = append(told, statement)
			} else if statement.Weight != 0 {
				told[at] = statement
			}
		}
	}
	return told
}

// Asked returns the kinds that the assistant has asked about.
func (o *Observation) Asked() (kinds trip.Set) {
	for i := range o.Transcript {
		for _, kind := range o.Transcript[i].Questions {
			kinds |= trip.SetOf(int(kind))
		}
	}
	return kinds
}

// Proposals returns those made so far, in order, as this seat heard or said them.
func (o *Observation) Proposals() (proposals []trip.Itinerary) {
	for i := range o.Transcript {
		if o.Transcript[i].Move == Propose {
			proposals = append(proposals, o.Transcript[i].Proposal)
		}
	}
	return proposals
}

// Weighed returns the user's preferences, each with its weight if the scorecards give it.
func (o *Observation) Weighed() []trip.Weighted { return trip.Weigh(o.Preferences, o.Scorecards) }
