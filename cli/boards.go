package cli

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/survey"
)

func newBoardsCommand() *cobra.Command {
	return newGroup("boards", "Make board files, and solve them", newGenerateCommand(), newSolveCommand())
}

func newGenerateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "generate",
		Short: "Draw boards and write them to a file",
		Long: `Draw boards and write them to a file, one a line. Assignment's are in DialOp's format.

A board depends only on its set, purpose, seed and index, so a longer file starts
with a shorter one. Test boards are the ones that 'frugal eval' plays.`,
		Example: `  frugal boards generate --boards main --count 1000 --seed 7 --out boards.jsonl
  frugal boards generate --boards hard --count 100000 --purpose training --out hard.jsonl.gz`,
		Args: arguments(),
	}
	choice, workers, asJSON := addBoardsFlags(cmd, 1000), addWorkersFlag(cmd), addJSONFlag(cmd)
	cmd.Flag("boards").Usage = "the `set` to draw from, such as main, hard or dialop (default the game's first)"
	cmd.Flag("count").Usage = fmt.Sprintf("how many boards (default %d)", choice.DefaultCount)
	out := addOutFlag(cmd, "the `file` to write, gzipped if it ends in .gz (default under runs/boards/)")
	purpose := cmd.Flags().String("purpose", game.Test, "which `boards` to draw: training, validation or test")

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		g, err := chosenGame(cmd)
		if err != nil {
			return err
		}
		set, err := g.Boards.Draw(cmp.Or(choice.Name, g.Boards.Names()[0]), *purpose, choice.Seed, cmp.Or(choice.Count, choice.DefaultCount))
		if err != nil {
			return err
		}
		origin := set.Origin()
		name := strings.TrimPrefix(fmt.Sprintf("%s-%s-%s-seed%d-%d.jsonl", g.StoredName(), origin.Name, origin.Purpose, origin.Seed, set.Len()), "-")
		path := cmp.Or(*out, filepath.Join("runs", "boards", name))

		progress := startProgress(cmd, "drawing boards", set.Len())
		err = survey.Write(cmd.Context(), set, path, survey.Options{Workers: *workers, Progress: progress.Add})
		progress.Close()
		if err != nil {
			return err
		}
		if *asJSON {
			return printJSON(cmd, map[string]any{"file": path, "boards": origin.Name, "count": set.Len(), "purpose": origin.Purpose, "seed": origin.Seed})
		}
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "Wrote %d %s boards of %s to %s\n", set.Len(), origin.Purpose, origin.Name, path)
		return err
	}
	return cmd
}
