package cli

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/frugal/frugal/agents/players"
	"github.com/frugal/frugal/game"
)

// flagValues has a game's values of each flag, which means the same in every command.
var flagValues = map[string]func(*game.Any) []string{
	"game":   func(g *game.Any) []string { return []string{g.Name} },
	"boards": func(g *game.Any) []string { return g.Boards.Names() }, "arm": (*game.Any).ArmNames, "arms": (*game.Any).ArmNames,
	"player": players.Names, "players": players.Names, "partner": players.Names,
	"rules":  func(g *game.Any) []string { return []string{cmp.Or(g.Variant, ownRules)} },
	"ending": func(g *game.Any) []string { return append(slices.Clone(g.Endings), game.Failed) },
}

// addCompletions has the shell offer the values of all the games, or files if none fits.
func addCompletions(cmd *cobra.Command, games []*game.Any) {
	for name, of := range flagValues {
		values := func() (all []string) {
			for _, g := range games {
				all = append(all, slices.DeleteFunc(of(g), func(value string) bool { return slices.Contains(all, value) })...)
			}
			return all
		}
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
		addCompletions(child, games)
	}
}
