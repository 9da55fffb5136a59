package guest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"text/template"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/random"

	"github.com/frugal/frugal/agents/transport"
	"github.com/frugal/frugal/internal/text/textfile"
)

// plainTemplate is for a game with no prompt of its own.
const plainTemplate = "You have a seat in a cooperative game, and know this:\n\n{{json .}}\n\nReply with your move alone."

// A Prompt is a text/template over what a seat knows. Its body is the user
// message, and a template named "system", if it defines one, goes before that.
type Prompt struct {
	game     *game.Any
	source   string
	template *template.Template
	bound    *Bound
}

// ReadPrompt reads a template's file, or with no path returns the game's default.
// Its function json spells a value.
func ReadPrompt(g *game.Any, path string) (_ *Prompt, err error) {
	const limit = 16 << 20
	source := cmp.Or(g.Prompt, plainTemplate)
	if path != "" {
		if source, err = textfile.Read(path, limit); err != nil {
			return nil, err
		}
	}
	return ParsePrompt(g, cmp.Or(path, "the default prompt"), source)
}

// ParsePrompt is [ReadPrompt] for a template's text. Errors call it by the name.
func ParsePrompt(g *game.Any, name, source string) (*Prompt, error) {
	p := &Prompt{game: g, source: source}
	p.template = template.New(name).Funcs(template.FuncMap{"json": func(value any) (string, error) {
		text, err := json.Marshal(value)
		return string(text), err
	}})
	if _, err := p.template.Parse(p.source); err != nil {
		return nil, withoutPrefix(err)
	}
	return p, p.try()
}

// try fills the template in during a few random games, since a mistaken field shows only when it is reached.
func (p *Prompt) try() error {
	const games = 8
	g, stream := p.game, random.Stream(0, "trial")
	set, err := g.Boards.Draw(g.Boards.Names()[0], "validation", 0, games)
	for board := 0; err == nil && board < games; board++ {
		match, err := g.Match(set, board, g.Rules, 0)
		if err != nil {
			return err
		}
		state, err := g.Start(match)
		if err != nil {
			return err
		}
		for _, over := state.Turn(); !over; _, over = state.Turn() {
			seen, reply := state.Observe(), game.Reply{}
			if _, _, err := p.messages(seen); err != nil {
				return err
			}
			if g.Random != nil && stream.IntN(5) > 0 { // the others are illegal
				reply.Text = g.Random(seen, stream)
			}
			state.Apply(reply)
		}
	}
	return err
}

// Text returns the messages for an observation. The first is empty if the template has none for the system.
func (p *Prompt) Text(seen any) (system, user string, err error) {
	_, messages, err := p.messages(seen)
	if err != nil {
		return "", "", err
	}
	if len(messages) > 1 {
		system = messages[0].Content
	}
	return system, messages[len(messages)-1].Content, nil
}

// Situation returns an observation as a template and a program get it.
func Situation(g *game.Any, seen any) any {
	if g.Situation == nil {
		return seen
	}
	return g.Situation(seen)
}

// messages returns what a seat knows, as data and as a prompt.
func (p *Prompt) messages(seen any) (known any, _ []transport.Message, err error) {
	if known, err = p.bound.apply(Situation(p.game, seen)); err != nil {
		return nil, nil, err
	}
	messages, err := transport.Messages(p.template, known)
	return known, messages, err
}

// withoutPrefix leaves a template's error as FILE:LINE: cause.
func withoutPrefix(err error) error {
	return fmt.Errorf("%s", strings.TrimPrefix(err.Error(), "template: "))
}
