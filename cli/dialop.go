package cli

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/frugal/frugal/agents/players"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/dialop"
)

// evalDialOp is eval under DialOp's own rules.
func evalDialOp(cmd *cobra.Command, recipe dialop.Recipe, out string, workers int, asJSON bool) (err error) {
	seated, team := &players.Seated{}, dialop.Team{}
	if slices.Contains(recipe.Players[:], game.Seat{Source: dialop.RecordedPlayer}) {
		recipe, err = recipe.WithRecorded()
	} else if seated, team, err = players.SeatDialOp(recipe.Players, guestSettings(cmd)); err == nil {
		recipe = recipe.With(team)
	}
	if err != nil {
		return err
	}
	dir, err := folderFor(out, "dialop-", &recipe.Players, func() (string, error) { return recipe.ID() })
	if err != nil {
		return err
	}
	result, err := playSeated(cmd, seated, workers, func(options evaluation.Options) (dialop.Result, error) {
		return dialop.Run(cmd.Context(), dir, recipe, team, options)
	}, dir)
	if err != nil {
		return inFolderError{err, dir}
	}
	if asJSON {
		err = printJSON(cmd, struct {
			Folder string `json:"folder"`
			dialop.Result
		}{dir, result})
	} else if err = printDialOp(cmd, result); err == nil {
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "Stored in %s\n", dir)
	}
	if err != nil || result.Failed == 0 {
		return err
	}
	failed, err := (&dialop.Stored{Dir: dir, Recipe: recipe}).First(evaluation.Choice{Ending: game.Failed})
	if err != nil {
		return err
	}
	return fmt.Errorf("%s; the first was on board %d, %s", failedNotice(result.Failed), failed.Board, failed.Failure)
}

func printDialOp(cmd *cobra.Command, result dialop.Result) error {
	w := cmd.OutOrStdout()
	fmt.Fprintf(w, "%s on %d boards of %s, under DialOp's rules\n", evaluation.TeamName(result.Players), result.Episodes+result.Failed, result.Boards)
	if result.Episodes > 0 {
		err := printTable(cmd,
			[]string{"score", "95% interval", "agreed", "replies", "parsed as written", "after clean-up", "legal", "tokens read", "tokens written"},
			[][]string{{
				fmt.Sprintf("%.6f", result.Score), formatInterval(result.Episodes, result.Interval), formatShare(result.AgreementRate),
				strconv.Itoa(result.Replies), formatShare(result.AsWrittenRate), formatShare(result.CleanedRate), formatShare(result.LegalRate),
				strconv.Itoa(result.Cost.TokensRead), strconv.Itoa(result.Cost.TokensWritten),
			}})
		if err != nil {
			return err
		}
	}
	_, err := fmt.Fprintf(w, "These rules have no budget, so the score does not compare with an arm's.\nDigest %s\n", result.Digest)
	return err
}

func replayDialOp(cmd *cobra.Command, dir string, choice evaluation.Choice, asJSON bool) error {
	if err := refuseFlags(cmd, "does not go with DialOp's rules, which have no budget", "ladder", "player", "partner", "out"); err != nil {
		return err
	}
	stored, err := dialop.Open(dir)
	if err != nil {
		return err
	}
	entry, err := stored.First(choice)
	if err != nil {
		return err
	}
	result, err := stored.Verify(cmd.Context())
	if err != nil {
		return err
	}
	w := cmd.OutOrStdout()
	if asJSON {
		return printJSON(cmd, struct {
			dialop.Result
			Conversation any `json:"conversation"`
		}{result, entry.Line()})
	}
	fmt.Fprintf(w, "Board %d\n", entry.Board)
	for _, turn := range entry.Episode.Turns {
		// Quoted, so that a player's text cannot drive the terminal.
		fmt.Fprintf(w, "Seat %d: %q\n", turn.Seat, turn.Text)
		if turn.Reason != "" {
			fmt.Fprintf(w, "  (illegal, %s)\n", turn.Reason)
		}
	}
	if entry.Failed() {
		fmt.Fprintf(w, "Failed, and not scored: %q\n\n", entry.Failure)
	} else {
		fmt.Fprintf(w, "Ending: %s, which scores %s\n\n", entry.Ending(), formatScore(entry.Episode.Score))
	}
	return printDialOp(cmd, result)
}
