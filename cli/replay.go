package cli

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/jobs/folders"
	"github.com/frugal/frugal/internal/text/terminal"
)

func newReplayCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "replay DIR|FILE",
		Short: "Score stored conversations again, show one, or play them at other budgets",
		Long: `Score stored conversations again, show one, or play them at other budgets.

With a DIR made by 'frugal eval' or 'frugal run', one arm's transcripts go through
the rules again: T-dialogue's, unless --arm names another. One conversation is
shown turn by turn: the first that --board, --ending and --worst allow. The whole
board follows, with the best decision if the game gives it.

With --ladder, the same team plays that arm's boards and seeds again at zero, half,
normal, double and unlimited budgets. The ladder is stored, and resumes. For a
chat: or exec: player it first says how many calls it needs, and makes them only if
--player or --partner names that player again. Nothing else here calls a player.

With a FILE of DialOp's games, and its --game, the accepted proposals are scored on their
boards. The scores that the file logs play no part, and any that differ are reported.`,
		Example: `  frugal replay runs/exact --worst
  frugal replay runs/exact --arm T-corrupt --board 12
  frugal replay runs/exact --ladder
  frugal replay optimization.jsonl --json
  frugal replay mediation.jsonl --game mediation`,
		Args: arguments("the folder of an evaluation or a run, or a file of DialOp's games"),
	}
	choice, workers, asJSON := addChoiceFlags(cmd), addWorkersFlag(cmd), addJSONFlag(cmd)
	ladder := cmd.Flags().Bool("ladder", false, "play the arm again at five budgets")
	seats := addSeatFlags(cmd, "with --ladder, the `player` again, if it has moved or is a chat: or exec: player")
	addPlayerSeatFlag(cmd, "--player")
	addGameFlag(cmd)
	addRemoteFlags(cmd)
	out := addOutFlag(cmd, "with --ladder, the `folder` to store it in (default inside DIR)")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := seats.refuseUnused(); err != nil {
			return err
		}
		if info, err := os.Stat(args[0]); err == nil && !info.IsDir() {
			return replayGames(cmd, args[0], *asJSON)
		}
		stored, err := folders.Evaluation(args[0])
		if err != nil {
			return err
		}
		if err := checkGameFlag(cmd, stored.Recipe.Game.Name, args[0]); err != nil {
			return err
		}
		chosen := choice()
		arm, err := stored.Arm(chosen.Arm)
		if err != nil {
			return err
		}
		if *ladder {
			return replayLadder(cmd, stored, arm.Name, seats, cmp.Or(*out, stored.LadderDir(arm.Name)), *workers, *asJSON)
		}
		return replayArm(cmd, stored, arm.Name, chosen, *asJSON)
	}
	return cmd
}

func replayGames(cmd *cobra.Command, path string, asJSON bool) error {
	err := refuseFlags(cmd, "needs the folder of an evaluation, not a file", "ladder", "arm", "board", "ending", "worst", "player", "partner", "seat", "out", "remote")
	if err != nil {
		return err
	}
	g, err := chosenGame(cmd)
	if err != nil {
		return err
	}
	summary, err := evaluation.ScoreRecorded(g, path)
	if err != nil {
		return suggestGame(cmd, err, path)
	}
	for _, difference := range summary.Differences {
		printNotice(cmd, "warning: "+difference)
	}
	if asJSON {
		return printJSON(cmd, summary)
	}
	text := fmt.Sprintf("Score %.6f over %d games, of which %s ended in agreement\n", summary.Score, summary.Episodes, formatShare(summary.AgreementRate))
	for _, measure := range slices.Sorted(maps.Keys(summary.Measures)) {
		text += fmt.Sprintf("Mean %s %s\n", measure, formatScore(summary.Measures[measure]))
	}
	_, err = fmt.Fprint(cmd.OutOrStdout(), text)
	return err
}

func replayArm(cmd *cobra.Command, stored *evaluation.Stored, arm string, choice evaluation.Choice, asJSON bool) error {
	if err := refuseFlags(cmd, "needs --ladder", "player", "partner", "seat", "out", "remote"); err != nil {
		return err
	}
	// Failures may lie in any arm, and are wanted wherever they are.
	if choice.Ending != game.Failed {
		choice.Arm = arm
	}
	entry, err := stored.Log().First(choice)
	if err != nil {
		return err
	}
	summary, err := stored.Replay(cmd.Context(), arm)
	if err != nil {
		return err
	}
	warn(cmd, stored.Finished())
	if asJSON {
		line, err := stored.Log().Line(entry)
		if err != nil {
			return err
		}
		return printJSON(cmd, joined{map[string]string{"arm": arm}, summary, filedResult(stored), map[string]any{"conversation": line}})
	}
	if err := printConversation(cmd, stored.Recipe.Game, entry); err != nil {
		return err
	}
	board, err := game.At(stored.Recipe.Boards, entry.Board)
	if err != nil {
		return err
	}
	text, err := stored.Recipe.Game.Uncover(board, entry.Episode)
	if err != nil {
		return err
	}
	for line := range strings.Lines("\n" + text) {
		fmt.Fprintln(cmd.OutOrStdout(), terminal.Printable(strings.TrimSuffix(line, "\n")))
	}
	if summary.Episodes > 0 {
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "\n%s replays to a score of %.6f over %d episodes\n", arm, summary.Score.Mean, summary.Episodes)
	}
	return err
}
