package cli

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/internal/jobs/folders"
	"github.com/frugal/frugal/internal/jobs/run"
	"github.com/frugal/frugal/internal/jobs/run/config"
	"github.com/frugal/frugal/internal/jobs/sweep"
	"github.com/frugal/frugal/internal/report"
	"github.com/frugal/frugal/internal/text/settings"
)

func newSweepCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sweep SWEEP.toml",
		Short: "Make a run for each point of a grid of settings and seeds, with one table and one report",
		Long: `Make a run for each point of a grid of settings and seeds, with one table and one report.

The file is a study file with one more table, from any setting's dotted name to its values:

  [sweep]
  "rules.turns" = [4, 8]
  "seed" = [1, 2, 3]

Each run has the digest that it would have alone, and a step that runs share is done once.
Intervals are across seeds, and leads are over the first setting's first value. With
player = "..." in the file, or in a game with no members, each run is only an evaluation.

The same command again resumes the folder, and takes in any values that were added.`,
		Example: `  frugal sweep mine/noise.toml --out runs/noise`,
		Args:    arguments("a study file with a [sweep] table"),
	}
	workers, asJSON := addWorkersFlag(cmd), addJSONFlag(cmd)
	out := addOutFlag(cmd, "the `folder` for the runs and the report (default under runs/, named for the file)")
	tensorBoard := addTensorBoardFlag(cmd)
	addGameFlag(cmd)
	addRemoteFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		g, err := studiedGame(cmd, args)
		if err != nil {
			return err
		}
		name, _, _ := strings.Cut(filepath.Base(args[0]), ".")
		dir := cmp.Or(*out, filepath.Join("runs", "sweep-"+name))
		plan, err := sweep.Read(args[0], g, func(file settings.File, folder string) (config.Config, error) {
			return readConfig(g, run.Evaluate, "", filepath.Join(dir, folder), file)
		})
		if err != nil {
			return err
		}
		if err := keepPrivate(cmd, dir, filesAmong(append(args, plan.Files...)...)...); err != nil {
			return err
		}
		table, err := withOptions(cmd, *workers, func(options evaluation.Options) (sweep.Table, error) {
			return plan.Run(cmd.Context(), dir, run.Options{Log: cmd.ErrOrStderr(), Evaluation: options, TensorBoard: *tensorBoard})
		})
		var files report.Files
		if err == nil {
			files, err = folders.Report(cmd.Context(), dir, "")
		}
		switch {
		case err != nil:
			return inFolderError{err, dir}
		case *asJSON:
			return printJSON(cmd, joined{map[string]string{"folder": dir}, table})
		}
		err = printConditions(cmd, table)
		fmt.Fprintf(cmd.OutOrStdout(), "Stored in %s\nThe report is %s\n", dir, files.Page)
		return err
	}
	return cmd
}

func formatScoreEstimate(e sweep.Estimate) string {
	return fmt.Sprintf("%s (%s to %s)", formatScore(e.Mean), formatScore(e.Low), formatScore(e.High))
}

// printConditions shows a row for each condition, and any matrix of training against testing.
func printConditions(cmd *cobra.Command, t sweep.Table) error {
	w := cmd.OutOrStdout()
	charged := slices.ContainsFunc(t.Conditions, func(c sweep.Condition) bool { return c.Reward != nil })
	var header []string
	for _, axis := range t.Axes {
		header = append(header, axis.Name)
	}
	if header = append(header, "across", "score"); charged {
		header = append(header, "reward")
	}
	if t.Baseline() != "" {
		header = append(header, "lead")
	}
	var rows [][]string
	for _, c := range t.Conditions {
		var row []string
		for _, value := range c.Values {
			row = append(row, settings.Spell(value))
		}
		if row = append(row, fmt.Sprint(c.Score.Count, " ", c.Score.Across), formatScoreEstimate(c.Score)); charged {
			row = append(row, formatScore(*cmp.Or(c.Reward, &c.Score.Mean)))
		}
		lead := noFigure
		if c.Lead != nil {
			lead = evaluation.Estimate{Mean: c.Lead.Mean, Low: c.Lead.Low, High: c.Lead.High}.String()
		}
		rows = append(rows, append(row, lead)[:len(header)])
	}
	fmt.Fprintf(w, "Scores in %s, with 95%% intervals\n", t.Arms())
	if err := printTable(cmd, header, rows); err != nil {
		return err
	}
	if t.Baseline() != "" {
		fmt.Fprintf(w, "A lead is over %s, paired by seed, or by board for single runs. No interval is corrected for their number.\n", t.Baseline())
	}
	matrix, ok := t.Matrix()
	if !ok {
		return nil
	}
	rows = nil
	for i, cells := range matrix.Cells {
		rows = append(rows, []string{matrix.Rows[i]})
		for _, c := range cells {
			rows[i] = append(rows[i], formatScore(c.Score.Mean))
		}
	}
	fmt.Fprintln(w, "\nTraining against testing")
	return printTable(cmd, append([]string{""}, matrix.Columns...), rows)
}
