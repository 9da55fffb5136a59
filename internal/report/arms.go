package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/frugal/frugal/ceilings"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
)

var rungCautions = []string{
	"A real speaker cannot know which cells its partner lacks, nor pick a rule in hindsight. The blind rungs are what it can really do.",
	"The humans' 0.921 was scored on DialOp's own boards. Compare a team with it on those 134 boards only.",
}

// scale lists the rungs that figures show.
var scale = []ceilings.Rung{ceilings.Alone, ceilings.Random, ceilings.Fair, ceilings.Omniscient}

func armsSection(s *source) section {
	built := section{ID: "arms", Title: "Arms against rungs", Notes: rungCautions,
		Intro: "A score is a matching's sum over the best matching's sum. Every arm plays the same boards with the same seeds. " +
			"A rung is what an exact listener scores on those boards after it is told some cells."}
	if s.noVerdicts != "" {
		built.Warnings = append(built.Warnings, "There are no verdicts: "+s.noVerdicts+".")
	}
	for _, e := range s.evaluations() {
		built.Warnings = append(built.Warnings, warnings(e.title, e.result)...)
	}
	s.addTeams(&built, func(t team) part {
		p := part{Tables: []*table{scoreTable(t)}}
		for _, e := range t.sets {
			p.Figures = append(p.Figures, againstRungs("arms "+e.title, e.title, e.result, e.statements(), game.Treatment,
				fmt.Sprintf("Each arm's mean score on %s, with its 95%% interval.", e.title))...)
		}
		return p
	})
	if len(s.teams) > 0 {
		built.add(part{Fold: "All the rungs in numbers", Tables: []*table{rungTable(s.teams[0]), boundsTable(s)}})
	}
	return built
}

func warnings(title string, result evaluation.Result) (list []string) {
	for _, name := range result.Order {
		if a := result.Arms[name]; a.Failed > 0 {
			list = append(list, fmt.Sprintf("%s on %s: %d episodes failed, and its figures are of the other %d.", name, title, a.Failed, a.Episodes))
		}
	}
	for _, note := range result.Notes {
		list = append(list, fmt.Sprintf("%s on %s: %s", strings.Join(note.Arms, ", "), title, note.Text))
	}
	return list
}

// statements returns how many one seat of the dialogue can afford, or else the usual number.
func (e *evaluated) statements() int {
	for _, a := range e.arms {
		if a.Name == game.Treatment && a.Efficiency != nil {
			return min(a.Rules.Budget/a.Rules.Prices.Statement, slices.Max(e.result.Statements))
		}
	}
	return 4
}

// againstRungs draws a result's arms above the rungs after some statements, if any arm was scored.
func againstRungs(name, title string, result evaluation.Result, statements int, strong, caption string) []*figure {
	chart := dotChart{title: title, axis: "score"}
	for _, arm := range result.Order {
		a := result.Arms[arm]
		estimate := dot{a.Score, a.Score, a.Score}
		if a.Episodes > 1 {
			estimate.low, estimate.high = a.Interval[0], a.Interval[1]
		}
		if a.Episodes > 0 {
			chart.rows = append(chart.rows, dotRow{name: arm, dots: []dot{estimate}, strong: arm == strong})
		}
	}
	if len(chart.rows) == 0 {
		return nil
	}
	if at := slices.Index(result.Statements, statements); at >= 0 {
		caption += fmt.Sprintf(" The triangles are the rungs after %d statements.", statements)
		for _, rung := range scale {
			value := result.Rungs[rung.String()][at]
			chart.rows = append(chart.rows, dotRow{name: rung.String() + " rung", dots: []dot{{value, value, value}}, reference: true})
		}
	}
	return []*figure{{Name: name, Caption: caption, chart: chart}}
}

var scoreHeader = []string{"score", "low", "high", "agreed", "legal"}

func scoreCells(s evaluation.Summary) []cell {
	return []cell{
		score(s.Score), when(s.Episodes > 1, score(s.Interval[0])), when(s.Episodes > 1, score(s.Interval[1])),
		optional(s.AgreementRate, share), share(s.LegalRate),
	}
}

func scoreTable(t team) *table {
	twoPlaces := func(value float64) cell { return fixed(value, 2) }
	return t.armTable("arms",
		"Scores with 95% intervals. The lead is T-dialogue's over the arm, paired by board. Efficiency is 0 at the random rung "+
			"and 1 at the fair one, after the statements that one seat can afford, or that the team can.",
		slices.Concat(scoreHeader, []string{"lead", "lead low", "lead high", "efficiency, seat", "efficiency, team"}),
		func(a *arm) []cell {
			return slices.Concat(scoreCells(a.Summary), estimateCells(a.DialogueLead),
				[]cell{optional(a.Efficiency, twoPlaces), optional(a.TeamEfficiency, twoPlaces)})
		})
}

// rungTable needs only one team, since the rungs depend on the boards alone.
func rungTable(t team) *table {
	var columns []string
	for _, statements := range t.sets[0].result.Statements {
		columns = append(columns, fmt.Sprintf("after %d", statements))
	}
	t.label = ""
	made := t.newTable("rungs", "An exact listener's score, by number of statements.", "rung", columns...)
	for rung := range ceilings.Rungs {
		for _, e := range t.sets {
			row := t.key(rung.String(), e)
			row[0].Strong = slices.Contains(scale, rung)
			for _, value := range e.result.Rungs[rung.String()] {
				row = append(row, score(value))
			}
			made.add(row...)
		}
	}
	return made
}

func boundsTable(s *source) *table {
	t := &table{
		Name: "bounds", Caption: "The floor, and what an exact solver would score in S-local and in the pooled arms.",
		Header: []string{"boards", "random matching", "exact, own view", "exact, both views"},
	}
	if s.sealed != nil {
		for _, set := range s.sealed.Sets {
			t.add(text(set.Name), score(set.Bounds.RandomMatching), score(set.Bounds.ExactAlone), score(set.Bounds.ExactPooled))
		}
	}
	return t
}
