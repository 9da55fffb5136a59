package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/internal/jobs/export"
	"github.com/frugal/frugal/internal/jobs/folders"
	"github.com/frugal/frugal/internal/text/terminal"
)

func newExportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export DIR",
		Short: "Write a folder's episodes as JSON Lines or CSV",
		Long: `Write a folder's episodes as JSON Lines or CSV, one a line, by board and then by arm.

A run gives those of its evaluation. An experiment and cross-play give those of all their
evaluations in turn, and each line starts with "evaluation", its folder within DIR, and "players".
A task has no episodes. A failed episode's score is null.

In Assignment a matching lists each reviewer's paper, and every index starts at 0. A turn's
move, statements and questions are what its seat said, and "heard" is the same as the
partner receives it. After an illegal record, the candidate is the seat's previous one.
A study, or a game with no form of its own, has its log under "episode".

--with adds fields, in any game:
  board         "board_data": the board, as a line of a board file
  players       "players": each seat's
  seed          "board_seed" and "play_seed"
  text          in "by_call", what each player wrote, and the text that the game got
  observations  there too, all that the seat knew, as an exec: player gets it
  prompts       there too, the messages that a chat: or exec: player was sent

--selfplay gives the episodes that a run learned from, with "lineage", "generation", "learner",
"learner_seats", "partner", "rules", and "fork": the call at which a branch leaves its conversation.

In CSV, a list or an object is one cell of JSON, but each part of the cost has a column.`,
		Example: `  frugal export runs/exact > episodes.jsonl
  frugal export runs/exact --arm T-dialogue --ending 'no agreement'
  frugal export runs/chat --with board,text,prompts > sent.jsonl
  frugal export runs/mine --selfplay --format csv > practice.csv`,
		Args: arguments("a folder that Frugal made"),
	}
	choice := addChoiceFlags(cmd)
	with := cmd.Flags().StringSlice("with", nil, "the further `fields`, with commas between: "+strings.Join(export.Extras, ", ")+", or all")
	format := cmd.Flags().String("format", "jsonl", "the `form` of the output: jsonl or csv")
	selfPlay := cmd.Flags().Bool("selfplay", false, "write the episodes that a run learned from")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		request, w := export.Request{SelfPlay: *selfPlay, Choice: choice(), With: *with, CSV: *format == "csv"}, cmd.OutOrStdout()
		if request.CSV {
			w = terminal.Raw(w)
		} else if *format != "jsonl" {
			return usageError(cmd, fmt.Errorf("--format is jsonl or csv, not %q", *format))
		}
		warning, err := folders.Export(cmd.Context(), args[0], w, request)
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
