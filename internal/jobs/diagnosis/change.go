package diagnosis

import (
	"context"
	"fmt"
	"slices"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
)

// A Change is to one call of a stored episode. With neither Text nor Player, the call's speech never reaches the other seats.
type Change struct {
	Call int
	// Text is said in place of the reply, and the game rules on it.
	Text *string
	// Player makes the reply in place of the seat's own player.
	Player game.Player
}

// Follow makes a change, and has the team play on. It returns the new episode, and the reply as the other seats got it.
func (s Subject) Follow(ctx context.Context, entry evaluation.Entry, change Change, options evaluation.Options) (played evaluation.Entry, text string, err error) {
	if err := s.check(); err != nil {
		return played, "", err
	}
	b, err := s.branchOf(ctx, entry, change)
	if err != nil {
		return played, "", err
	}
	err = s.play(ctx, []branch{b}, options, func(_ branch, e evaluation.Entry) { played = e })
	if !b.unheard { // they are of the reply that was replaced
		delete(played.Written, b.call)
		delete(played.Faults, b.call)
	}
	return played, b.text, err
}

func (s Subject) branchOf(ctx context.Context, entry evaluation.Entry, change Change) (branch, error) {
	log, calls := s.Stored.Log(), entry.Outcome.Calls
	match, err := log.Match(log.Index(entry))
	switch {
	case err != nil:
		return branch{}, err
	case entry.Failed():
		return branch{}, fmt.Errorf("%s failed on board %d, so there is no score to set a change against", entry.Arm, entry.Board)
	case change.Call < 0 || change.Call >= len(calls):
		return branch{}, fmt.Errorf("%s on board %d has no call %d: its calls are 0 to %d", entry.Arm, entry.Board, change.Call, len(calls)-1)
	case change.Text != nil:
		return branchAt(entry, change.Call, *change.Text), nil
	case change.Player == nil:
		b, heard, err := mute(log.Game, match, entry, change.Call)
		if err == nil && !heard {
			err = fmt.Errorf("no other seat heard any speech from call %d, so there is none to drop; --edit can change its move", change.Call)
		}
		return b, err
	}
	for _, call := range calls[:change.Call] {
		match.Given = append(match.Given, call.Reply())
	}
	state, err := log.Game.Resume(match)
	if err != nil {
		return branch{}, err
	}
	seats, err := log.Game.Cast(match, slices.Repeat([]game.Player{change.Player}, log.Game.Seats))
	if err != nil {
		return branch{}, err
	}
	reply, err := seats[calls[change.Call].Seat](ctx, state.Observe())
	return branchAt(entry, change.Call, reply.Text), err
}
