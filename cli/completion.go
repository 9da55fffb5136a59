package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/frugal/frugal/agents/players"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/evaluation"
)

// flagValues has the built-in values of each flag, which means the same in every command.
var flagValues = map[string]func() []string{
	"boards": boards.Names, "arm": evaluation.ArmNames, "arms": evaluation.ArmNames,
	"player": players.Names, "players": players.Names, "partner": players.Names,
	"rules": func() []string { return []string{ownRules, dialOpRules} }, "ending": evaluation.Endings,
}

// addCompletions has the shell offer those values, or files if none fits.
func addCompletions(cmd *cobra.Command) {
	for name, values := range flagValues {
		// This fails only where the command has no such flag.
		_ = cmd.RegisterFlagCompletionFunc(name, func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
			earlier, offers := typed[:strings.LastIndex(typed, ",")+1], values()
			for i := range offers {
				offers[i] = earlier + offers[i]
			}
			return slices.DeleteFunc(offers, func(offer string) bool { return !strings.HasPrefix(offer, typed) }), cobra.ShellCompDirectiveDefault
		})
	}
	for _, child := range cmd.Commands() {
		addCompletions(child)
	}
}
