package dialop

import (
	"errors"
	"slices"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/games/freetext"
)

// Turns is the benchmark's limit on the replies of both seats together.
const Turns = 30

// An Episode is a game's whole log. Its ending is empty until the game is over.
type Episode struct {
	Turns    []freetext.Turn[Action] `json:"turns"`
	Ending   conductor.Ending        `json:"ending"`
	Matching *boards.Matching        `json:"matching"`
	// Score is the accepted proposal's, or 0 without an agreement.
	Score float64 `json:"score"`
}

// An Observation is all that a seat is sent for one turn.
type Observation struct {
	View boards.View
	// Transcript holds both seats' legal turns, and this seat's illegal ones.
	Transcript []Heard
	// Pending is the partner's proposal, which this turn must accept or reject, or nil.
	Pending *boards.Matching
	// TurnsLeft counts both seats' turns, this one included.
	TurnsLeft int
}

// Heard is one turn as a seat knows it: an action, or why its own reply was illegal.
type Heard struct {
	Own    bool
	Action Action
	Reason string
}

var errNotPending = errors.New("out of order: your partner has no proposal pending; reply [message] or [propose]")

// Check returns why an action would be illegal on this turn, or nil.
func (o Observation) Check(action Action) error {
	switch responds := action.Move.Responds(); {
	case o.Pending != nil && !responds:
		return freetext.ErrPending
	case o.Pending == nil && responds:
		return errNotPending
	}
	return nil
}

// A State is one episode in progress. A message or a proposal passes the turn.
// After a rejection or an illegal reply, the same seat goes again.
type State struct {
	board    boards.Board
	speakers []int
	seat     int
	facing   [2]*boards.Matching // the proposal that each seat has to answer
	episode  Episode
}

// NewState starts a game in which the seat opener, 0 or 1, speaks first.
//
// speakers is nil except for a recorded game, where it lists the seat of each
// turn: people were held neither to an order nor to a limit.
func NewState(board boards.Board, opener int, speakers []int) *State {
	return &State{board: board, seat: opener, speakers: speakers}
}

// Turn returns the seat to reply, unless the game is over.
func (g *State) Turn() (seat int, over bool) {
	switch {
	case g.episode.Ending != "":
		return 0, true
	case g.speakers != nil:
		return g.speakers[len(g.episode.Turns)], false
	}
	return g.seat, false
}

func (g *State) turnsLeft() int {
	if g.speakers != nil {
		return len(g.speakers) - len(g.episode.Turns)
	}
	return Turns - len(g.episode.Turns)
}

// Observe returns what the seat to reply is sent.
func (g *State) Observe() Observation {
	seat, _ := g.Turn()
	return Observation{g.board.View(seat), g.episode.HeardBy(seat), g.facing[seat], g.turnsLeft()}
}

// HeardBy returns the conversation as one seat knows it.
func (e Episode) HeardBy(seat int) []Heard {
	var transcript []Heard
	for _, turn := range e.Turns {
		if own := turn.Seat == seat; own || turn.Reason == "" {
			transcript = append(transcript, Heard{own, turn.Action, turn.Reason})
		}
	}
	return transcript
}

// Apply plays the next turn. An illegal reply is logged with its reason and uses
// the turn up. Apply panics if the game is over.
func (g *State) Apply(reply conductor.Reply) {
	seat, over := g.Turn()
	if over {
		panic("dialop: the game is over")
	}
	turn := freetext.Judge(seat, reply, Read, Observation{Pending: g.facing[seat]}.Check)
	turn.Cost.Bytes = len(turn.Action.Text)
	g.episode.Turns = append(g.episode.Turns, turn)

	switch turn.Action.Move {
	case freetext.Message:
		g.seat = 1 - seat
	case freetext.Propose:
		g.seat, g.facing[1-seat] = 1-seat, turn.Action.Proposal
	case freetext.Reject:
		g.facing[seat] = nil
	case freetext.Accept:
		g.episode.Ending, g.episode.Matching, g.episode.Score = conductor.Agreed, g.facing[seat], g.board.Score(*g.facing[seat])
		return
	}
	if g.turnsLeft() == 0 {
		g.episode.Ending = conductor.NoAgreement
	}
}

// Episode returns the game so far.
func (g *State) Episode() Episode {
	episode := g.episode
	episode.Turns = slices.Clone(episode.Turns)
	return episode
}
