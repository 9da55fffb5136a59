package cli

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"github.com/frugal/frugal/game"
)

func newCeilingsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "ceilings",
		Short: "Show what an exact listener scores after so many statements",
		Long: `Show what an exact listener scores after so many statements.

Each rung is a rule for what the listener learns. Assignment's are:
  alone         nothing
  random        its partner's cells that it lacks, in random order
  tell          those same cells, highest first
  ask           the answers to questions about its current matching
  fair          the better of tell and ask, for each board and listener
  omniscient    at each step, the cell that leaves the highest true score
  random-blind  any of its partner's cells, in random order
  tell-blind    its partner's highest cells

Only the blind rungs are open to a real speaker. Other games have their own rungs, which
the manual explains.`,
		Example: `  frugal ceilings --boards main --count 20000
  frugal ceilings --boards optimization.jsonl --statements 0,2,16 --json`,
		Args: arguments(),
	}
	choice, workers, asJSON := addBoardsFlags(cmd, 20000), addWorkersFlag(cmd), addJSONFlag(cmd)
	statements := cmd.Flags().IntSlice("statements", []int{1, 4, 8}, "the `numbers` of statements to measure after")

	ties := cmd.Flags().String("ties", randomTies, "the `order` among equal matchings: random, or first, which the hardness filter selects against")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *ties != randomTies && *ties != firstTies {
			return usageError(cmd, fmt.Errorf("--ties is %q: use %s or %s", *ties, randomTies, firstTies))
		}
		g, set, err := choice.Test()
		if err != nil {
			return err
		}
		if g.Solver == nil {
			return fmt.Errorf("%s has no solver, and so no rungs", g.Name)
		}
		measures := map[game.Measure]map[string][]float64{}
		progress := startProgress(cmd, "ceilings", set.Len())
		rungs, err := g.Solver.Ceilings(cmd.Context(), set, game.Survey{
			Statements: *statements, Seed: choice.Seed, FirstTies: *ties == firstTies, Workers: *workers, Progress: progress.Add,
			Measured: func(measure game.Measure, rungs map[string][]float64) { measures[measure] = rungs },
		})
		progress.Close()
		if err != nil {
			return err
		}
		if *asJSON {
			return printJSON(cmd, map[string]any{
				"boards": set.Origin().Name, "count": set.Len(), "seed": choice.Seed,
				"statements": *statements, "ties": *ties, "rungs": rungs, "measures": measures,
			})
		}
		fmt.Fprintf(cmd.OutOrStdout(), "Mean score on %d boards of %s, by number of statements\n", set.Len(), set.Origin().Name)
		err = printRungs(cmd, g, *statements, rungs)
		for _, measure := range slices.Sorted(maps.Keys(measures)) {
			fmt.Fprintf(cmd.OutOrStdout(), "\nMean %s\n", measure)
			err = cmp.Or(err, printRungs(cmd, g, *statements, measures[measure]))
		}
		return err
	}
	return cmd
}

// The values of --ties.
const (
	randomTies = "random"
	firstTies  = "first"
)

// printRungs writes a row for each rung and a column for each number of statements.
func printRungs(cmd *cobra.Command, g *game.Any, statements []int, rungs map[string][]float64) error {
	header := []string{"rung"}
	for _, count := range statements {
		header = append(header, fmt.Sprintf("after %d", count))
	}
	var rows [][]string
	for _, rung := range g.Solver.Rungs() {
		row := []string{rung}
		for _, score := range rungs[rung] {
			row = append(row, formatScore(score))
		}
		rows = append(rows, row)
	}
	return printTable(cmd, header, rows)
}
