package cli

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/report"
)

// addArmsHelp has a command's help list the arms of the game that its flags choose.
func addArmsHelp(cmd *cobra.Command) {
	cmd.SetHelpFunc(func(cmd *cobra.Command, args []string) {
		if g, err := chosenGame(cmd); err == nil {
			cmd.Long += "\n\n" + describeArms(g)
		}
		cmd.Root().HelpFunc()(cmd, args)
	})
}

func describeArms(g *game.Any) string {
	var text strings.Builder
	w := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	list := func(heading string, arms []game.Arm[any]) {
		if len(arms) > 0 {
			fmt.Fprintln(w, heading)
		}
		for _, arm := range arms {
			fmt.Fprintf(w, "  %s\t%s\n", arm.Name, report.Meaning(g, arm.Name))
		}
	}
	usual, further := g.AllArms(g.Rules)
	list(fmt.Sprintf("The usual arms of %s (for another game's, add --game):", g.Name), usual)
	list("Those that are played only if --arms names them:", further)
	_ = w.Flush() // a builder cannot fail
	return text.String()
}
