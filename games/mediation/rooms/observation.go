package rooms

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/mediation/flights"
)

// An Observation is all that a seat is sent for one call. Templates and programs depend on its names.
type Observation struct {
	View flights.View `json:"view"`
	// Transcript has what was said in the seat's rooms, as the seat heard it.
	Transcript []Message `json:"transcript"`
	// Candidates are the assistant's earlier legal ones.
	Candidates []flights.Pair `json:"candidates,omitempty"`
	// Pending is the proposal that a user must now accept or reject, or nil.
	Pending *flights.Scorecard `json:"pending"`
	// TurnsLeft counts this one.
	TurnsLeft         int         `json:"turns_left"`
	Budget            int         `json:"budget"`
	QuestionAllowance int         `json:"question_allowance"`
	Prices            game.Prices `json:"prices"`
	// Moves lists those that are open, whether or not the seat can pay.
	Moves        []Move `json:"moves"`
	FreeProposal bool   `json:"free_proposal"`
	MayState     bool   `json:"may_state"`
	MayAsk       bool   `json:"may_ask"`
	// Answer is set if this record's candidate is the one scored.
	Answer bool `json:"answer"`
}

// Truths lists what a user can state: its events, and the worth of each flight whose scorecard it was shown.
func (o Observation) Truths() []flights.Fact {
	if o.View.Diary == nil {
		return nil
	}
	facts := o.View.Diary.Facts()
	for _, m := range o.Transcript {
		if m.Scorecard != nil && !slices.Contains(facts, m.Scorecard.Fact()) {
			facts = append(facts, m.Scorecard.Fact())
		}
	}
	return facts
}

// Read returns the record in a text, and why it would be illegal now.
func (o Observation) Read(text string) (Record, error) {
	record, err := ParseRecord(text)
	if err != nil {
		return record, err
	}
	return record, o.Check(record)
}

// Check returns why a record would be illegal now, or nil.
func (o Observation) Check(r Record) error {
	assistant := o.View.Seat == flights.Assistant
	switch {
	case assistant && r.Candidate == nil:
		return errors.New("incomplete: begin with a flight for each user, as in f3 f17")
	case !assistant && r.Candidate != nil:
		return errors.New("out of order: only the assistant has a candidate")
	case !slices.Contains(o.Moves, r.Move):
		return fmt.Errorf("out of order: the move is %s, and those open now are %v", r.Move, o.Moves)
	case len(r.Statements) > 0 && !o.MayState:
		return errors.New("out of order: this seat may make no statement now")
	case len(r.Questions) > 0 && !o.MayAsk:
		return errors.New("out of order: this seat may ask no question now")
	}
	if assistant {
		if err := o.View.CheckPair(*r.Candidate); err != nil {
			return err
		}
	}
	for _, q := range r.Questions {
		if q.Index >= count(o.View.Briefs[q.User], q.Kind) {
			return fmt.Errorf("incomplete: %s names nothing that user %d has", q, q.User)
		}
	}
	truths := o.Truths()
	for _, statement := range r.Statements {
		if !slices.Contains(truths, statement) {
			return fmt.Errorf("untrue: %s is neither an event of yours nor on a scorecard that you were shown", statement)
		}
	}
	budget, _ := o.Price(r)
	return o.purse().Afford(budget)
}

// count returns how many shared events or flights a brief has.
func count(brief flights.Brief, kind flights.Kind) int {
	if kind == flights.SharedEvent {
		return len(brief.Shared)
	}
	return len(brief.Flights)
}

func (o Observation) purse() game.Purse {
	return game.Purse{Budget: o.Budget, Allowance: o.QuestionAllowance}
}

// Price returns what a record takes from the budget and from the allowance.
func (o Observation) Price(r Record) (budget, allowance int) {
	rest := len(r.Statements) * o.Prices.Statement
	if r.Move == Propose && !o.FreeProposal {
		rest += o.Prices.Proposal
	}
	return o.purse().Split(len(r.Questions)*o.Prices.Question, rest)
}

// Random draws a legal record, which ignores every value.
func (o Observation) Random(random *rand.Rand) Record {
	r, briefs := Record{Move: o.Moves[random.IntN(len(o.Moves))]}, o.View.Briefs
	if briefs != nil {
		r.Candidate = &flights.Pair{random.IntN(len(briefs[0].Flights)), random.IntN(len(briefs[1].Flights))}
		if o.Check(r) != nil {
			r.Move = None
		}
	}
	truths := o.Truths()
	for range random.IntN(3) {
		longer := r
		if briefs != nil {
			q := Question{User: random.IntN(flights.Users), Kind: []flights.Kind{flights.SharedEvent, flights.FlightWorth}[random.IntN(2)]}
			q.Index = random.IntN(max(1, count(briefs[q.User], q.Kind)))
			longer.Questions = append(slices.Clip(r.Questions), q)
		} else if len(truths) > 0 {
			longer.Statements = append(slices.Clip(r.Statements), truths[random.IntN(len(truths))])
		}
		if o.Check(longer) == nil {
			r = longer
		}
	}
	return r
}
