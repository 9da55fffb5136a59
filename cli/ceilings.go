package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/ceilings"
	"github.com/frugal/frugal/internal/survey"
)

func newCeilingsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "ceilings",
		Short: "Show what an exact listener scores after so many statements",
		Long: `Show what an exact listener scores after so many statements.

Each rung is a rule for what the listener learns:
  alone         nothing
  random        its partner's cells that it lacks, in random order
  tell          those same cells, highest first
  ask           the answers to questions about its current matching
  fair          the better of tell and ask, for each board and listener
  omniscient    at each step, the cell that leaves the highest true score
  random-blind  any of its partner's cells, in random order
  tell-blind    its partner's highest cells

Only the blind rungs are open to a real speaker.`,
		Example: `  frugal ceilings --boards main --count 20000
  frugal ceilings --boards optimization.jsonl --statements 0,2,16 --json`,
		Args: arguments(),
	}
	choice, workers, asJSON := addBoardsFlags(cmd, 20000), addWorkersFlag(cmd), addJSONFlag(cmd)
	statements := cmd.Flags().IntSlice("statements", []int{1, 4, 8}, "the `numbers` of statements to measure after")

	ties := cmd.Flags().String("ties", string(ceilings.RandomTies), "the `order` among equal matchings: random, or first, which the hardness filter selects against")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *ties != string(ceilings.RandomTies) && *ties != string(ceilings.FirstTies) {
			return usageError(cmd, fmt.Errorf("--ties is %q: use %s or %s", *ties, ceilings.RandomTies, ceilings.FirstTies))
		}
		set, err := choice.Set(boards.Test)
		if err != nil {
			return err
		}
		progress := startProgress(cmd, "ceilings", set.Len())
		means, err := survey.Ceilings(cmd.Context(), set, *statements, choice.Seed, ceilings.Ties(*ties), survey.Options{Workers: *workers, Progress: progress.Add})
		progress.Close()
		if err != nil {
			return err
		}
		if *asJSON {
			return printJSON(cmd, map[string]any{
				"boards": set.Name, "count": set.Len(), "seed": choice.Seed,
				"statements": *statements, "ties": *ties, "rungs": rungsByName(means),
			})
		}
		fmt.Fprintf(cmd.OutOrStdout(), "Mean score on %d boards of %s, by number of statements\n", set.Len(), set.Name)
		return printRungs(cmd, *statements, means)
	}
	return cmd
}

// rungsByName lists each rung's scores, in the order of the numbers of statements.
func rungsByName(means []ceilings.Scores) map[string][]float64 {
	rungs := map[string][]float64{}
	for _, scores := range means {
		for rung := range ceilings.Rungs {
			rungs[rung.String()] = append(rungs[rung.String()], scores[rung])
		}
	}
	return rungs
}

// printRungs writes a row for each rung and a column for each number of statements.
func printRungs(cmd *cobra.Command, statements []int, means []ceilings.Scores) error {
	header := []string{"rung"}
	for _, count := range statements {
		header = append(header, fmt.Sprintf("after %d", count))
	}
	var rows [][]string
	for rung := range ceilings.Rungs {
		row := []string{rung.String()}
		for _, scores := range means {
			row = append(row, formatScore(scores[rung]))
		}
		rows = append(rows, row)
	}
	return printTable(cmd, header, rows)
}
