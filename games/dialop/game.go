package dialop

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/frugal/frugal/agents/transport"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
)

// Turns is the benchmark's limit on the replies of both seats together.
const Turns = 30

// A Turn is one reply and what the game made of it.
type Turn struct {
	Seat int `json:"seat"`
	// Text is the reply as it was written.
	Text string         `json:"text"`
	Cost conductor.Cost `json:"cost"`
	// Parsed is set if the reply names an action, and AsWritten if it needed no clean-up to.
	Parsed    bool `json:"parsed"`
	AsWritten bool `json:"as_written"`
	// Unwrapped is set if more than think tags had to be taken off, such as a reasoning channel.
	Unwrapped bool `json:"unwrapped,omitempty"`
	// Reason says why the reply was illegal. If set, Action is zero.
	Reason string `json:"reason,omitempty"`
	Action Action `json:"action,omitzero"`
}

// An Episode is a game's whole log. Its ending is empty until the game is over.
type Episode struct {
	Turns    []Turn           `json:"turns"`
	Ending   conductor.Ending `json:"ending"`
	Matching *boards.Matching `json:"matching"`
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

var (
	errPending    = errors.New("out of order: a proposal is pending; reply [accept] or [reject] first")
	errNotPending = errors.New("out of order: your partner has no proposal pending; reply [message] or [propose]")
)

// Check returns why an action would be illegal on this turn, or nil.
func (o Observation) Check(action Action) error {
	switch responds := action.Move == Accept || action.Move == Reject; {
	case o.Pending != nil && !responds:
		return errPending
	case o.Pending == nil && responds:
		return errNotPending
	}
	return nil
}

// A Game is one episode in progress. A message or a proposal passes the turn.
// After a rejection or an illegal reply, the same seat goes again.
type Game struct {
	board    boards.Board
	speakers []int
	seat     int
	facing   [2]*boards.Matching // the proposal that each seat has to answer
	episode  Episode
}

// NewGame starts a game in which the seat opener, 0 or 1, speaks first.
//
// speakers is nil except for a recorded game, where it lists the seat of each
// turn: people were held neither to an order nor to a limit.
func NewGame(board boards.Board, opener int, speakers []int) *Game {
	return &Game{board: board, seat: opener, speakers: speakers}
}

// Turn returns the seat to reply, unless the game is over.
func (g *Game) Turn() (seat int, over bool) {
	switch {
	case g.episode.Ending != "":
		return 0, true
	case g.speakers != nil:
		return g.speakers[len(g.episode.Turns)], false
	}
	return g.seat, false
}

func (g *Game) turnsLeft() int {
	if g.speakers != nil {
		return len(g.speakers) - len(g.episode.Turns)
	}
	return Turns - len(g.episode.Turns)
}

// Observe returns what the seat to reply is sent.
func (g *Game) Observe() Observation {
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
func (g *Game) Apply(reply conductor.Reply) {
	g.apply(reply, transport.StripReasoning(reply.Text) != transport.StripThinkTags(reply.Text))
}

func (g *Game) apply(reply conductor.Reply, unwrap bool) {
	seat, over := g.Turn()
	if over {
		panic("dialop: the game is over")
	}
	spoken := transport.StripThinkTags
	if unwrap {
		spoken = transport.StripReasoning
	}
	action, asWritten, err := read(reply.Text, spoken(reply.Text))
	turn := Turn{Seat: seat, Text: reply.Text, Cost: reply.Cost, Parsed: err == nil, AsWritten: asWritten, Unwrapped: unwrap}
	if err == nil {
		err = Observation{Pending: g.facing[seat]}.Check(action)
	}
	if err != nil {
		turn.Reason = err.Error()
	} else {
		turn.Action = action
	}
	turn.Cost.Calls, turn.Cost.Bytes = max(1, reply.Cost.Calls), len(turn.Action.Text)
	g.episode.Turns = append(g.episode.Turns, turn)

	switch turn.Action.Move {
	case Message:
		g.seat = 1 - seat
	case Propose:
		g.seat, g.facing[1-seat] = 1-seat, action.Proposal
	case Reject:
		g.facing[seat] = nil
	case Accept:
		g.episode.Ending, g.episode.Matching, g.episode.Score = conductor.Agreed, g.facing[seat], g.board.Score(*g.facing[seat])
		return
	}
	if g.turnsLeft() == 0 {
		g.episode.Ending = conductor.NoAgreement
	}
}

// Result returns the game so far.
func (g *Game) Result() Episode {
	episode := g.episode
	episode.Turns = slices.Clone(episode.Turns)
	return episode
}

// verify plays a stored episode's replies, and names the first thing that comes out differently.
func (g *Game) verify(stored Episode) error {
	for i, turn := range stored.Turns {
		if _, over := g.Turn(); over {
			return fmt.Errorf("the game is over after %d of the episode's %d turns", i, len(stored.Turns))
		}
		if g.apply(conductor.Reply{Text: turn.Text, Cost: turn.Cost}, turn.Unwrapped); !reflect.DeepEqual(g.episode.Turns[i], turn) {
			return fmt.Errorf("turn %d (%.80q) is not logged as it replays", i, turn.Text)
		}
	}
	if !reflect.DeepEqual(g.episode, stored) {
		return fmt.Errorf("the outcome is not logged as it replays: %q with score %v, against %q with score %v",
			stored.Ending, stored.Score, g.episode.Ending, g.episode.Score)
	}
	return nil
}
