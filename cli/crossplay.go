package cli

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/frugal/frugal/agents/transport"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/internal/jobs/crossplay"
)

func newCrossPlayCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "crossplay PLAYER PLAYER...",
		Short: "Play every pair among several players, to see who can work with a stranger",
		Long: `Play every pair among several players, to see who can work with a stranger.

A PLAYER is a member's file, builtin:NAME, scripted:NAME, chat:BASE_URL or exec:COMMAND.
Each meets every other, and itself, on the same test boards with the same seeds. One of
a pair has seat 0, or --seat, and the other all the rest, and then they change places.

Each pair is an evaluation in a folder of its own, which 'frugal replay' and
'frugal export' take. The same command again resumes, and with another player
added it plays only the new pairs.`,
		Example: `  frugal crossplay builtin:frozen builtin:taught scripted:exact
  frugal crossplay runs/a/frozen.member runs/b/frozen.member --count 2000 --out runs/seeds --json
  frugal crossplay builtin:frozen chat:http://127.0.0.1:8080/v1 --model NAME --count 20`,
	}
	choice, workers, asJSON := addBoardsFlags(cmd, 500), addWorkersFlag(cmd), addJSONFlag(cmd)
	out := addOutFlag(cmd, "the `folder` for the pairs and the table (default under runs/, named for the boards and the arm)")
	armName := cmd.Flags().String("arm", "", "the `arm` that every pair plays (default the treatment)")
	addRulesFlag(cmd)
	addRosterFlags(cmd)
	addPlayerSeatFlag(cmd, "the row's player")
	addRemoteFlags(cmd)
	playSeed := addSeedFlag(cmd, "play-seed", "the `number` that fixes the players' draws (default --seed)")

	cmd.RunE = func(cmd *cobra.Command, sources []string) error {
		g, set, err := choice.Test()
		if err != nil {
			return err
		}
		if err := checkSeat(cmd, g.Seats); err != nil {
			return err
		}
		roster, err := enter(cmd, g, sources)
		if err != nil {
			return err
		}
		arms, err := armsFor(cmd, g, roster.Players(), cmp.Or(*armName, g.TreatmentName()))
		if err != nil {
			return err
		}
		recipe := crossplay.Recipe{Game: g, Boards: set, Arm: arms[0], Seed: choice.Seed, Seat: playerSeat(cmd)}
		if cmd.Flags().Changed("play-seed") {
			recipe.Seed = *playSeed
		}
		id, err := recipe.ID()
		if err != nil {
			return err
		}
		dir := cmp.Or(*out, filepath.Join("runs", "crossplay-"+id))

		if err := keepPrivate(cmd, dir); err != nil {
			return err
		}
		table, err := withOptions(cmd, workersFor(cmd, *workers, slices.ContainsFunc(sources, transport.Opens)), func(options evaluation.Options) (crossplay.Table, error) {
			return crossplay.Run(cmd.Context(), dir, recipe, roster, options)
		})
		if printSpent(cmd.ErrOrStderr(), err, roster.Journals()...); err != nil {
			return err
		}
		if *asJSON {
			err = printJSON(cmd, struct {
				Folder string `json:"folder"`
				crossplay.Table
			}{dir, table})
		} else {
			err = printCrossPlay(cmd, dir, table)
		}
		return cmp.Or(err, table.Failures(dir))
	}
	return cmd
}

// printCrossPlay shows the scores as a square, and then a row for each pair.
func printCrossPlay(cmd *cobra.Command, dir string, table crossplay.Table) error {
	w := cmd.OutOrStdout()
	header := []string{"", "player"}
	var square, pairs [][]string
	for a, player := range table.Players {
		header = append(header, strconv.Itoa(a))
		row := []string{strconv.Itoa(a), player.Source}
		for b, pair := range table.Pairs[a] {
			row = append(row, formatScore(pair.Score))
			gap := noFigure
			if a != b && pair.Gap.Boards > 1 {
				gap = pair.Gap.String()
			}
			pairs = append(pairs, []string{
				fmt.Sprintf("%d with %d", a, b), formatScore(pair.Score), gap,
				formatOptional("%.1f%%", pair.AgreementRate, 100), formatShare(pair.LegalRate), pair.Folder,
			})
		}
		square = append(square, row)
	}

	fmt.Fprintf(w, "%s on %d boards of %s, with the row's player in seat %d and the column's in the rest\n", table.Arm, table.Count, table.Boards, table.Seat)
	if err := printTable(cmd, header, square); err != nil {
		return err
	}
	fmt.Fprintln(w, "\nThe gap is a pair's score less that of its weaker player's own team, with a 95% interval. Below zero, the two do not understand each other.")
	if err := printTable(cmd, []string{"pair", "score", "gap", "agreed", "legal", "folder"}, pairs); err != nil {
		return err
	}
	for a, player := range table.Players {
		if name := player.String(); name != player.Source {
			fmt.Fprintf(w, "Player %d is %s\n", a, name)
		}
	}
	_, err := fmt.Fprintf(w, "Stored in %s\n", dir)
	return err
}
