package game

import (
	"math"
	"slices"
)

// An Outcome is all that statistics, replay and reports need of an episode.
type Outcome struct {
	// Score is the team's score, from 0 to 1.
	Score float64
	// Ending is empty until the episode is over.
	Ending string
	// Calls has every reply in order, so that applying them again gives the episode.
	Calls []Call
	// Candidates is for a game whose seats hold a private best answer. It has that answer's
	// score at each turn that the rules allow, by round, or NaN where the seat has had no legal one.
	Candidates [][]float64
	// Measures are any further figures. Each gets a mean, and claims may compare it. Every
	// episode has the same keys, even before its first call. NaN stands for one that does not apply.
	Measures map[Measure]float64
}

// The usual endings. The first two count towards an arm's rate of agreement.
const (
	Agreed      = "agreed"
	NoAgreement = "no agreement"
	Answered    = "answered"
)

// Failed stands for the ending of an episode that an outage cut short.
const Failed = "failed"

// A Measure names a number that each episode has.
type Measure string

// The measures that need no place in [Outcome.Measures], all in units of score.
const (
	Score   Measure = "score"
	Opening Measure = "opening"
	Gain    Measure = "gain"
)

// Reward is the score less the cost of the bytes paid. Only an outcome that is [Levers.Charged] lists it.
const Reward Measure = "reward"

// A Call is one reply, and what the game made of it. A simple game can store these as its episode's log.
type Call struct {
	Seat int    `json:"seat"`
	Text string `json:"text"`
	Cost Cost   `json:"cost"`
	// Reason says why the reply was illegal, or is empty.
	Reason string `json:"reason,omitempty"`
	// WellFormed is set if an illegal reply did at least parse.
	WellFormed bool `json:"well_formed,omitempty"`
	// CleanedUp is for a game that reads free text itself. It says whether the text had to be cleaned up first.
	CleanedUp *bool `json:"cleaned_up,omitempty"`
	// Statements and Questions count the items of speech.
	Statements int `json:"statements,omitempty"`
	Questions  int `json:"questions,omitempty"`
	// Probabilities and Confidence are copied from the [Reply], if the episode keeps them.
	Probabilities []float32 `json:"probabilities,omitempty"`
	Confidence    float32   `json:"confidence,omitempty"`
}

// Logged returns the [Call] for a seat's reply. The game then adds any reason for refusing it, and the bytes paid.
func (r Reply) Logged(seat int) Call {
	r.Cost.Calls, r.Cost.Bytes = max(1, r.Cost.Calls), 0
	return Call{Seat: seat, Text: r.Text, Cost: r.Cost}
}

const cutShort = "cut short: a limit on tokens ended the reply"

// Refused returns the reason to log for an illegal reply: the game's own, unless the reply was cut short.
func (r Reply) Refused(fault error) string {
	if r.Cut {
		return cutShort
	}
	return fault.Error()
}

// Reply returns what was applied to make the call.
func (c Call) Reply() Reply {
	return Reply{Text: c.Text, Cut: c.Reason == cutShort, Cost: c.Cost, Probabilities: c.Probabilities, Confidence: c.Confidence}
}

// Cost returns the sum over all calls.
func (o Outcome) Cost() (total Cost) {
	for i := range o.Calls {
		total = total.Add(o.Calls[i].Cost)
	}
	return total
}

// Reward returns what self-play learns from, which is the score unless bytes have a cost.
func (o Outcome) Reward() float64 {
	if reward, charged := o.Measures[Reward]; charged {
		return reward
	}
	return o.Score
}

// Opening returns the score of the first legal candidate, or 0 if there is none.
func (o Outcome) Opening() float64 {
	for _, score := range slices.Concat(o.Candidates...) {
		if !math.IsNaN(score) {
			return score
		}
	}
	return 0
}

// Rounds returns the candidates' mean score in each round. A seat
// with no legal candidate is left out, and a round without any counts as the opening.
func (o Outcome) Rounds() (rounds []float64) {
	for _, turns := range o.Candidates {
		var sum, count float64
		for _, score := range turns {
			if !math.IsNaN(score) {
				sum, count = sum+score, count+1
			}
		}
		if count == 0 {
			sum, count = o.Opening(), 1
		}
		rounds = append(rounds, sum/count)
	}
	return rounds
}

// An Entry is one stored episode, with what the engine knows beside it.
type Entry[E any] struct {
	Arm string `json:"arm,omitempty"`
	// Board is an index into the evaluation's boards.
	Board   int `json:"board"`
	Episode E   `json:"episode"`
	// Failure says what outage kept a player from going on. The episode then has no ending.
	Failure string `json:"failure,omitempty"`
	// Written holds, by the index of each call to an outside player, its text before clean-up.
	Written map[int]string `json:"written,omitempty"`
	// Faults holds, by the index of each call that a player lost by its own doing, the cause.
	Faults map[int]string `json:"faults,omitempty"`
}

// Failed reports whether an outage cut the episode short.
func (e Entry[E]) Failed() bool { return e.Failure != "" }

// With returns a copy of an entry whose episode is of another type.
func With[E, F any](e Entry[E], episode F) Entry[F] {
	return Entry[F]{e.Arm, e.Board, episode, e.Failure, e.Written, e.Faults}
}
