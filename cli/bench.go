package cli

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/frugal/frugal/internal/jobs/bench"
	"github.com/frugal/frugal/kernels"
)

func newBenchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "bench",
		Short: "Measure the speed of the model, the kernels, the boards and whole conversations",
		Long: `Measure the speed of the model, the kernels, the boards and whole conversations.

The work is that of the PyTorch and SciPy scripts in scripts/peers. A rate is the median of
repeats after a warm-up, so use an idle machine. The ternary products, the solver and the
draws get one core, whatever --workers says. The generation has 1,000 conversations, and
peak memory is that of the rows that were run.`,
		Example: `  frugal bench --json
  frugal bench --only base.decode,solves --time 5s`,
		Args: arguments(),
	}
	asJSON := addJSONFlag(cmd)
	var options bench.Options
	cmd.Flags().IntVar(&options.Workers, "workers", 2, "the `number` of cores for the model and for conversations; 0 means all")
	cmd.Flags().DurationVar(&options.Time, "time", 2*time.Second, "how long to repeat each row's work")
	only := cmd.Flags().StringSlice("only", nil, "measure only the rows whose names hold one of these `words`")

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if options.Workers < 0 || options.Time < 0 {
			return usageError(cmd, fmt.Errorf("--workers is %d and --time %v, and neither may be negative", options.Workers, options.Time))
		}
		rows, err := bench.Select(*only)
		if err != nil {
			return err
		}
		figures, err := measureRows(cmd, rows, options)
		if err != nil {
			return err
		}
		if *asJSON {
			result := figuresBySize(figures)
			result["kernels"], result["workers"] = kernels.Path(), options.Workers
			return printJSON(cmd, result)
		}
		var lines [][]string
		for _, f := range figures {
			lines = append(lines, []string{f.name, strconv.FormatFloat(f.value, 'f', 1, 64)})
		}
		fmt.Fprintf(cmd.OutOrStdout(), "Speed on the %s kernels\n", kernels.Path())
		return printTable(cmd, []string{"row", "figure"}, lines)
	}
	return cmd
}

type benchFigure struct {
	name  string
	value float64
}

func measureRows(cmd *cobra.Command, rows []bench.Row, options bench.Options) (figures []benchFigure, err error) {
	progress := startProgress(cmd, "bench", len(rows))
	defer progress.Close()
	for _, row := range rows {
		value, err := row.Measure(cmd.Context(), options)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", row.Name, err)
		}
		figures = append(figures, benchFigure{row.Name, value})
		progress.Add(1)
	}
	if bytes, known := bench.PeakMemory(); known {
		figures = append(figures, benchFigure{"peak_memory_mb", bytes / 1e6})
	}
	return figures, nil
}

// figuresBySize gives each size of model an object of its own.
func figuresBySize(figures []benchFigure) map[string]any {
	result := map[string]any{}
	for _, f := range figures {
		size, key, ofModel := strings.Cut(f.name, ".")
		if !ofModel {
			result[f.name] = f.value
			continue
		}
		if result[size] == nil {
			result[size] = map[string]float64{}
		}
		result[size].(map[string]float64)[key] = f.value
	}
	return result
}
