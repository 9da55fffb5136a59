package transport

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
)

// A form says which of the [extras] a request goes without, a bit for each.
type form uint32

// extras are the parts of a request that the user never asked for, with the words in which servers refuse them.
var extras = []struct {
	name    string
	refusal *regexp.Regexp
}{
	{"seed", regexp.MustCompile(`(?i)(?:\b|_)seed\b`)},
	{systemRole, regexp.MustCompile(`(?i)\b(?:system|developer)\W{0,3}[ _]?(?:role|message|prompt|instruction)|\broles?\b.{0,80}\bsystem\b|` +
		`\bsystem\W{0,3} (?:is )?(?:not|un)|roles must alternate|only (?:the )?user and (?:assistant|model)|messages\W{0,3}0\W{0,3}role\b`)},
	{"stream", regexp.MustCompile(`(?i)(?:unknown|unrecognized|unsupported|extra|unexpected) (?:name|field|param|key|request|forbidden).{0,40}\bstream\b|body stream\]`)},
}

const systemRole = "system role"

// names lists what the form goes without.
func (f form) names() (names []string) {
	for i, extra := range extras {
		if f&(1<<i) != 0 {
			names = append(names, extra.name)
		}
	}
	return names
}

func formWithout(names []string) (f form) {
	for i, extra := range extras {
		if slices.Contains(names, extra.name) {
			f |= 1 << i
		}
	}
	return f
}

// fields returns a request's JSON fields in this form. The user's own are added later.
func (f form) fields(model string, request Request) map[string]any {
	fields := map[string]any{"model": model, "messages": request.Messages, "seed": request.Seed, "stream": false}
	for _, name := range f.names() {
		if delete(fields, name); name == systemRole && hasSystem(request) {
			system, first := request.Messages[0], request.Messages[1]
			first.Content = system.Content + "\n\n" + first.Content
			fields["messages"] = append([]Message{first}, request.Messages[2:]...)
		}
	}
	return fields
}

func hasSystem(request Request) bool {
	return len(request.Messages) > 1 && request.Messages[0].Role == "system"
}

// plainer returns the form without the first extra that a refusal names, or the same form if it names none that was sent.
func (f form) plainer(refusal string, request Request, own map[string]json.RawMessage) form {
	// A server may quote the prompt, whose words are no complaint.
	for _, message := range request.Messages {
		refusal = strings.ReplaceAll(refusal, message.Content, "")
	}
	for i, extra := range extras {
		sent := f&(1<<i) == 0 && own[extra.name] == nil && (extra.name != systemRole || hasSystem(request))
		if sent && extra.refusal.MatchString(refusal) {
			return f | 1<<i
		}
	}
	return f
}
