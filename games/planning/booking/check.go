package booking

import (
	"errors"
	"fmt"
	"slices"

	"github.com/frugal/frugal/games/planning/trip"
)

var (
	errNoCandidate  = errors.New("incomplete: the assistant's record begins with a candidate, such as s3 s17 s20")
	errHasCandidate = errors.New("out of order: the user writes no candidate")
	errNoStatements = errors.New("out of order: this call allows no statements")
	errNoQuestions  = errors.New("out of order: this call allows no questions")
	errNoMoves      = errors.New("out of order: this call allows no move but none")
	errNotProposer  = errors.New("out of order: only the assistant proposes")
	errNotResponder = errors.New("out of order: only the user accepts or rejects")
	errPending      = errors.New("out of order: a proposal is pending; reject it, or accept it or an earlier one")
	errNotPending   = errors.New("out of order: no proposal is pending, so there is nothing to reject")
	errNotProposed  = errors.New("out of order: no proposal has that number; they are counted from p0")
	errAcceptSpeaks = errors.New("out of order: an acceptance carries no statements")
)

// Check returns why a record would be illegal for this call, or nil. It is the check that the game
// applies. A reason begins with its kind: malformed, incomplete, out of order, untrue or over budget.
func (o *Observation) Check(r Record) error {
	if err := o.checkCandidate(r.Candidate); err != nil {
		return err
	}
	if err := o.checkOrder(r); err != nil {
		return err
	}
	if err := o.checkTruth(r.Speech); err != nil {
		return err
	}
	price, _ := o.Price(r)
	return o.Allowed.Afford(price)
}

// Price returns the bytes that a record would take from the budget and from the question allowance.
func (o *Observation) Price(r Record) (budget, allowance int) {
	prices := o.Allowed.Prices
	rest := r.Stated() * prices.Statement
	if r.Move == Propose && !o.Allowed.FreeProposal {
		rest += prices.Proposal
	}
	return o.Allowed.Split(len(r.Questions)*prices.Question, rest)
}

func (o *Observation) checkCandidate(candidate *trip.Itinerary) error {
	switch {
	case o.Seat == User && candidate != nil:
		return errHasCandidate
	case o.Seat == User:
		return nil
	case candidate == nil || !candidate.Full():
		return errNoCandidate
	}
	return candidate.Check(len(o.Sites))
}

func (o *Observation) checkOrder(r Record) error {
	switch {
	case r.Stated() > 0 && !o.Allowed.Statements:
		return errNoStatements
	case len(r.Questions) > 0 && !o.Allowed.Questions:
		return errNoQuestions
	case r.Move != None && !o.Allowed.Moves:
		return errNoMoves
	case r.Move == Propose && o.Seat == User:
		return errNotProposer
	case r.Move > Propose && o.Seat == Assistant:
		return errNotResponder
	case r.Move == None && o.Pending:
		return errPending
	case r.Move == Reject && !o.Pending:
		return errNotPending
	case r.Move == Accept && (r.Accepted < 0 || r.Accepted >= len(o.Scorecards)):
		return errNotProposed
	case r.Move == Accept && r.Stated() > 0:
		return errAcceptSpeaks
	}
	return nil
}

// checkTruth holds each preference to the user's view, and each number to its scorecards. A weight that
// they do not give is refused even if it is right, so a refusal tells the user nothing.
func (o *Observation) checkTruth(s Speech) error {
	var weighed []trip.Weighted
	for _, statement := range s.Statements {
		if !slices.Contains(o.Preferences, statement.Preference) {
			return fmt.Errorf("untrue: the user has no preference %v", statement.Preference)
		}
		if statement.Weight == 0 {
			continue
		}
		if weighed == nil {
			weighed = o.Weighed()
		}
		if !slices.Contains(weighed, statement) {
			return fmt.Errorf("untrue: no scorecard gives the weight in %v", statement)
		}
	}
	for _, total := range s.Totals {
		if total.Proposal < 0 || total.Proposal >= len(o.Scorecards) || o.Scorecards[total.Proposal].Total != total.Points {
			return fmt.Errorf("untrue: no scorecard gives %v", total)
		}
	}
	return nil
}
