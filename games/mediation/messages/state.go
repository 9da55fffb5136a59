package messages

import (
	"fmt"
	"slices"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/freetext"
	"github.com/frugal/frugal/games/mediation/flights"
)

// Turns is the benchmark's limit on the replies of all seats together.
const Turns = 45

// Rules have no settings.
type Rules struct{}

// An Episode is a game's whole log. Its ending is empty until the game is over.
type Episode struct {
	Turns  []freetext.Turn[Action] `json:"turns"`
	Ending string                  `json:"ending"`
	// Result is that of the accepted proposal, if any.
	flights.Result `json:"result"`
}

// A State is one episode in progress. Each room has its own turn, which a message passes. Play
// goes round the seats, and skips one that has no turn. After an illegal reply the same seat goes again.
type State struct {
	board    flights.Board
	seat     int
	waiting  [flights.Users]bool // for the assistant, in each room
	pending  *flights.Pair
	accepted [flights.Users]bool
	episode  Episode
}

// New starts a game, in which both users have the turn.
func New(board flights.Board) (*State, error) { return &State{board: board}, board.Validate() }

// Turn returns the seat to reply, unless the game is over.
func (s *State) Turn() (seat int, over bool) { return s.seat, s.episode.Ending != "" }

// Observe returns what the seat to reply is sent.
func (s *State) Observe() Observation {
	seen := Observation{View: s.board.View(s.seat), Transcript: []Line{}}
	assistant := s.seat == flights.Assistant
	for _, turn := range s.episode.Turns {
		action, line := turn.Action, Line{Seat: turn.Seat, Own: turn.Seat == s.seat, Move: turn.Action.Move}
		switch {
		case turn.Reason != "" && line.Own:
			line.Reason = turn.Reason
		case turn.Reason != "":
			continue
		case action.Move == freetext.Propose && !assistant:
			line.Scorecard = new(s.board.Scorecard(s.seat, *action.Proposal))
			line.Text = fmt.Sprintf("%s %s", action.Move.Tag(), line.Scorecard)
		case assistant:
			line.Text = action.Spell(turn.Seat)
		case action.Room == s.seat:
			line.Text = action.Spell(s.seat)
		default:
			continue
		}
		seen.Transcript = append(seen.Transcript, line)
	}
	if !assistant {
		if s.pending != nil {
			seen.Pending = new(s.board.Scorecard(s.seat, *s.pending))
		}
		return seen
	}
	for room, waiting := range s.waiting {
		if waiting {
			seen.Rooms = append(seen.Rooms, room)
		}
	}
	seen.TurnsLeft = Turns - len(s.episode.Turns)
	return seen
}

// Apply plays the next turn. An illegal reply is logged with its reason and
// counts towards the limit. Apply panics if the game is over.
func (s *State) Apply(reply game.Reply) {
	e := &s.episode
	if e.Ending != "" {
		panic("messages: the game is over")
	}
	turn := freetext.Judge(s.seat, reply, func(text string) (Action, bool, error) { return Read(text, s.seat) }, s.Observe().Check)
	action := turn.Action
	turn.Cost.Bytes = len(action.Text)
	e.Turns = append(e.Turns, turn)

	switch action.Move {
	case freetext.Message:
		s.waiting[action.Room] = s.seat != flights.Assistant
	case freetext.Propose:
		s.pending, s.accepted, s.waiting = action.Proposal, [flights.Users]bool{}, [flights.Users]bool{}
	case freetext.Reject:
		s.pending = nil
	case freetext.Accept:
		s.accepted[s.seat] = true
	}
	switch {
	case !slices.Contains(s.accepted[:], false):
		e.Ending, e.Result = game.Agreed, s.board.Result(s.pending)
	case len(e.Turns) == Turns:
		e.Ending, e.Result = game.NoAgreement, s.board.Result(nil)
	case turn.Reason == "":
		for s.seat = (s.seat + 1) % flights.Seats; !s.hasTurn(s.seat); {
			s.seat = (s.seat + 1) % flights.Seats
		}
	}
}

func (s *State) hasTurn(seat int) bool {
	if seat == flights.Assistant {
		return slices.Contains(s.waiting[:], true)
	}
	return !s.waiting[seat]
}

// Episode returns the game so far.
func (s *State) Episode() Episode {
	episode := s.episode
	episode.Turns = slices.Clone(episode.Turns)
	return episode
}
