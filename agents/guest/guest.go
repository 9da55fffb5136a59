package guest

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/frugal/frugal/agents"
	"github.com/frugal/frugal/agents/transport"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/internal/store"
)

// A Guest is an agent whose records are written outside the process.
type Guest struct {
	name, identity string
	transport      transport.Transport
	prompt         *Prompt
}

// New returns the guest at the end of a transport, which the caller closes.
func New(name string, t transport.Transport, prompt *Prompt) (*Guest, error) {
	identity, err := store.Hash([]string{t.Identity(), prompt.source})
	return &Guest{name, identity, t, prompt}, err
}

// Name identifies the player in results.
func (g *Guest) Name() string { return g.name }

// Identity is a hash of the transport's identity and the prompt's template.
func (g *Guest) Identity() string { return g.identity }

// Act makes one call.
func (g *Guest) Act(ctx context.Context, seen conductor.Observation, random *rand.Rand) (conductor.Reply, error) {
	reply, _, err := g.Write(ctx, seen, random)
	return reply, err
}

// Write is Act, and also returns the text as it was before clean-up.
func (g *Guest) Write(ctx context.Context, seen conductor.Observation, random *rand.Rand) (conductor.Reply, string, error) {
	response, err := g.call(ctx, situationOf(seen), random)
	return conductor.Reply{Text: CleanUp(response.Spoken()), Cost: costOf(response)}, response.Text, err
}

// call sends what a seat knows, as a prompt and as data.
func (g *Guest) call(ctx context.Context, known any, random *rand.Rand) (transport.Response, error) {
	messages, err := g.prompt.messages(known)
	if err != nil {
		return transport.Response{}, err
	}
	response, err := g.transport.Call(ctx, transport.Request{Seed: random.Int32(), Messages: messages, Observation: known})
	if err == nil && response.Fault != "" {
		err = fmt.Errorf("%w: %s", agents.ErrFault, response.Fault)
	}
	return response, err
}

func costOf(response transport.Response) conductor.Cost {
	return conductor.Cost{TokensRead: response.TokensRead, TokensWritten: response.TokensWritten}
}
