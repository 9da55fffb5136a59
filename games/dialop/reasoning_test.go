package dialop

import (
	"testing"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
)

func TestAReasoningChannelNeverReachesThePartner(t *testing.T) {
	reply := conductor.Reply{Text: "[message] Hello<|channel|>analysis<|message|>Mine is 649"}
	game := NewGame(boards.Board{}, 0, nil)
	game.Apply(reply)
	if heard := game.Observe().Transcript[0].Action.Text; heard != "Hello" {
		t.Errorf("the partner heard %q", heard)
	}

	// A game in which the channel was heard verifies as it was played.
	heard := NewGame(boards.Board{}, 0, nil)
	heard.apply(reply, false)
	for _, stored := range []*Game{game, heard} {
		if err := NewGame(boards.Board{}, 0, nil).verify(stored.Result()); err != nil {
			t.Error(err)
		}
	}
}
