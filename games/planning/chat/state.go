package chat

import (
	"slices"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/freetext"
	"github.com/frugal/frugal/games/planning/booking"
	"github.com/frugal/frugal/games/planning/route"
	"github.com/frugal/frugal/games/planning/search"
	"github.com/frugal/frugal/games/planning/trip"
)

// Turns is the limit of the benchmark's own script on the replies of both seats together.
const Turns = 30

// Rules have no settings.
type Rules struct{}

// An Episode is a game's whole log. Without an agreement it counts as the worst itinerary.
type Episode struct {
	Turns []freetext.Turn[Action] `json:"turns"`
	booking.Result
}

// A State is one episode in progress.
type State struct {
	board   trip.Board
	seat    int
	facing  *trip.Itinerary
	heard   [2][]Heard
	episode Episode
}

// New starts an episode.
func New(board trip.Board) (*State, error) {
	if err := board.Validate(); err != nil {
		return nil, err
	}
	return &State{board: board, seat: booking.User, episode: Episode{Result: booking.Result{Scale: route.Solve(board)}}}, nil
}

// Turn returns the seat to reply, unless the episode is over.
func (s *State) Turn() (seat int, over bool) { return s.seat, s.episode.Ending != "" }

// Observe returns what the seat to reply is sent. What the transcript points to is never changed.
func (s *State) Observe() Observation {
	seen := Observation{Seat: s.seat, Transcript: slices.Clone(s.heard[s.seat]), TurnsLeft: Turns - len(s.episode.Turns)}
	if s.seat == booking.User {
		seen.Sentences, seen.Preferences, seen.Facing = slices.Clone(s.board.Sentences), s.board.Shown(), s.facing
		for i, p := range seen.Preferences {
			seen.Preferences[i].Strict = p.Strict && p.Kind != trip.WantedType
		}
	}
	return seen
}

// Apply plays the next turn. An illegal reply is logged with its reason, and the same seat goes again.
// Apply panics if the episode is over.
func (s *State) Apply(reply game.Reply) {
	if s.episode.Ending != "" {
		panic("chat: the episode is over")
	}
	var own, other Heard
	turn := freetext.Judge(s.seat, reply, Read, func(a Action) (err error) {
		if err = (Observation{Seat: s.seat, Facing: s.facing}).Check(a); err == nil {
			own, other, err = s.carryOut(a)
		}
		return err
	})
	own.Own, own.Reason, turn.Action = true, turn.Reason, own.Action
	if s.heard[s.seat] = append(s.heard[s.seat], own); other.Action.Move != "" {
		s.heard[1-s.seat] = append(s.heard[1-s.seat], other)
	}
	switch turn.Action.Move {
	case freetext.Message:
		if s.seat == booking.User {
			s.facing = nil // a partial proposal lapses
		}
		turn.Cost.Bytes, s.seat = len(turn.Action.Text), 1-s.seat
	case freetext.Propose:
		s.facing = turn.Action.Proposal
	case freetext.Reject:
		s.facing = nil
	case freetext.Accept:
		s.episode.End(game.Agreed, s.board, s.facing)
	}
	if s.episode.Turns = append(s.episode.Turns, turn); s.episode.Ending == "" && len(s.episode.Turns) == Turns {
		s.episode.End(game.NoAgreement, s.board, nil)
	}
}

// carryOut returns what an action adds to its own seat's transcript and to the other's, or why it cannot be done.
func (s *State) carryOut(a Action) (own, other Heard, err error) {
	switch a.Move {
	case Think:
		return Heard{Action: a}, Heard{}, nil
	case Tool:
		query, _ := search.Parse(a.Text) // it has been read
		found, err := query.Run(s.board.Sites)
		if err != nil {
			return own, other, err
		}
		return Heard{Action: a, Found: &found}, Heard{}, nil
	case freetext.Propose:
		it, err := findSites(s.board.Sites, a.Text)
		if err != nil {
			return own, other, err
		}
		card, names := s.board.Scorecard(it), []string{null, null, null}
		for stop, site := range it {
			if site != trip.Empty {
				names[stop] = s.board.Sites[site].Name
			}
		}
		a = Proposal(names...)
		a.Proposal = &it
		return Heard{Action: a}, Heard{Action: a, Scorecard: &card}, nil
	}
	return Heard{Action: a}, Heard{Action: a}, nil
}

// Episode returns the episode so far.
func (s *State) Episode() Episode {
	e := s.episode
	e.Turns = slices.Clone(e.Turns)
	return e
}
