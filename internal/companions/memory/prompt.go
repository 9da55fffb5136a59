package memory

import (
	"cmp"
	_ "embed" // for the default template
	"slices"
	"strconv"
	"strings"
	"text/template"

	"github.com/frugal/frugal/agents/transport"
	"github.com/frugal/frugal/internal/text/textfile"
)

//go:embed prompt.tmpl
var defaultPrompt string

// An observation is what a template and a program get. Users' files depend on its names.
type observation struct {
	Question string `json:"question"`
	// Lines are in order of time.
	Lines []Line `json:"lines"`
}

// Files reports whether the lines come from more than one.
func (o observation) Files() bool {
	return slices.ContainsFunc(o.Lines, func(l Line) bool { return l.File != o.Lines[0].File })
}

// A Prompt is a text/template. Its body is the user message, and a template named "system" goes before that.
type Prompt struct{ template *template.Template }

// markup would let a stored line pass for one of a chat template's own tokens, as <|im_end|> and [/INST] are.
var markup = strings.NewReplacer("<", `\u003c`, "[INST]", `\u005bINST]`, "[/", `\u005b/`)

// ReadPrompt reads a template's file, or with no path returns the default.
func ReadPrompt(path string) (_ Prompt, err error) {
	const limit = 1 << 20
	source := defaultPrompt
	if path != "" {
		if source, err = textfile.Read(path, limit); err != nil {
			return Prompt{}, err
		}
	}
	quote := func(text string) string { return markup.Replace(strconv.QuoteToGraphic(text)) }
	t, err := template.New(cmp.Or(path, "the default prompt")).Funcs(template.FuncMap{"quote": quote}).Parse(source)
	return Prompt{t}, err
}

func (p Prompt) request(seen observation) (transport.Request, error) {
	messages, err := transport.Messages(p.template, seen)
	return transport.Request{Messages: messages, Observation: seen}, err
}
