package transport

import (
	"errors"
	"fmt"
	"strings"
	"text/template"
)

// Messages fills in a template. Its body is the user message, and a template named "system", if it defines one, goes before that.
func Messages(prompt *template.Template, known any) ([]Message, error) {
	var messages []Message
	for _, part := range []struct {
		role     string
		template *template.Template
	}{{"system", prompt.Lookup("system")}, {"user", prompt}} {
		if part.template == nil {
			continue
		}
		var text strings.Builder
		if err := part.template.Execute(&text, known); err != nil {
			return nil, errors.New(strings.TrimPrefix(err.Error(), "template: "))
		}
		content := strings.TrimSpace(text.String())
		if content == "" {
			return nil, fmt.Errorf("%s: the %s message comes out empty", prompt.Name(), part.role)
		}
		messages = append(messages, Message{Role: part.role, Content: content})
	}
	return messages, nil
}
