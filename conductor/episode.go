package conductor

import (
	"math"
	"slices"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/game"
)

// An Ending says how an episode ended, and so which matching is scored.
type Ending string

// The endings.
const (
	// Agreed scores the accepted proposal, as it was really made.
	Agreed Ending = game.Agreed
	// NoAgreement scores the opener's first candidate.
	NoAgreement Ending = game.NoAgreement
	// Answered scores the opener's last legal candidate.
	Answered Ending = game.Answered
)

// A Call is one reply and what the game made of it.
type Call struct {
	Seat int `json:"seat"`
	Turn int `json:"turn"`
	// Text is the reply as it was written.
	Text string    `json:"text"`
	Cost game.Cost `json:"cost"`
	// Probabilities are copied from the reply. Only self-play keeps them: a stored evaluation has none.
	Probabilities []float32 `json:"chances,omitempty"`
	// Reason says why the record was illegal. If set, the fields below are zero.
	Reason string `json:"reason,omitempty"`

	// Record is the text as parsed. Under [Drip], speech prepared for a turn
	// that then accepted is never sent, and is left out.
	Record Record `json:"record"`
	// Score is the candidate's, on the true table.
	Score float64 `json:"score"`
	// Heard is the record's public part as a listening partner receives it.
	Heard Message `json:"heard"`
}

// Legal reports whether the call's record was legal.
func (c Call) Legal() bool { return c.Reason == "" }

// Said returns the public part of the call's record.
func (c Call) Said() Message { return c.Record.public() }

// An Episode is a game's whole log. With its board, it can be replayed.
type Episode struct {
	Rules  Rules  `json:"rules"`
	Opener int    `json:"opener"`
	Seed   uint64 `json:"seed"`
	Calls  []Call `json:"calls"`
	Ending Ending `json:"ending"`
	// Matching is the one scored. It is nil, and Score is 0, if the record that
	// should have held it was illegal.
	Matching *boards.Matching `json:"matching"`
	Score    float64          `json:"score"`
}

// Cost returns the sum over both seats' calls.
func (e Episode) Cost() game.Cost {
	var total game.Cost
	for i := range e.Calls {
		total = total.Add(e.Calls[i].Cost)
	}
	return total
}

// opening returns the call that ended the first turn, or nil before it.
func (e Episode) opening() *Call {
	for i := range e.Calls {
		if e.Rules.slot(i).EndsTurn {
			return &e.Calls[i]
		}
	}
	return nil
}

// A Turn is what one turn came to. It differs from a [Call] in two ways: the
// two calls of a [Drip] turn are joined, and candidates carry forward.
type Turn struct {
	Seat int
	// Legal is set if each of the turn's records was. Reason is for the last
	// that was not.
	Legal  bool
	Reason string
	// Candidate is that of the turn's last call or, if that was illegal, the
	// seat's previous one. It is nil, and Score is 0, if there is none.
	Candidate   *boards.Matching
	Score       float64
	Said, Heard Message
}

// Turns returns the turns that were played.
func (e Episode) Turns() []Turn {
	turns := make([]Turn, 0, len(e.Calls))
	latest := [2]Turn{{Seat: 0}, {Seat: 1}}
	for i := range e.Calls {
		call := &e.Calls[i]
		turn := &latest[call.Seat&1]
		if i == 0 || call.Turn != e.Calls[i-1].Turn {
			*turn = Turn{Seat: call.Seat, Legal: true, Candidate: turn.Candidate, Score: turn.Score}
		}
		if !call.Legal() {
			turn.Legal, turn.Reason = false, call.Reason
		}
		turn.Said.add(call.Said())
		turn.Heard.add(call.Heard)
		if e.Rules.slot(i).EndsTurn {
			if call.Legal() {
				turn.Candidate, turn.Score = new(call.Record.Candidate), call.Score
			}
			turns = append(turns, *turn)
		}
	}
	return turns
}

// Outcome returns what the engine needs of the episode.
func (e Episode) Outcome() game.Outcome {
	o := game.Outcome{Score: e.Score, Ending: string(e.Ending), Calls: make([]game.Call, len(e.Calls))}
	for i := range e.Calls {
		call := &e.Calls[i]
		o.Calls[i] = game.Call{
			Seat: call.Seat, Text: call.Text, Cost: call.Cost, Reason: call.Reason, Probabilities: call.Probabilities,
			Statements: len(call.Record.Statements), Questions: len(call.Record.Questions),
		}
		if !call.Legal() {
			_, err := ParseRecord(call.Text)
			o.Calls[i].WellFormed = err == nil
		}
	}
	if e.Rules.Validate() != nil {
		return o // a stored episode may hold anything
	}
	// Turns that an agreement left unplayed count as the agreed matching.
	scores := slices.Repeat([]float64{e.Score}, e.Rules.turns())
	for i, turn := range e.Turns() {
		if i < len(scores) {
			if scores[i] = turn.Score; turn.Candidate == nil {
				scores[i] = math.NaN()
			}
		}
	}
	o.Candidates = slices.Collect(slices.Chunk(scores, 2))
	return e.Rules.Charged(o)
}
