package cli

import (
	"github.com/spf13/cobra"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/internal/jobs/folders"
)

func newExportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export DIR",
		Short: "Write a folder's episodes as JSON, one a line",
		Long: `Write a folder's episodes as JSON, one a line, by board and then by arm.

A run gives those of its evaluation. An experiment and cross-play give those of all their
evaluations in turn, and each line starts with "evaluation", its folder within DIR, and "players".
A task has no episodes. A failed episode's score is null.

In Assignment a matching lists each reviewer's paper, and every index starts at 0. A turn's
move, statements and questions are what its seat said, and "heard" is the same as the
partner receives it. After an illegal record, the candidate is the seat's previous one.
A study, or a game with no form of its own, has its log under "episode".`,
		Example: `  frugal export runs/exact > episodes.jsonl
  frugal export runs/exact --arm T-dialogue --ending 'no agreement'`,
		Args: arguments("a folder that Frugal made"),
	}
	choice := addChoiceFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		warning, err := folders.Export(cmd.Context(), args[0], cmd.OutOrStdout(), choice())
		if err == nil {
			warn(cmd, warning)
		}
		return err
	}
	return cmd
}

// addChoiceFlags adds the flags that pick episodes. Call choice once they are parsed.
func addChoiceFlags(cmd *cobra.Command) (choice func() evaluation.Choice) {
	var chosen evaluation.Choice
	flags := cmd.Flags()
	flags.StringVar(&chosen.Arm, "arm", "", "pick the episodes of this `arm`")
	board := flags.Int("board", 0, "pick the episodes on the board with this `index`, from 0")
	flags.StringVar(&chosen.Ending, "ending", "", "pick by `ending`, such as agreed, 'no agreement', answered or failed")
	flags.BoolVar(&chosen.Worst, "worst", false, "pick the episode with the lowest score")
	return func() evaluation.Choice {
		if flags.Changed("board") {
			chosen.Board = board
		}
		return chosen
	}
}
