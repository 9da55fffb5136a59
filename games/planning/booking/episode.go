package booking

import (
	"math"
	"slices"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/planning/trip"
)

// A Call is one reply and what the game made of it. If it was illegal, all that follows Turn is zero.
type Call struct {
	game.Call
	Turn   int    `json:"turn"`
	Record Record `json:"record"`
	// Points is the true total of the record's candidate.
	Points int `json:"points"`
	// Heard is the record's public part as a listening partner receives it.
	Heard Message `json:"heard"`
}

// Legal reports whether the call's record was legal.
func (c Call) Legal() bool { return c.Reason == "" }

// Said returns the public part of the call's record.
func (c Call) Said() Message { return c.Record.public() }

// An Episode is the whole log. With its match, it can be replayed.
type Episode struct {
	Rules Rules  `json:"rules"`
	Calls []Call `json:"calls"`
	Result
}

// Norm returns the score of a call's candidate, from 0 to 1.
func (e Episode) Norm(c *Call) float64 { return e.Scale.Norm(float64(c.Points)) }

// opening returns the candidate that ended the first turn, before which the assistant had heard nothing. It is nil if that record was illegal.
func (e Episode) opening() *trip.Itinerary {
	for i := range e.Calls {
		if e.Rules.slot(i).EndsTurn {
			return e.Calls[i].Record.Candidate
		}
	}
	return nil
}

// Outcome returns what the engine needs of the episode.
func (e Episode) Outcome() game.Outcome {
	o := game.Outcome{Score: e.Score, Ending: e.Ending, Calls: make([]game.Call, len(e.Calls)), Measures: e.Measures()}
	for i := range e.Calls {
		o.Calls[i] = e.Calls[i].Call
	}
	if e.Rules.Validate() == nil { // a stored episode may hold anything
		o.Candidates = slices.Collect(slices.Chunk(e.candidates(), 2))
	}
	return e.Rules.Charged(o)
}

// candidates returns the norm of the assistant's candidate at each of its turns, and NaN at the user's. From the round of
// an acceptance on it is that of the accepted proposal, which may be better than the last that was tried.
func (e Episode) candidates() []float64 {
	norms := slices.Repeat([]float64{e.Score}, e.Rules.turns())
	latest := math.NaN()
	for i := range e.Calls {
		call, slot := &e.Calls[i], e.Rules.slot(i)
		switch {
		case !slot.EndsTurn || slot.Turn >= len(norms):
		case call.Record.Move == Accept:
			norms[max(slot.Turn-1, 0)] = e.Score
		case call.Seat == User:
			norms[slot.Turn] = math.NaN()
		default:
			if call.Legal() {
				latest = e.Norm(call)
			}
			norms[slot.Turn] = latest
		}
	}
	return norms
}
