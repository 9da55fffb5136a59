package guest

import (
	_ "embed" // for the default template
	"fmt"
	"strings"
	"text/template"

	"github.com/frugal/frugal/agents/transport"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/internal/text/textfile"
)

//go:embed prompt.tmpl
var defaultTemplate string

// A Prompt is a text/template over what a seat knows. Its body is the user
// message, and a template named "system", if it defines one, goes before that.
type Prompt struct {
	source   string
	template *template.Template
}

// A dialect is what the prompts for one game have in common.
type dialect struct {
	defaultTemplate string
	// trial returns the situations of a short game. A mistaken field shows only
	// when it is reached, so a template is tried on them first.
	trial func() ([]any, error)
}

var conducted = dialect{defaultTemplate, func() (situations []any, err error) {
	game, err := conductor.New(conductor.DefaultRules(), trialBoard, 0, 0)
	if err != nil {
		return nil, err
	}
	for _, record := range []string{"01234567 propose r0p0=000 r0p1?", "01234567 reject", "01234567"} {
		situations = append(situations, situationOf(game.Observe()))
		game.Apply(conductor.Reply{Text: record})
	}
	return situations, nil
}}

var (
	trialBoard    = boards.Board{Seen: [2]boards.CellSet{1, 1}}
	trialMatching = boards.Matching{0, 1, 2, 3, 4, 5, 6, 7}
)

// ReadPrompt reads a template's file, or with no path returns the default.
func ReadPrompt(path string) (*Prompt, error) { return conducted.read(path) }

func (d dialect) read(path string) (*Prompt, error) {
	if path == "" {
		return d.parse("the default prompt", d.defaultTemplate)
	}
	const limit = 16 << 20
	source, err := textfile.Read(path, limit)
	if err != nil {
		return nil, err
	}
	return d.parse(path, source)
}

func (d dialect) parse(name, source string) (*Prompt, error) {
	parsed, err := template.New(name).Parse(source)
	if err != nil {
		return nil, withoutPrefix(err)
	}
	p := &Prompt{source, parsed}
	situations, err := d.trial()
	for i := 0; err == nil && i < len(situations); i++ {
		_, err = p.messages(situations[i])
	}
	return p, err
}

func (p *Prompt) messages(known any) ([]transport.Message, error) {
	var messages []transport.Message
	for _, part := range []struct {
		role     string
		template *template.Template
	}{{"system", p.template.Lookup("system")}, {"user", p.template}} {
		if part.template == nil {
			continue
		}
		var text strings.Builder
		if err := part.template.Execute(&text, known); err != nil {
			return nil, withoutPrefix(err)
		}
		content := strings.TrimSpace(text.String())
		if content == "" {
			return nil, fmt.Errorf("%s: the %s message comes out empty", p.template.Name(), part.role)
		}
		messages = append(messages, transport.Message{Role: part.role, Content: content})
	}
	return messages, nil
}

// withoutPrefix leaves a template's error as FILE:LINE: cause.
func withoutPrefix(err error) error {
	return fmt.Errorf("%s", strings.TrimPrefix(err.Error(), "template: "))
}
