package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/text/textfile"
)

func newSolveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "solve",
		Short: "Find each board's best decision, or score decisions of your own",
		Long: `Find each board's best decision, or score decisions of your own.

A decision is a list of whole numbers: each reviewer's paper in Assignment, the
positions of three sites in Planning, and of each user's flight in Mediation.`,
		Example: `  frugal boards solve --boards main --count 5
  frugal boards solve --boards boards.jsonl --decisions mine.json --json`,
		Args: arguments(),
	}
	choice, asJSON := addBoardsFlags(cmd, 10), addJSONFlag(cmd)
	path := cmd.Flags().String("decisions", "", "a JSON `file` that lists a decision for each board, to score in place of the best")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		g, set, err := choice.Test()
		if err != nil {
			return err
		}
		if g.Decided == nil {
			return fmt.Errorf("%s has no decisions as numbers: give it the methods of game.Decided", g.Name)
		}
		decisions, err := readDecisions(*path, set.Len())
		if err != nil {
			return err
		}
		var scores []float64
		for board, err := range game.All(set) {
			if err != nil || cmd.Context().Err() != nil {
				return cmp.Or(err, cmd.Context().Err())
			}
			if *path == "" {
				decisions = append(decisions, g.Decided.Solve(board))
			}
			score, err := g.Decided.Score(board, decisions[len(scores)])
			if err != nil {
				return fmt.Errorf("the decision for board %d: %w", len(scores), err)
			}
			scores = append(scores, score)
		}
		if *asJSON {
			return printJSON(cmd, map[string]any{"decisions": decisions, "scores": scores})
		}
		rows := make([][]string, len(scores))
		for i, score := range scores {
			rows[i] = []string{strconv.Itoa(i), fmt.Sprint(decisions[i]), formatScore(score)}
		}
		return printTable(cmd, []string{"board", "decision", "score"}, rows)
	}
	return cmd
}

// readDecisions returns none if there is no path.
func readDecisions(path string, count int) (decisions [][]int, err error) {
	if path == "" {
		return nil, nil
	}
	const limit = 1 << 30
	text, err := textfile.Read(path, limit)
	if err != nil {
		return nil, err
	}
	// As an int, null would be taken for 0, and 2.0 refused.
	var rows [][]*float64
	if err := json.Unmarshal([]byte(text), &rows); err != nil {
		return nil, fmt.Errorf("%s: must be a list of lists of whole numbers: %w", path, err)
	}
	decisions = make([][]int, len(rows))
	for board, row := range rows {
		for i, number := range row {
			if number == nil || *number != math.Trunc(*number) || math.Abs(*number) >= 1e9 {
				return nil, fmt.Errorf("%s: the decision for board %d has no whole number of up to 9 digits at position %d", path, board, i)
			}
			decisions[board] = append(decisions[board], int(*number))
		}
	}
	if len(decisions) != count {
		return nil, fmt.Errorf("%s: has %d decisions for %d boards", path, len(decisions), count)
	}
	return decisions, nil
}
