package cli

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/frugal/frugal/game"
)

// commandLine finds where help or a message gives a command: in quotes, after a colon, or as an example.
var commandLine = regexp.MustCompile(`(?m)(^ +|'|: )frugal `)

// hint puts the program's own name in the commands that a text gives. No other program has its games.
func hint(cmd *cobra.Command, text string) string {
	return commandLine.ReplaceAllStringFunc(text, func(found string) string {
		return found[:len(found)-len("frugal ")] + cmd.Root().Name() + " "
	})
}

// nameHelp applies [hint] to the help of a command and of those below it.
func nameHelp(cmd *cobra.Command) {
	cmd.Long, cmd.Example = hint(cmd, cmd.Long), hint(cmd, cmd.Example)
	cmd.Flags().VisitAll(func(f *pflag.Flag) { f.Usage = hint(cmd, f.Usage) })
	for _, child := range cmd.Commands() {
		nameHelp(child)
	}
}

// printNotice writes a line to standard error, after the program's name.
func printNotice(cmd *cobra.Command, text string) {
	fmt.Fprintf(cmd.ErrOrStderr(), "%s: %s\n", cmd.Root().Name(), hint(cmd, text))
}

// warn prints a warning, if there is one.
func warn(cmd *cobra.Command, warning error) {
	if warning != nil {
		printNotice(cmd, "warning: "+warning.Error())
	}
}

// forAssignment returns commands that only Assignment has. In a program without that game they say so.
func forAssignment(games []*game.Any, commands ...*cobra.Command) []*cobra.Command {
	if slices.Contains(gameNames(games), game.First) {
		return commands
	}
	for _, cmd := range commands {
		refusal := fmt.Errorf("%s is only for the game %s, which this program lacks", cmd.Name(), game.First)
		*cmd = cobra.Command{
			Use: cmd.Name(), Short: "Only for " + game.First + ", which this program lacks", DisableFlagParsing: true,
			RunE: func(*cobra.Command, []string) error { return refusal },
		}
	}
	return commands
}
