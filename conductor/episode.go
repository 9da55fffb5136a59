package conductor

import "github.com/frugal/frugal/boards"

// Cost is work counted as if nothing were cached. It is never timed.
type Cost struct {
	// Calls is at least 1 for each reply.
	Calls         int `json:"calls"`
	TokensRead    int `json:"tokens_read"`
	TokensWritten int `json:"tokens_written"`
	// Bytes is what the budget and the question allowance paid. The game counts
	// it, whatever a reply says.
	Bytes        int   `json:"bytes"`
	MultiplyAdds int64 `json:"multiply_adds"`
}

// Add returns the sum of two costs.
func (c Cost) Add(other Cost) Cost {
	c.Calls += other.Calls
	c.TokensRead += other.TokensRead
	c.TokensWritten += other.TokensWritten
	c.Bytes += other.Bytes
	c.MultiplyAdds += other.MultiplyAdds
	return c
}

// An Ending says how an episode ended, and so which matching is scored.
type Ending string

// The endings.
const (
	// Agreed scores the accepted proposal, as it was really made.
	Agreed Ending = "agreed"
	// NoAgreement scores the opener's first candidate.
	NoAgreement Ending = "no agreement"
	// Answered scores the opener's last legal candidate.
	Answered Ending = "answered"
)

// A Call is one reply and what the game made of it.
type Call struct {
	Seat int `json:"seat"`
	Turn int `json:"turn"`
	// Text is the reply as it was written.
	Text string `json:"text"`
	Cost Cost   `json:"cost"`
	// Chances are the reply's. Only self-play keeps them: a stored evaluation has none.
	Chances []float32 `json:"chances,omitempty"`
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
func (e Episode) Cost() Cost {
	var total Cost
	for i := range e.Calls {
		total = total.Add(e.Calls[i].Cost)
	}
	return total
}

// opening returns the call that ended the first turn, or nil before it.
func (e Episode) opening() *Call {
	for i := range e.Calls {
		if e.Rules.slot(i).endsTurn {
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
		turn := &latest[call.Seat]
		if i == 0 || call.Turn != e.Calls[i-1].Turn {
			*turn = Turn{Seat: call.Seat, Legal: true, Candidate: turn.Candidate, Score: turn.Score}
		}
		if !call.Legal() {
			turn.Legal, turn.Reason = false, call.Reason
		}
		turn.Said.add(call.Said())
		turn.Heard.add(call.Heard)
		if e.Rules.slot(i).endsTurn {
			if call.Legal() {
				turn.Candidate, turn.Score = new(call.Record.Candidate), call.Score
			}
			turns = append(turns, *turn)
		}
	}
	return turns
}

// Opening returns the score of the first legal candidate, or 0 if there is none.
func (e Episode) Opening() float64 {
	for i := range e.Calls {
		if call := &e.Calls[i]; call.Legal() && e.Rules.slot(i).endsTurn {
			return call.Score
		}
	}
	return 0
}

// Rounds returns the mean score of the raw candidates in each round of a
// finished episode. A round is two turns, or an odd last one. Turns that an
// agreement left unplayed count as the agreed matching. A seat that has had no
// legal candidate is left out, and a round without any counts as the opening.
func (e Episode) Rounds() []float64 {
	played, last := e.Turns(), e.Rules.turns()-1
	rounds := make([]float64, last/2+1)
	for round := range rounds {
		var sum, candidates float64
		for turn := 2 * round; turn <= min(2*round+1, last); turn++ {
			if turn >= len(played) {
				sum, candidates = sum+e.Score, candidates+1
			} else if played[turn].Candidate != nil {
				sum, candidates = sum+played[turn].Score, candidates+1
			}
		}
		if rounds[round] = sum / candidates; candidates == 0 {
			rounds[round] = e.Opening()
		}
	}
	return rounds
}

// Gain returns the last round's score less the opening's.
func (e Episode) Gain() float64 {
	rounds := e.Rounds()
	return rounds[len(rounds)-1] - e.Opening()
}
