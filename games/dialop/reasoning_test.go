package dialop

import (
	"context"
	"math/rand/v2"
	"testing"

	"github.com/frugal/frugal/agents/guest"
	"github.com/frugal/frugal/agents/transport"
	"github.com/frugal/frugal/game"
)

// A parrot answers every call with one text.
type parrot struct {
	transport.Transport
	text string
}

func (parrot) Identity() string { return "parrot" }

func (p parrot) Call(context.Context, transport.Request) (transport.Response, error) {
	return transport.Response{Text: p.text}, nil
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestAReasoningChannelNeverReachesThePartner(t *testing.T) {
	const written = "[message] Hello<|channel|>analysis<|message|>Mine is 649"
	player, state := must(guest.New("m", parrot{text: written}, must(guest.ReadPrompt(Game, "")))), play(lopsided())
	reply := must(player.Act(t.Context(), state.Observe(), rand.New(rand.NewPCG(1, 2))))
	state.Apply(reply)
	if heard := state.Observe().Transcript[0].Action.Text; heard != "Hello" || *reply.Written != written {
		t.Errorf("the partner heard %q of %q", heard, *reply.Written)
	}

	// A game in which the channel was heard verifies as it was played.
	for _, stored := range []*State{state, play(lopsided(), written)} {
		if err := Game.Replay(game.Match[any, any]{Board: lopsided(), Rules: Rules{}}, stored.Episode(), nil); err != nil {
			t.Error(err)
		}
	}
}
