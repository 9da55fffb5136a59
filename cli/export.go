package cli

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/games/dialop"
	"github.com/frugal/frugal/internal/companions/studies"
	"github.com/frugal/frugal/internal/companions/studies/all"
)

func newExportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export DIR",
		Short: "Write an evaluation's episodes as JSON, one a line",
		Long: `Write an evaluation's episodes as JSON, one a line, by board and then by arm.

DIR is a folder made by 'frugal eval', 'run' or 'study'. A matching lists each
reviewer's paper, and every index starts at 0. A turn's move, statements and questions
are what its seat said, and "heard" is the same as the partner receives it. After an
illegal record, the candidate is the seat's previous one. A failed episode's score is null.
A study's line has its own log under "episode".`,
		Example: `  frugal export runs/exact > episodes.jsonl
  frugal export runs/exact --arm T-dialogue --ending 'no agreement'`,
		Args: arguments("the folder of an evaluation or a run"),
	}
	choice := addChoiceFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch dir := args[0]; {
		case studies.Is(dir):
			study, err := all.In(dir)
			if err != nil {
				return err
			}
			return study.Export(cmd.Context(), dir, cmd.OutOrStdout(), choice())
		case dialop.Is(dir):
			return export(cmd, dialop.Open, dir, choice())
		default:
			return export(cmd, evaluation.Open, dir, choice())
		}
	}
	return cmd
}

// An exporter is a folder of episodes whose result is an R.
type exporter[R any] interface {
	Export(context.Context, io.Writer, evaluation.Choice) error
	Result() (R, error)
}

func export[R any, E exporter[R]](cmd *cobra.Command, open func(string) (E, error), dir string, choice evaluation.Choice) error {
	stored, err := open(dir)
	if err != nil {
		return err
	}
	if err := stored.Export(cmd.Context(), cmd.OutOrStdout(), choice); err != nil {
		return err
	}
	warnUnfinished(cmd, stored)
	return nil
}

// addChoiceFlags adds the flags that pick episodes. Call choice once they are parsed.
func addChoiceFlags(cmd *cobra.Command) (choice func() evaluation.Choice) {
	var chosen evaluation.Choice
	flags := cmd.Flags()
	flags.StringVar(&chosen.Arm, "arm", "", "pick the episodes of this `arm`")
	board := flags.Int("board", 0, "pick the episodes on the board with this `index`, from 0")
	flags.StringVar(&chosen.Ending, "ending", "", "pick by `ending`: agreed, 'no agreement', answered or failed")
	flags.BoolVar(&chosen.Worst, "worst", false, "pick the episode with the lowest score")
	return func() evaluation.Choice {
		if flags.Changed("board") {
			chosen.Board = board
		}
		return chosen
	}
}

// warnUnfinished says so if what was printed is only part of an evaluation.
func warnUnfinished[R any](cmd *cobra.Command, stored interface{ Result() (R, error) }) {
	if _, err := stored.Result(); err != nil {
		fmt.Fprintln(cmd.ErrOrStderr(), "frugal: warning:", err)
	}
}
