package cli

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/internal/text/terminal"
)

// printJSON writes one JSON value to standard output.
func printJSON(cmd *cobra.Command, value any) error {
	encoder := json.NewEncoder(cmd.OutOrStdout())
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// printTable writes a table to standard output.
func printTable(cmd *cobra.Command, header []string, rows [][]string) error {
	return terminal.Table(cmd.OutOrStdout(), header, rows)
}

// startProgress reports long work on standard error. Close it before printing.
func startProgress(cmd *cobra.Command, label string, total int) *terminal.Progress {
	return terminal.NewProgress(cmd.ErrOrStderr(), label, total)
}

// formatScore spells a score for a table. JSON keeps every digit.
func formatScore(score float64) string { return strconv.FormatFloat(score, 'f', 3, 64) }

// formatShare spells a share from 0 to 1 as a percentage.
func formatShare(share float64) string { return strconv.FormatFloat(100*share, 'f', 1, 64) + "%" }

// evaluationOptions reports each stage of an evaluation's work on standard
// error. Call closeProgress before printing.
func evaluationOptions(cmd *cobra.Command, workers int) (options evaluation.Options, closeProgress func()) {
	var (
		progress *terminal.Progress
		current  string
		shown    int
	)
	closeProgress = func() {
		if progress != nil {
			progress.Close()
		}
	}
	report := func(stage string, done, total int) {
		if stage != current {
			closeProgress()
			progress, current, shown = terminal.ResumeProgress(cmd.ErrOrStderr(), stage, done, total), stage, done
		}
		progress.Add(done - shown)
		shown = done
	}
	return evaluation.Options{Workers: workers, Progress: report}, closeProgress
}

// joined is one JSON object with the fields of several values, in order. Of two with one name the first is kept.
type joined []any

func (j joined) MarshalJSON() ([]byte, error) {
	var fields []string
	taken := map[json.Token]bool{}
	for _, value := range j {
		var text bytes.Buffer
		encoder := json.NewEncoder(&text)
		encoder.SetEscapeHTML(false)
		if err := encoder.Encode(value); err != nil {
			return nil, err
		}
		decoder := json.NewDecoder(&text)
		_, err := decoder.Token() // the opening brace, or null
		for err == nil && decoder.More() {
			var field json.RawMessage
			name, nameErr := decoder.Token()
			if err = cmp.Or(nameErr, decoder.Decode(&field)); !taken[name] {
				fields, taken[name] = append(fields, fmt.Sprintf("%q:%s", name, field)), true
			}
		}
		if err != nil {
			return nil, err
		}
	}
	return []byte("{" + strings.Join(fields, ",") + "}"), nil
}
