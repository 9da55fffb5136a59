package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
)

// addLabelFlag adds --label, for store.SetLabel.
func addLabelFlag(cmd *cobra.Command) *string {
	text := new(string)
	cmd.Flags().Var((*label)(text), "label", "a `name` for the folder in 'frugal compare' and 'frugal report', which take those that share one as seeds of one condition")
	return text
}

// label is a flag that takes one short line.
type label string

func (l *label) Type() string   { return "string" }
func (l *label) String() string { return string(*l) }

func (l *label) Set(text string) error {
	const longest = 200
	if text = strings.TrimSpace(text); text == "" || len(text) > longest || strings.ContainsAny(text, "\r\n") {
		return fmt.Errorf("it takes one line of at most %d bytes", longest)
	}
	*l = label(text)
	return nil
}
