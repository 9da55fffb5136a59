package cli

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/internal/jobs/folders"
	"github.com/frugal/frugal/internal/store"
)

func newCompareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare A [B] [DIR...]",
		Short: "Compare two evaluations board by board, and name all that differs between them",
		Long: `Compare two evaluations board by board, and name all that differs between them.

A and B are folders made by 'frugal eval' or 'frugal run', or those inside one made by
'frugal e1'. They must have the same boards. To compare two arms of one folder, give only A,
and --arms. A game's own measures, such as regret, follow the scores. The intervals are 95%
and are not corrected for their number: a claim needs 'frugal register'.

More than two folders give a row for each --label, with its lead over the first. Folders that
share a label are seeds of one condition, and its intervals are across them.`,
		Example: `  frugal compare runs/frozen runs/taught
  frugal compare runs/frozen --arms T-dialogue,S-local
  frugal compare runs/quiet-1 runs/quiet-2 runs/noisy-1 runs/noisy-2`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 || len(args) == 1 && !cmd.Flags().Changed("arms") {
				return usageError(cmd, errors.New("compare takes the folders of two evaluations or more, or one folder and two of its arms, as in --arms X,Y"))
			}
			return nil
		},
	}
	asJSON := addJSONFlag(cmd)
	arms := cmd.Flags().StringSlice("arms", nil, "two `arms`, A's and then B's (default each arm that both played); with more folders, one (default the treatment)")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if len(args) > 2 {
			return compareMany(cmd, args, *arms, *asJSON)
		}
		var pairs [][2]string
		if cmd.Flags().Changed("arms") {
			if len(*arms) != 2 || slices.Contains(*arms, "") {
				return usageError(cmd, errors.New("--arms takes the two arms to compare, with a comma between"))
			}
			pairs = append(pairs, [2]string(*arms))
		}
		var stored [2]*evaluation.Stored
		dirs := [2]string{args[0], args[len(args)-1]}
		for i, dir := range dirs {
			if stored[i], err = evaluation.Open(dir); err != nil {
				return err
			}
		}
		contrast, err := evaluation.Compare(stored[0], stored[1], pairs...)
		if err != nil {
			return err
		}
		if *asJSON {
			return printJSON(cmd, contrast)
		}
		for i, dir := range dirs {
			side := cmp.Or(store.Label(dir), dir)
			if pairs != nil {
				side = pairs[0][i] + " in " + side
			}
			fmt.Fprintf(cmd.OutOrStdout(), "%c is %s\n", 'A'+i, side)
		}
		return printContrast(cmd, contrast)
	}
	return cmd
}

func compareMany(cmd *cobra.Command, dirs, arms []string, asJSON bool) error {
	if len(arms) > 1 {
		return usageError(cmd, errors.New("--arms takes one arm when there are more than two folders"))
	}
	table, err := folders.Gather(dirs, cmp.Or(arms...))
	switch {
	case err != nil:
		return err
	case asJSON:
		return printJSON(cmd, table)
	}
	return printConditions(cmd, table)
}

func printContrast(cmd *cobra.Command, contrast evaluation.Contrast) error {
	w := cmd.OutOrStdout()
	if len(contrast.Conditions) == 0 {
		fmt.Fprintln(w, "No condition differs")
	}
	for _, d := range contrast.Conditions {
		fmt.Fprintf(w, "Differs: %s is %s in A, and %s in B\n", d.Name, d.A, d.B)
	}
	header := []string{"arm", "boards", "A", "B", "score, A minus B"}
	// Only a game with candidates has a gain.
	gains := slices.ContainsFunc(contrast.Arms, func(c evaluation.ArmContrast) bool { return c.Gain.Boards > 0 })
	if gains {
		header = append(header, "gain, A minus B")
	}
	var rows, measures [][]string
	for _, c := range contrast.Arms {
		name := c.Arms[0]
		if c.Arms[1] != name {
			name += " / " + c.Arms[1]
		}
		row := []string{name, fmt.Sprint(c.Score.Boards), formatScore(c.Scores[0]), formatScore(c.Scores[1]), c.Score.String()}
		if gains {
			row = append(row, c.Gain.String())
		}
		rows = append(rows, row)
		for _, measure := range slices.Sorted(maps.Keys(c.Measures)) {
			if m := c.Measures[measure]; m.Difference.Boards > 0 {
				measures = append(measures, []string{name, string(measure), fmt.Sprint(m.Difference.Boards), formatScore(m.Means[0]), formatScore(m.Means[1]), m.Difference.String()})
			}
		}
	}
	fmt.Fprintln(w)
	if err := printTable(cmd, header, rows); err != nil {
		return err
	}
	if slices.ContainsFunc(contrast.Arms, func(c evaluation.ArmContrast) bool { return constant(c.Score) || constant(c.Gain) }) {
		fmt.Fprintf(w, "Note: a difference that is the same on every board has no spread, %s\n", evaluation.UnseenBoards)
	}
	if measures == nil {
		return nil
	}
	fmt.Fprintln(w)
	return printTable(cmd, []string{"arm", "measure", "boards", "A", "B", "A minus B"}, measures)
}

// constant reports whether an estimate is of several boards that all gave one value.
func constant(e evaluation.Estimate) bool { return e.Boards > 1 && e.StandardError < 1e-12 }
