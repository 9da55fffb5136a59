package cli

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
)

// noFigure fills a table's cell where a figure does not apply.
const noFigure = "-"

// A column is one figure of an arm's summary.
type column struct {
	header string
	cell   func(evaluation.Summary) string
}

var (
	scoreColumns = []column{
		{"score", func(s evaluation.Summary) string { return formatScore(s.Score.Mean) }},
		{"95% interval", func(s evaluation.Summary) string { return formatInterval(s.Episodes, s.Interval) }},
		{"agreed", func(s evaluation.Summary) string { return formatOptional("%.1f%%", s.AgreementRate, 100) }},
		{"legal", func(s evaluation.Summary) string { return fmt.Sprintf("%.1f%%", 100*s.LegalRate) }},
	}
	candidateColumns = []column{
		{"opening", func(s evaluation.Summary) string { return formatScore(s.Opening) }},
		{"last round", func(s evaluation.Summary) string { return formatScore(s.LastRound) }},
		{"gain", func(s evaluation.Summary) string { return fmt.Sprintf("%+.3f", s.Gain.Mean) }},
	}
	leadColumn = column{"T-dialogue's lead", func(s evaluation.Summary) string {
		if s.DialogueLead == nil || s.DialogueLead.Boards < 2 {
			return noFigure
		}
		return s.DialogueLead.String()
	}}
	speechColumns = []column{
		{"statements", func(s evaluation.Summary) string { return fmt.Sprintf("%.1f", s.Statements) }},
		{"bytes", func(s evaluation.Summary) string { return formatMean(s.Cost.Bytes, s) }},
		{"calls", func(s evaluation.Summary) string { return formatMean(s.Cost.Calls, s) }},
		{"tokens", func(s evaluation.Summary) string {
			return formatTokens(formatMean(s.Cost.TokensRead+s.Cost.TokensWritten, s), s)
		}},
	}
	guestColumns = []column{
		parsingColumn("replies", func(p *evaluation.Parsing) string { return strconv.Itoa(p.Replies) }),
		parsingColumn("parsed as written", func(p *evaluation.Parsing) string { return formatShare(p.AsWritten) }),
		parsingColumn("after clean-up", func(p *evaluation.Parsing) string { return formatShare(p.AfterCleanUp) }),
		{"tokens read", func(s evaluation.Summary) string { return formatTokens(strconv.Itoa(s.Cost.TokensRead), s) }},
		{"tokens written", func(s evaluation.Summary) string { return formatTokens(strconv.Itoa(s.Cost.TokensWritten), s) }},
	}
	efficiencyColumn = column{"efficiency", func(s evaluation.Summary) string {
		if s.Efficiency == nil {
			return noFigure
		}
		return formatOptional("%.2f", s.Efficiency, 1) + " / " + formatOptional("%.2f", s.TeamEfficiency, 1)
	}}
)

// outcomeColumns returns the score's, and those of whatever else a game measures.
func outcomeColumns(g *game.Any, result evaluation.Result) []column {
	columns := slices.Clone(scoreColumns)
	measures, _ := evaluation.Measures(g) // a game that cannot start has no result to show
	if slices.Contains(measures, game.Gain) {
		columns = append(columns, candidateColumns...)
	}
	charged := slices.ContainsFunc(result.Order, func(arm string) bool {
		_, listed := result.Arms[arm].Measures[game.Reward]
		return listed
	})
	for _, measure := range measures {
		if measure != game.Score && measure != game.Opening && measure != game.Gain && (measure != game.Reward || charged) {
			columns = append(columns, column{string(measure), func(s evaluation.Summary) string {
				if mean, applies := s.Measures[measure]; applies {
					return formatScore(mean)
				}
				return noFigure
			}})
		}
	}
	return columns
}

func parsingColumn(header string, cell func(*evaluation.Parsing) string) column {
	return column{header, func(s evaluation.Summary) string {
		if s.Parsing == nil {
			return noFigure
		}
		return cell(s.Parsing)
	}}
}

// printResult shows an evaluation's arms beside the rungs. kind is what to call an arm.
func printResult(cmd *cobra.Command, kind string, stored *evaluation.Stored) error {
	w, g, result := cmd.OutOrStdout(), stored.Recipe.Game, stored.Result
	fmt.Fprintf(w, "%s on %d boards of %s\n", evaluation.TeamName(result.Players), result.Count, result.Boards)
	if err := printSummaries(cmd, kind, result, outcomeColumns(g, result)); err != nil {
		return err
	}

	fmt.Fprint(w, "\nMeans for an episode.")
	columns := speechColumns
	if result.Rungs != nil {
		fmt.Fprint(w, " Efficiency is 0 at the random rung and 1 at the fair one,\nafter the statements that one seat can afford / that the team can.")
		columns = append(slices.Clone(columns), efficiencyColumn)
	}
	fmt.Fprintln(w)
	if _, played := result.Arms[game.Treatment]; played && len(result.Arms) > 1 {
		columns = append([]column{leadColumn}, columns...)
	}
	if err := printSummaries(cmd, kind, result, columns); err != nil {
		return err
	}

	if slices.ContainsFunc(result.Order, func(arm string) bool { return result.Arms[arm].Parsing != nil }) {
		fmt.Fprintln(w, "\nReplies in free text, and all seats' tokens")
		if err := printSummaries(cmd, kind, result, guestColumns); err != nil {
			return err
		}
	}

	if err := printListener(cmd, g, result); err != nil {
		return err
	}

	fmt.Fprintln(w)
	if len(result.Order) == 1 {
		only := result.Arms[result.Order[0]]
		fmt.Fprintf(w, "Score %.6f over %d episodes\n", only.Mean, only.Episodes)
	}
	if err := printMixing(w, stored.Recipe); err != nil {
		return err
	}
	printNotes(w, result)
	_, err := fmt.Fprintf(w, "Digest %s\n", result.Digest)
	return err
}

// printListener shows the rungs on a result's boards, if it has any.
func printListener(cmd *cobra.Command, g *game.Any, result evaluation.Result) error {
	if result.Rungs == nil {
		return nil
	}
	fmt.Fprintln(cmd.OutOrStdout(), "\nAn exact listener on the same boards, by number of statements")
	return printRungs(cmd, g, result.Statements, result.Rungs)
}

// printMixing warns of the arms whose score is no one player's, nor a team's.
func printMixing(w io.Writer, recipe evaluation.Recipe) error {
	if !slices.ContainsFunc(recipe.Players, func(p game.Seat) bool { return p.Key() != recipe.Players[0].Key() }) {
		return nil
	}
	var arms []string
	for _, arm := range recipe.Arms {
		if solo, err := recipe.Solo(arm); err != nil {
			return err
		} else if solo {
			arms = append(arms, arm.Name)
		}
	}
	printNote(w, arms, "one seat plays each board alone, so this may mix the players; for one's own score, give it every seat")
	return nil
}

// printNote writes nothing if there are no arms.
func printNote(w io.Writer, arms []string, text string) {
	if len(arms) > 0 {
		fmt.Fprintf(w, "Note on %s: %s\n", strings.Join(arms, ", "), text)
	}
}

func printNotes(w io.Writer, result evaluation.Result) {
	flat := slices.DeleteFunc(slices.Clone(result.Order), func(name string) bool { return !result.Arms[name].Flat() })
	printNote(w, flat, evaluation.FlatNote)
	for _, name := range result.Order {
		if arm := result.Arms[name]; arm.Failed > 0 {
			fmt.Fprintf(w, "Note on %s: %d episodes failed, and its figures are of the other %d\n", name, arm.Failed, arm.Episodes)
		}
		if faults := result.Arms[name].Faults; faults > 0 {
			fmt.Fprintf(w, "Note on %s: a player lost %d calls by its own fault, and they count as illegal\n", name, faults)
		}
	}
	for _, asked := range result.Asked {
		fmt.Fprintln(w, asked)
	}
	for _, note := range result.Notes {
		printNote(w, note.Arms, note.Text)
	}
}

func printSummaries(cmd *cobra.Command, kind string, result evaluation.Result, columns []column) error {
	header, rows := summaryTable(kind, result, columns)
	return printTable(cmd, header, rows)
}

// summaryTable has a row for each arm.
func summaryTable(kind string, result evaluation.Result, columns []column) (header []string, rows [][]string) {
	header = []string{kind}
	for _, c := range columns {
		header = append(header, c.header)
	}
	for _, name := range result.Order {
		row, summary := []string{name}, result.Arms[name]
		for _, c := range columns {
			cell := noFigure
			if summary.Episodes > 0 {
				cell = c.cell(summary)
			}
			row = append(row, cell)
		}
		rows = append(rows, row)
	}
	return header, rows
}

// formatTokens keeps a figure from passing for whole if some replies had no count.
func formatTokens(figure string, s evaluation.Summary) string {
	switch {
	case s.Uncounted == 0:
		return figure
	case s.Cost.TokensRead+s.Cost.TokensWritten == 0:
		return "unknown"
	}
	return "over " + figure
}

func formatInterval(episodes int, interval [2]float64) string {
	if episodes < 2 {
		return noFigure
	}
	return formatScore(interval[0]) + " to " + formatScore(interval[1])
}

func formatOptional(format string, value *float64, scale float64) string {
	if value == nil {
		return noFigure
	}
	return fmt.Sprintf(format, *value*scale)
}

func formatMean(total int, s evaluation.Summary) string {
	return strconv.FormatFloat(float64(total)/float64(s.Episodes), 'f', 1, 64)
}
