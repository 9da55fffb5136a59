package conductor

import (
	"errors"
	"fmt"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/game"
)

// An Observation is all that a seat is sent for one call.
type Observation struct {
	View boards.View
	// Records are the seat's own earlier legal records, oldest first. Under
	// [Drip], each of a turn's two calls sees only records of its own kind.
	Records []Record
	// Transcript has a message for each earlier turn, as this seat heard it.
	// Pooled rules put the partner's view first, as one more message. The second
	// call of a [Drip] turn finds the first call's speech at the end.
	Transcript []Message
	// Pending is the proposal that this call must accept or reject, or nil.
	Pending *boards.Matching
	Allowed Allowed
}

// Allowed is what the rules still allow a call.
type Allowed struct {
	// Turn counts both seats' turns from 0. TurnsLeft includes this one.
	Turn, TurnsLeft int
	// Budget and QuestionAllowance are the bytes that the seat has left.
	Budget, QuestionAllowance int
	Prices                    Prices
	// FreeProposal is set if a proposal made now would cost nothing.
	FreeProposal bool
	// These say which kinds of output exist for this call, affordable or not.
	// Without Proposals, the only move is [None].
	Statements, Questions, Proposals bool
	// Answer is set if the candidate is itself what will be scored.
	Answer bool
}

func (a *Allowed) purse() game.Purse {
	return game.Purse{Budget: a.Budget, Allowance: a.QuestionAllowance}
}

// Teaching tries many illegal records, so these reasons are built only once.
var (
	errNoPaper      = errors.New("malformed: the candidate names a paper that is not on the board")
	errNoCell       = errors.New("malformed: a question names a cell that is not on the board")
	errNoMove       = errors.New("malformed: there is no such move")
	errNoStatements = errors.New("out of order: this call allows no statements")
	errNoQuestions  = errors.New("out of order: this call allows no questions")
	errNoMoves      = errors.New("out of order: this call allows no move but none")
	errPending      = errors.New("out of order: a proposal is pending; accept, reject, or reject and propose")
	errNotPending   = errors.New("out of order: no proposal is pending; the move is none or propose")
	errAcceptSpeaks = errors.New("out of order: an acceptance carries no statements or questions")
)

type untrueError Statement

func (e untrueError) Error() string {
	return fmt.Sprintf("untrue: the speaker does not see %v", Statement(e))
}

// Check returns why a record would be illegal for this call, or nil. It is the
// check that the game applies. A reason begins with its kind: malformed,
// incomplete, out of order, untrue or over budget.
func (o Observation) Check(record Record) error {
	if err := checkCandidate(record.Candidate); err != nil {
		return err
	}
	if err := o.checkOrder(record); err != nil {
		return err
	}
	if err := o.checkTruth(record); err != nil {
		return err
	}
	price, _ := o.Price(record)
	return o.Allowed.purse().Afford(price)
}

// Moves lists the moves that are legal in a record with no speech.
func (o Observation) Moves() []Move {
	probe := Record{Candidate: boards.Matching{0, 1, 2, 3, 4, 5, 6, 7}}
	moves := make([]Move, 0, len(moveNames))
	for probe.Move = range Move(len(moveNames)) {
		if o.Check(probe) == nil {
			moves = append(moves, probe.Move)
		}
	}
	return moves
}

// Price returns the bytes that a record would take from the budget and from the
// question allowance. Plain questions empty the allowance first.
func (o Observation) Price(record Record) (budget, allowance int) {
	prices := o.Allowed.Prices
	budget = len(record.Statements) * prices.Statement
	if record.Move.Proposes() && !o.Allowed.FreeProposal {
		budget += prices.Proposal
	}
	plain := 0
	for _, question := range record.Questions {
		if smuggles := question.Numbered || o.View.Seen.Has(question.Cell); smuggles {
			budget += prices.Statement
		} else {
			plain += prices.Question
		}
	}
	return o.Allowed.purse().Split(plain, budget)
}

func checkCandidate(candidate boards.Matching) error {
	var used [boards.Size]bool
	for _, paper := range candidate {
		if int(paper) >= boards.Size {
			return errNoPaper
		}
		if used[paper] {
			return fmt.Errorf("incomplete: the candidate uses paper %d twice", paper)
		}
		used[paper] = true
	}
	return nil
}

func (o *Observation) checkOrder(record Record) error {
	responds := record.Move >= Accept
	switch {
	case record.Move > RejectAndPropose:
		return errNoMove
	case len(record.Statements) > 0 && !o.Allowed.Statements:
		return errNoStatements
	case len(record.Questions) > 0 && !o.Allowed.Questions:
		return errNoQuestions
	case record.Move != None && !o.Allowed.Proposals:
		return errNoMoves
	case o.Pending != nil && !responds:
		return errPending
	case o.Pending == nil && responds:
		return errNotPending
	case record.Move == Accept && len(record.Statements)+len(record.Questions) > 0:
		return errAcceptSpeaks
	}
	return nil
}

// checkTruth holds every number, in a statement or a question, to the view.
func (o *Observation) checkTruth(record Record) error {
	for _, statement := range record.Statements {
		if !o.isTrue(statement) {
			return untrueError(statement)
		}
	}
	for _, question := range record.Questions {
		if question.Cell >= boards.Cells {
			return errNoCell
		}
		if stated := (Statement{question.Cell, question.Shown}); question.Numbered && !o.isTrue(stated) {
			return untrueError(stated)
		}
	}
	return nil
}

// isTrue reports whether the speaker sees that cell at that number.
func (o *Observation) isTrue(s Statement) bool {
	return s.Cell < boards.Cells && o.View.Seen.Has(s.Cell) && o.View.Shown[s.Cell] == s.Shown
}
