package guest

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/frugal/frugal/agents/transport"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/store"
)

// A Guest is a player outside the process, such as a chat model or a program. It can play any game.
type Guest struct {
	name, identity string
	transport      transport.Transport
	prompt         *Prompt
}

// New returns the guest at the end of a transport, which the caller closes.
func New(name string, t transport.Transport, prompt *Prompt) (*Guest, error) {
	parts := []string{t.Identity(), prompt.source}
	if prompt.bound != nil {
		parts = append(parts, prompt.bound.Name)
	}
	identity, err := store.Hash(parts)
	return &Guest{name, identity, t, prompt}, err
}

// Through returns the same guest, reached through a wrapper of its transport.
func (g *Guest) Through(t transport.Transport) *Guest { return &Guest{g.name, g.identity, t, g.prompt} }

// Name identifies the player in results.
func (g *Guest) Name() string { return g.name }

// Identity is a hash of the transport's identity, the prompt's template and any bound.
func (g *Guest) Identity() string { return g.identity }

// Asked says how a chat server is asked. A program has no such settings.
func (g *Guest) Asked() (asked game.Asked, ok bool) {
	traits := g.transport.Traits()
	return game.Asked{Player: g.name, Fields: traits.Fields, Without: traits.Without}, traits.Source != ""
}

// Act sends what a seat knows, as a prompt and as data.
func (g *Guest) Act(ctx context.Context, seen any, random *rand.Rand) (game.Reply, error) {
	request, err := g.prompt.Request(seen)
	if err != nil {
		return game.Reply{}, err
	}
	request.Seed = random.Int32()
	response, err := g.transport.Call(ctx, request)
	if err == nil && response.Fault != "" {
		err = fmt.Errorf("%w: %s", game.ErrFault, response.Fault)
	}
	return g.prompt.Reply(response), err
}
