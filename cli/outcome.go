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
	"github.com/frugal/frugal/games/assignment/pilot"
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
		run.History
	}{dir, o.Result, o.Lead, o.Lineage, o.Sealed, o.NoVerdicts, o.History}
}

func printOutcome(cmd *cobra.Command, g *game.Any, dir string, o run.Outcome) error {
	teacher, err := selfplay.TeacherOf(g)
	if err != nil {
		return err
	}
	w := cmd.OutOrStdout()
	err = cmp.Or(printPilot(w, o.History.Pilot), printTeaching(w, o.History.Teaching))
	for _, lineage := range o.History.Lineages {
		err = cmp.Or(err, printLineage(w, teacher, lineage))
	}
	if o.Result != nil {
		stored, unread := evaluation.Open(dir)
		if unread != nil {
			return unread
		}
		err = cmp.Or(err, printResult(cmd, "arm", stored))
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
		last := selfplay.Best(o.History.Lineages).Generations
		fmt.Fprintf(w, "Any generation can start another run, as with --player %s\n", filepath.Join(dir, last[len(last)-1].Member))
	case len(o.History.Teaching) > 0:
		fmt.Fprintf(w, "The member is in %s\n", filepath.Join(dir, run.TaughtFile))
	}
	fmt.Fprintf(w, "Stored in %s\n", dir)
	return err
}

func printPilot(w io.Writer, result *pilot.Result) error {
	if result == nil {
		return nil
	}
	var rows [][]string
	for _, trial := range result.Trials {
		row := []string{strconv.Itoa(trial.Turns), strconv.Itoa(trial.QuestionAllowance)}
		for _, team := range pilot.Teams() {
			row = append(row, formatScore(trial.Scores[team]))
		}
		rows = append(rows, append(row, trial.Lead.String()))
	}
	fmt.Fprintf(w, "Pilot: scripted teams, which use the solver, on %d boards\n", result.Boards.Len())
	err := terminal.Table(w, append(append([]string{"turns", "allowance"}, pilot.Teams()...), "best team's lead"), rows)
	fmt.Fprintf(w, "%s\nChosen: %d turns and a question allowance of %d bytes\n\n", result.Rule, result.Chosen.Turns, result.Chosen.QuestionAllowance)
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

func profileHeaders(p game.Profile) (headers []string) {
	for _, f := range p.Figures {
		headers = append(headers, f.Name)
	}
	return headers
}

func profileCells(p game.Profile) (cells []string) {
	for _, f := range p.Figures {
		switch {
		case !f.Applies:
			cells = append(cells, "-")
		case f.Share:
			cells = append(cells, formatShare(f.Value))
		default:
			cells = append(cells, strconv.FormatFloat(f.Value, 'f', f.Places, 64))
		}
	}
	return cells
}

func printLineage(w io.Writer, teacher selfplay.Teacher, lineage selfplay.Lineage) error {
	header := []string{"generation", "score", "agreed"}
	for _, step := range game.Ladder() {
		header = append(header, step.Name)
	}
	var rows, policies [][]string
	var policyHeader []string
	for _, g := range lineage.Generations {
		profile, err := teacher.Profile(g.Validation.Behaviour)
		if err != nil {
			return err
		}
		s, number := g.Validation.Summary, strconv.Itoa(g.Number)
		policyHeader, policies = profileHeaders(profile), append(policies, append([]string{number}, profileCells(profile)...))
		row := []string{number, formatScore(s.Mean), formatOptional("%.1f%%", s.AgreementRate, 100)}
		for _, step := range game.Ladder() {
			row = append(row, formatScore(g.Validation.Ladder[step.Name]))
		}
		rows = append(rows, row)
	}
	fmt.Fprintf(w, "Self-play, %s: %s on %d held-out boards, and the score at five budgets on some of them\n",
		lineage.Name, game.Treatment, lineage.Generations[0].Validation.Summary.Episodes)
	err := cmp.Or(terminal.Table(w, header, rows), terminal.Table(w, append(header[:1:1], policyHeader...), policies))
	if lineage.Chosen == 0 && lineage.Name != selfplay.ControlLineage {
		fmt.Fprint(w, "No generation beat the member that self-play began from. ")
	}
	fmt.Fprintf(w, "Generation %d is frozen, at temperature %g\n\n", lineage.Chosen, lineage.Frozen.Temperature)
	return err
}
