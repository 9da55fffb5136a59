package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/jobs/experiment"
)

func armsSection(s *source) section {
	captions := s.game.Captions
	built := section{ID: "arms", Title: "Arms", Terms: armTerms(s), Notes: captions.Cautions,
		Intro: cmp.Or(captions.Score, "A score runs from 0 to 1.") + " Every arm plays the same boards with the same seeds."}
	if s.game.Solver != nil {
		built.Title += " against rungs"
		built.Intro += " A rung is what an exact listener scores on those boards after it is told some facts."
	}
	if s.noVerdicts != "" {
		built.Warnings = append(built.Warnings, "There are no verdicts: "+s.noVerdicts+".")
	}
	for _, e := range s.evaluations() {
		built.Warnings = append(built.Warnings, e.warnings()...)
	}
	s.addTeams(&built, func(t team) part {
		p := part{Tables: []*table{scoreTable(s.game, t), measuresTable(t), repliesTable(t)}}
		for _, e := range t.sets {
			p.Figures = append(p.Figures, e.aboveRungs("arms "+e.title, "Each arm's score on "+e.title, scoreRows(e.result, game.Treatment), e.result,
				fmt.Sprintf("Each arm's mean score on %s, with its 95%% interval.", e.title))...)
		}
		return p
	})
	if len(s.teams) > 0 && s.game.Solver != nil {
		built.add(part{Fold: "All the rungs in numbers", Tables: []*table{rungTable(s.game, s.teams[0]), boundsTable(s)}})
	}
	return built
}

// longestFault is in characters.
const longestFault = 600

func (e *evaluated) warnings() (list []string) {
	for _, a := range e.arms {
		if a.Flat() {
			list = append(list, fmt.Sprintf("%s on %s: %s.", a.Name, e.title, evaluation.FlatNote))
		}
		if a.Failed > 0 {
			list = append(list, fmt.Sprintf("%s on %s: %s failed, and its figures are of the other %d.", a.Name, e.title, counted(a.Failed, "episode"), a.Episodes))
		}
		if a.Faults > 0 {
			list = append(list, fmt.Sprintf("%s on %s: %d of %d calls were lost, and scored as illegal. The first: %s",
				a.Name, e.title, a.Faults, a.Cost.Calls, clip(a.firstFault, longestFault)))
		}
	}
	for _, asked := range e.result.Asked {
		list = append(list, fmt.Sprintf("On %s, %v.", e.title, asked))
	}
	for _, note := range e.result.Notes {
		list = append(list, fmt.Sprintf("%s on %s: %s", strings.Join(note.Arms, ", "), e.title, note.Text))
	}
	return list
}

// shownRungs lists those that figures show.
func shownRungs(g *game.Any) []string {
	if g.Captions.Rungs != nil {
		return g.Captions.Rungs
	}
	return g.Solver.Rungs()
}

// rungRows returns a result's rungs, if it has any, and a sentence about them. They are those
// after the statements that one seat of the treatment can afford, or else after the usual number.
func (e *evaluated) rungRows(result evaluation.Result) (rows []dotRow, caption string) {
	g, statements := e.recipe.Game, 4
	if g.Solver == nil {
		return nil, ""
	}
	for _, a := range e.arms {
		if seat, _ := g.Solver.Affordable(a.Rules); a.Name == game.Treatment && seat > 0 {
			statements = seat
		}
	}
	at := slices.Index(result.Statements, statements)
	if at < 0 {
		return nil, ""
	}
	for _, rung := range shownRungs(g) {
		if scores := result.Rungs[rung]; at < len(scores) {
			rows = append(rows, dotRow{name: rung + " rung", dots: []dot{{scores[at], scores[at], scores[at]}}, reference: true})
		}
	}
	return rows, fmt.Sprintf(" The triangles are the rungs after %s.", counted(statements, "statement"))
}

// scoreRow returns the row of a chart for an arm, or none if it was not scored.
func scoreRow(name string, s evaluation.Summary, strong bool) []dotRow {
	if s.Episodes == 0 {
		return nil
	}
	estimate := dot{s.Mean, s.Mean, s.Mean}
	if s.Episodes > 1 {
		estimate.low, estimate.high = s.Interval[0], s.Interval[1]
	}
	return []dotRow{{name: name, dots: []dot{estimate}, strong: strong}}
}

// scoreRows has a row for each of a result's arms that was scored.
func scoreRows(result evaluation.Result, strong string) (rows []dotRow) {
	for _, arm := range result.Order {
		rows = append(rows, scoreRow(arm, result.Arms[arm], arm == strong)...)
	}
	return rows
}

// aboveRungs draws rows, if there are any, above a result's rungs.
func (e *evaluated) aboveRungs(name, title string, rows []dotRow, result evaluation.Result, caption string) []*figure {
	if len(rows) == 0 {
		return nil
	}
	rungs, about := e.rungRows(result)
	return []*figure{{Name: name, Caption: caption + about, chart: dotChart{title, "score", append(rows, rungs...)}}}
}

var scoreHeader = []string{"score", "low", "high", "agreed", "legal"}

func scoreCells(s evaluation.Summary) []cell {
	return []cell{
		score(s.Mean), when(s.Episodes > 1, score(s.Interval[0])), when(s.Episodes > 1, score(s.Interval[1])),
		optional(s.AgreementRate, share), share(s.LegalRate),
	}
}

// scoreTable has a lead if the game has other arms, and efficiencies if it has a solver.
func scoreTable(g *game.Any, t team) *table {
	caption, columns := "Scores with 95% intervals.", slices.Clone(scoreHeader)
	if len(g.ArmNames()) > 1 {
		caption += " The lead is T-dialogue's over the arm, paired by board."
		columns = append(columns, "lead", "lead low", "lead high")
	}
	if g.Solver != nil {
		caption += " Efficiency is 0 at the random rung and 1 at the fair one, after the statements that one seat can afford, or that the team can."
		columns = append(columns, "efficiency, seat", "efficiency, team")
	}
	twoPlaces := func(value float64) cell { return fixed(value, 2) }
	return t.armTable("arms", caption, columns, func(a *arm) []cell {
		row := scoreCells(a.Summary)
		if slices.Contains(columns, "lead") {
			row = append(row, estimateCells(a.DialogueLead)...)
		}
		if g.Solver != nil {
			row = append(row, optional(a.Efficiency, twoPlaces), optional(a.TeamEfficiency, twoPlaces))
		}
		return row
	})
}

func measuresTable(t team) *table {
	var names []string
	for _, a := range t.arms() {
		for measure := range a.Measures {
			names = append(names, string(measure))
		}
	}
	names = distinct(names)
	return t.armTable("measures", "The game's own measures, as means for an episode.", names, func(a *arm) (row []cell) {
		for _, name := range names {
			mean, applies := a.Measures[game.Measure(name)]
			row = append(row, when(applies, score(mean)))
		}
		return row
	})
}

func repliesTable(t team) *table {
	return t.armTable("replies", "How replies in free text were read. A fault is a call that its player lost by its own doing.",
		[]string{"faults", "replies", "parsed as written", "parsed after clean-up"}, func(a *arm) []cell {
			switch {
			case a.Parsing != nil:
				return []cell{count(a.Faults), count(a.Parsing.Replies), share(a.Parsing.AsWritten), share(a.Parsing.AfterCleanUp)}
			case a.Faults > 0:
				return []cell{count(a.Faults)}
			}
			return nil
		})
}

// rungTable needs only one team, since the rungs depend on the boards alone.
func rungTable(g *game.Any, t team) *table {
	if t.pairs {
		t.sets = t.sets[:1]
	}
	var columns []string
	for _, statements := range t.sets[0].result.Statements {
		columns = append(columns, fmt.Sprintf("after %d", statements))
	}
	t.label, t.pairs = "", false
	made := t.newTable("rungs", "An exact listener's score, by number of statements.", "rung", columns...)
	for _, rung := range g.Solver.Rungs() {
		for _, e := range t.sets {
			row := t.key(rung, e)
			row[0].Strong = slices.Contains(shownRungs(g), rung)
			for _, value := range e.result.Rungs[rung] {
				row = append(row, score(value))
			}
			made.add(row...)
		}
	}
	return made
}

func boundsTable(s *source) *table {
	t := &table{
		Name: "bounds", Caption: cmp.Or(s.game.Captions.Bounds, "The floor, and what an exact solver would score on one view and on all."),
		Header: []string{"boards", "random " + experiment.Decision(s.game.StoredName()), "exact, own view", "exact, both views"},
	}
	if s.sealed != nil {
		for _, set := range s.sealed.Sets {
			if b := set.Bounds; b != nil {
				t.add(text(set.Name), score(b.Floor), score(b.ExactAlone), score(b.ExactPooled))
			}
		}
	}
	return t
}
