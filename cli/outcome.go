package cli

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/assignment"
	"github.com/frugal/frugal/internal/jobs/experiment"
	"github.com/frugal/frugal/internal/jobs/run"
	"github.com/frugal/frugal/internal/text/terminal"
	"github.com/frugal/frugal/selfplay"
)

// outcomeJSON puts the last evaluation at the top, as eval prints it, and the earlier steps beside it.
func outcomeJSON(dir string, o run.Outcome) any {
	for _, lineage := range o.History.Lineages {
		for i := range lineage.Generations {
			lineage.Generations[i].Validation.Scores = nil // thousands of numbers, which the folder keeps
		}
	}
	return struct {
		Folder string `json:"folder"`
		*evaluation.Result
		Lead       *evaluation.Estimate `json:"lead_over_start,omitempty"`
		Lineage    string               `json:"frozen_lineage,omitempty"`
		Sealed     *experiment.Result   `json:"sealed,omitempty"`
		NoVerdicts string               `json:"no_verdicts,omitempty"`
		selfplay.History
	}{dir, o.Result, o.Lead, o.Lineage, o.Sealed, o.NoVerdicts, o.History}
}

func printOutcome(cmd *cobra.Command, dir string, o run.Outcome) error {
	w := cmd.OutOrStdout()
	err := cmp.Or(printPilot(w, o.History.Pilot), printTeaching(w, o.History.Teaching))
	for _, lineage := range o.History.Lineages {
		err = cmp.Or(err, printLineage(w, lineage))
	}
	if o.Result != nil {
		err = cmp.Or(err, printResult(cmd, "arm", assignment.Game, *o.Result))
	}
	if o.Sealed != nil {
		fmt.Fprintln(w)
		err = cmp.Or(err, printVerdicts(w, o.Sealed.Registration, o.Sealed.Sets[0]))
	}
	if o.NoVerdicts != "" {
		fmt.Fprintf(w, "No verdicts: %s\n", o.NoVerdicts)
	}
	if o.Lead != nil {
		fmt.Fprintf(w, "Self-play's gain in %s, paired by test board: %v\n", game.Treatment, o.Lead)
	}
	switch {
	case o.Lineage != "":
		fmt.Fprintf(w, "The member of %s is in %s\n", o.Lineage, filepath.Join(dir, run.FrozenFile))
	case len(o.History.Teaching) > 0:
		fmt.Fprintf(w, "The member is in %s\n", filepath.Join(dir, run.TaughtFile))
	}
	fmt.Fprintf(w, "Stored in %s\n", dir)
	return err
}

func printPilot(w io.Writer, pilot *selfplay.Pilot) error {
	if pilot == nil {
		return nil
	}
	var rows [][]string
	for _, trial := range pilot.Trials {
		row := []string{strconv.Itoa(trial.Turns), strconv.Itoa(trial.QuestionAllowance)}
		for _, team := range selfplay.PilotTeams() {
			row = append(row, formatScore(trial.Scores[team]))
		}
		rows = append(rows, append(row, trial.Lead.String()))
	}
	fmt.Fprintf(w, "Pilot: scripted teams, which use the solver, on %d boards\n", pilot.Boards.Len())
	err := terminal.Table(w, append(append([]string{"turns", "allowance"}, selfplay.PilotTeams()...), "best team's lead"), rows)
	fmt.Fprintf(w, "%s\nChosen: %d turns and a question allowance of %d bytes\n\n", pilot.Rule, pilot.Chosen.Turns, pilot.Chosen.QuestionAllowance)
	return err
}

var skillHeaders = []string{"legal", "own view", "told the top 4", "follows", "in dialogue"}

func skillCells(s selfplay.Skills) []string {
	return []string{formatShare(s.Legal), formatScore(s.OwnView), formatScore(s.ToldTopFour), formatShare(s.Follows), formatShare(s.FollowsInDialogue)}
}

func printTeaching(w io.Writer, stages []selfplay.Stage) error {
	if len(stages) == 0 {
		return nil
	}
	var rows [][]string
	for _, stage := range stages {
		rows = append(rows, append([]string{stage.Name, strconv.Itoa(stage.Rounds[stage.Chosen].Steps)}, skillCells(stage.Skills)...))
	}
	fmt.Fprintf(w, "Teaching, on %d held-out boards\n", stages[0].Skills.Boards)
	defer fmt.Fprintln(w)
	return terminal.Table(w, append([]string{"stage", "steps"}, skillHeaders...), rows)
}

func printLineage(w io.Writer, lineage selfplay.Lineage) error {
	header := []string{"generation", "score", "agreed", "at turn", "statements", "rank told", "news", "questions", "proposals"}
	for _, step := range game.Ladder() {
		header = append(header, step.Name)
	}
	var rows [][]string
	for _, g := range lineage.Generations {
		s, b := g.Validation.Summary, g.Validation.Behaviour
		row := []string{
			strconv.Itoa(g.Number), formatScore(s.Mean), formatOptional("%.1f%%", s.AgreementRate, 100), fmt.Sprintf("%.1f", b.AgreementTurn),
			fmt.Sprintf("%.1f", b.Statements), fmt.Sprintf("%.2f", b.Rank), formatShare(b.News), fmt.Sprintf("%.1f", b.Questions), fmt.Sprintf("%.1f", b.Proposals),
		}
		for _, step := range game.Ladder() {
			row = append(row, formatScore(g.Validation.Ladder[step.Name]))
		}
		rows = append(rows, row)
	}
	fmt.Fprintf(w, "Self-play, %s: %s at temperature 1 on %d held-out boards, and the score at five budgets on some of them\n",
		lineage.Name, game.Treatment, lineage.Generations[0].Validation.Summary.Episodes)
	err := terminal.Table(w, header, rows)
	fmt.Fprintf(w, "Generation %d is frozen, at temperature %g\n\n", lineage.Chosen, lineage.Frozen.Temperature)
	return err
}
