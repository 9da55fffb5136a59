package cli

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/frugal/frugal/internal/store/metrics"
)

func addTensorBoardFlag(cmd *cobra.Command) *bool {
	return cmd.Flags().Bool("tensorboard", false, "also write the folder's "+metrics.File+" in TensorBoard's format, as it grows")
}

// printCurves draws each score so far, and the loss of the latest training. JSON has all the figures.
func printCurves(cmd *cobra.Command, curves []metrics.Curve) error {
	latestLoss := -1
	for i, c := range curves {
		if c.Name == "loss" {
			latestLoss = i
		}
	}
	var rows [][]string
	for i, c := range curves {
		if last := len(c.Values) - 1; c.Name == "score" || i == latestLoss {
			rows = append(rows, []string{c.Series, c.Name, strconv.Itoa(c.Steps[last]), formatScore(c.Values[0]), sparkline(c.Values), formatScore(c.Values[last])})
		}
	}
	if rows == nil {
		return nil
	}
	fmt.Fprintf(cmd.OutOrStdout(), "So far, from %s; scores are on held-out data\n", metrics.File)
	return printTable(cmd, []string{"series", "figure", "step", "first", "curve", "latest"}, rows)
}

// sparkline draws some of the values, evenly spaced from the first to the last, between the least and the most.
func sparkline(values []float64) string {
	const widest = 30
	bars, width := []rune("▁▂▃▄▅▆▇█"), min(len(values), widest)
	least, span := slices.Min(values), max(slices.Max(values)-slices.Min(values), 1e-12)
	line := make([]rune, width)
	for i := range line {
		value := values[i*(len(values)-1)/max(width-1, 1)]
		line[i] = bars[min(max(int((value-least)/span*float64(len(bars))), 0), len(bars)-1)]
	}
	return string(line)
}
