package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/frugal/frugal/internal/jobs/folders"
)

func newBundleCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "bundle DIR --out FOLDER",
		Short: "Copy a folder with all that a referee needs to check it",
		Long: `Copy a folder with all that a referee needs to check it.

DIR is any finished folder that Frugal made. The copy also has its members' files, its report
with LaTeX and PDF, and BUNDLE.md, which says how it was made and how to check it.
The copy must then pass 'frugal verify --play', which takes as long as the play did. For a
study, a task, a person, or a chat: or exec: player, it is verified without --play.`,
		Example: `  frugal bundle runs/team --out paper/evidence
  frugal bundle runs/team --out paper/evidence --member archive/frozen.member`,
		Args: arguments("a folder that Frugal made"),
	}
	out, workers, asJSON := addOutFlag(cmd, "the new `folder`"), addWorkersFlag(cmd), addJSONFlag(cmd)
	moved := cmd.Flags().StringArray("member", nil, "the `file` of a member that has moved; give it once for each")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *out == "" {
			return usageError(cmd, errors.New("bundle needs --out, the folder to make"))
		}
		options, closeProgress := evaluationOptions(cmd, *workers)
		b, err := folders.Bundle(cmd.Context(), args[0], *out, *moved, options)
		switch closeProgress(); {
		case err != nil:
			return err
		case *asJSON:
			return printJSON(cmd, b)
		}
		passed := "It passes 'frugal verify'. Its players cannot play again from the folder alone, so --play does not apply."
		if b.Play {
			passed = "It passes 'frugal verify --play'."
		}
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "The bundle is %s, and its report %s\n%s\n", b.Folder, b.Report.Page, hint(cmd, passed))
		return err
	}
	return cmd
}
