package rooms

import (
	"math"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/mediation/flights"
)

// A Call is one reply, and what the Conductor made of it.
type Call struct {
	game.Call `json:"call"`
	Turn      int `json:"turn"`
	// Deaf is set if the call had heard nothing from the other side, and Standing if its candidate is the turn's.
	Deaf     bool `json:"deaf,omitempty"`
	Standing bool `json:"standing,omitempty"`
	// Record is zero if the reply was illegal. Score is that of its candidate.
	Record Record  `json:"record"`
	Score  float64 `json:"score"`
	// Heard is the record as it reached each of the seat's rooms.
	Heard []Message `json:"heard"`
}

// An Episode is a game's whole log. Its ending is empty until the game is over.
type Episode struct {
	Rules          Rules  `json:"rules"`
	Calls          []Call `json:"calls"`
	Ending         string `json:"ending"`
	flights.Result `json:"result"`
}

// Outcome returns the episode as statistics read it.
func (e Episode) Outcome() game.Outcome {
	o := game.Outcome{Score: e.Score, Ending: e.Ending, Candidates: e.candidates(), Measures: e.Measures()}
	for _, call := range e.Calls {
		o.Calls = append(o.Calls, call.Call)
	}
	return e.Rules.Charged(o)
}

// candidates returns the score of the assistant's candidate on each of its turns, by round of two turns.
// After an illegal record the previous one stands, and so does an agreed pair.
func (e Episode) candidates() [][]float64 {
	rounds := make([][]float64, (e.Rules.turns()+1)/2)
	standing, calls := math.NaN(), e.Calls
	for turn := range e.Rules.turns() {
		for ; len(calls) > 0 && calls[0].Turn == turn; calls = calls[1:] {
			if calls[0].Standing {
				standing = calls[0].Score
			}
		}
		if turn%2 == 0 || e.Rules.Schedule == game.Solo {
			rounds[turn/2] = append(rounds[turn/2], standing)
		}
	}
	return rounds
}
