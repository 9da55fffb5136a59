package messages

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/frugal/frugal/games/freetext"
	"github.com/frugal/frugal/games/mediation/flights"
)

// An Observation is all that a seat is sent for one turn. Templates and programs depend on its names.
type Observation struct {
	View flights.View `json:"view"`
	// Transcript holds the legal turns in the seat's rooms, and its own illegal ones.
	Transcript []Line `json:"transcript"`
	// Pending is the proposal that a user must now accept or reject, or nil.
	Pending *flights.Scorecard `json:"pending"`
	// Rooms lists those in which the assistant has the turn.
	Rooms []int `json:"rooms,omitempty"`
	// TurnsLeft counts all seats' replies, this one included. Only the assistant is told, since it shows how much the other room talks.
	TurnsLeft int `json:"turns_left,omitempty"`
}

// A Line is one turn as a seat knows it, or the reason why its own reply was illegal.
type Line struct {
	Seat int           `json:"seat"`
	Own  bool          `json:"own"`
	Move freetext.Move `json:"move"`
	Text string        `json:"text"`
	// Scorecard is all that a user learns of a proposal.
	Scorecard *flights.Scorecard `json:"scorecard,omitempty"`
	Reason    string             `json:"reason,omitempty"`
}

var (
	errNotPending = errors.New("out of order: no proposal is pending, or it has been withdrawn; reply [message]")
	errProposes   = errors.New("out of order: only the assistant proposes")
	errResponds   = errors.New("out of order: only the users accept or reject; reply [message] or [propose]")
)

// Check returns why an action would be illegal on this turn, or nil.
func (o Observation) Check(a Action) error {
	switch assistant := o.View.Seat == flights.Assistant; {
	case assistant && a.Move == freetext.Propose:
		return o.View.CheckPair(*a.Proposal)
	case assistant && a.Move.Responds():
		return errResponds
	case assistant && !slices.Contains(o.Rooms, a.Room):
		return fmt.Errorf("out of order: it is user %d's turn in that room", a.Room)
	case a.Move == freetext.Propose:
		return errProposes
	case o.Pending != nil && !a.Move.Responds():
		return freetext.ErrPending
	case o.Pending == nil && a.Move.Responds():
		return errNotPending
	}
	return nil
}

// Random draws a legal action, which ignores every value.
func (o Observation) Random(random *rand.Rand) Action {
	switch briefs := o.View.Briefs; {
	case o.Pending != nil:
		return Action{Move: []freetext.Move{freetext.Accept, freetext.Reject}[random.IntN(2)]}
	case briefs == nil:
		return Action{Move: freetext.Message, Text: "Which flight do you suggest?"}
	case random.IntN(2) == 0:
		return Action{Move: freetext.Message, Room: o.Rooms[random.IntN(len(o.Rooms))], Text: "What matters to you?"}
	default:
		return Action{Move: freetext.Propose, Proposal: &flights.Pair{random.IntN(len(briefs[0].Flights)), random.IntN(len(briefs[1].Flights))}}
	}
}
