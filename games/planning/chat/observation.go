package chat

import (
	"errors"
	"math/rand/v2"

	"github.com/frugal/frugal/games/freetext"
	"github.com/frugal/frugal/games/planning/booking"
	"github.com/frugal/frugal/games/planning/search"
	"github.com/frugal/frugal/games/planning/trip"
)

// An Observation is all that a seat is sent for one turn.
type Observation struct {
	Seat int
	// Sentences are the user's view. Preferences are what they say, so a wanted type is never strict here.
	Sentences   []string
	Preferences []trip.Preference
	// Transcript holds both seats' public turns, and this seat's private and illegal ones.
	Transcript []Heard
	// Facing is the proposal that the user has not yet answered, or nil. A full one must be answered.
	Facing *trip.Itinerary
	// TurnsLeft counts both seats' replies, this one included.
	TurnsLeft int
}

// Heard is one turn as a seat knows it: an action, or why its own reply was illegal.
type Heard struct {
	Own    bool
	Action Action
	Reason string
	// Scorecard is a proposal's, for the user. Found is a search's, for the assistant.
	Scorecard *trip.Scorecard
	Found     *search.Result
}

// Pending reports whether the user must accept or reject.
func (o Observation) Pending() bool { return o.Facing != nil && o.Facing.Full() }

var (
	errNotAssistant = errors.New("out of order: only the assistant proposes or searches")
	errNotUser      = errors.New("out of order: only the user accepts or rejects")
	errNotPending   = errors.New("out of order: no proposal is pending; reply with a [message]")
	errPartial      = errors.New("out of order: a proposal with an empty stop cannot be accepted; reply with a [message]")
)

// Check returns why an action would be illegal on this turn, or nil. It cannot tell whether the sites that it names exist.
func (o Observation) Check(a Action) error {
	switch {
	case o.Seat == booking.Assistant && a.Move.Responds():
		return errNotUser
	case o.Seat == booking.Assistant || a.Move == Think:
		return nil
	case a.Move == freetext.Propose || a.Move == Tool:
		return errNotAssistant
	case o.Pending() && !a.Move.Responds():
		return freetext.ErrPending
	case o.Facing == nil && a.Move.Responds():
		return errNotPending
	case !o.Pending() && a.Move == freetext.Accept:
		return errPartial
	}
	return nil
}

// Random draws a legal action. The assistant searches first, and proposes among what it found.
func (o Observation) Random(random *rand.Rand) Action {
	switch {
	case o.Pending():
		return Action{Move: []freetext.Move{freetext.Accept, freetext.Reject}[random.IntN(2)]}
	case o.Seat == booking.User:
		return Action{Move: freetext.Message, Text: "What do you suggest?"}
	case len(o.Transcript) > 0 && o.Transcript[len(o.Transcript)-1].Action.Move == freetext.Propose:
		return Action{Move: freetext.Message, Text: "How is this?"}
	}
	for _, heard := range o.Transcript {
		if heard.Found != nil && len(heard.Found.Rows) >= trip.Stops {
			rows, order := heard.Found.Rows, random.Perm(len(heard.Found.Rows))
			return Proposal(rows[order[0]].Name, rows[order[1]].Name, rows[order[2]].Name)
		}
	}
	return Action{Move: Tool, Text: "Search(fields=[name])"}
}
