package guest

import (
	"github.com/frugal/frugal/agents/replytext"
	"github.com/frugal/frugal/agents/transport"
	"github.com/frugal/frugal/game"
)

// Request returns what an outside player is sent of an observation, less its seed.
func (p *Prompt) Request(seen any) (transport.Request, error) {
	known, messages, err := p.messages(seen)
	return transport.Request{Messages: messages, Observation: known, Template: p.source}, err
}

// Reply returns what the game is given of an outside player's response.
func (p *Prompt) Reply(response transport.Response) game.Reply {
	reply := game.Reply{
		Text: replytext.Unwrap(response.Spoken()), Written: &response.Text, Cut: response.Cut,
		Cost: game.Cost{TokensRead: response.TokensRead, TokensWritten: response.TokensWritten},
	}
	if isThought := p.game.IsThought; isThought != nil && reply.Text == "" && !response.Cut {
		if unclosed := replytext.Unwrap(replytext.StripClosedReasoning(response.Text)); isThought(unclosed) {
			reply.Text = unclosed
		}
	}
	if cleanUp := p.game.CleanUp; cleanUp != nil {
		reply.Text = cleanUp(reply.Text)
	}
	return reply
}
