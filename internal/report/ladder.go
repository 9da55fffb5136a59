package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/frugal/frugal/game"
)

func ladderSection(s *source) section {
	built := section{ID: "ladder", Title: "Budget ladder",
		Intro: "The same boards and seeds are played at zero, half, normal, double and unlimited budgets. Only the normal step counts for claims."}
	s.history.addLadders(&built)
	s.addTeams(&built, replayedLadders)
	return built
}

// replayedLadders shows the ladders that were played on an evaluation's own boards.
func replayedLadders(t team) part {
	numbers := t.newTable("ladder", "Scores at each budget on the evaluation's boards, with 95% intervals.", "arm",
		slices.Concat([]string{"budget"}, scoreHeader, []string{"failed"})...)
	numbers.Key = slices.Index(numbers.Header, "budget")
	p := part{Tables: []*table{numbers}}
	for _, e := range t.sets {
		for _, l := range e.ladders {
			title := l.arm + " on " + e.title
			if rows := scoreRows(l.result, game.Normal); len(rows) > 0 {
				p.Figures = append(p.Figures, &figure{
					Name: "ladder " + title, Caption: title + " at each budget, with 95% intervals.", chart: dotChart{title + ", by budget", "score", rows},
				})
				p.Figures = append(p.Figures, l.besideRungs(e.recipe.Game, title)...)
			}
			for _, step := range l.result.Order {
				summary, figures := l.result.Arms[step], make([]cell, len(scoreHeader))
				if summary.Episodes > 0 {
					figures = scoreCells(summary)
				}
				numbers.add(slices.Concat(t.key(l.arm, e), []cell{text(step)}, figures, []cell{count(summary.Failed)})...)
			}
		}
	}
	return p
}

// besideRungs draws the ladder beside the rungs after the statements that each budget buys, if any buys one.
func (l ladder) besideRungs(g *game.Any, title string) []*figure {
	if g.Solver == nil {
		return nil
	}
	chart := lineChart{title: title + ", beside the rungs", x: "budget", y: "score", series: []series{{name: l.arm, strong: true}}}
	for _, rung := range shownRungs(g) {
		chart.series = append(chart.series, series{name: rung + " rung"})
	}
	var bought []string
	for _, step := range l.steps {
		statements, _ := g.Solver.Affordable(step.Rules)
		values, at := slices.Repeat([]float64{math.NaN()}, len(chart.series)), slices.Index(l.result.Statements, statements)
		if summary := l.result.Arms[step.Name]; summary.Episodes > 0 {
			values[0] = summary.Mean
		}
		for i, rung := range shownRungs(g) {
			if scores := l.result.Rungs[rung]; at >= 0 && at < len(scores) {
				values[1+i] = scores[at]
			}
		}
		for i, value := range values {
			chart.series[i].values = append(chart.series[i].values, value)
		}
		if chart.steps = append(chart.steps, step.Name); at >= 0 {
			bought = append(bought, fmt.Sprintf("%d at %s", statements, step.Name))
		}
	}
	if bought == nil {
		return nil
	}
	return []*figure{{Name: "ladder rungs " + title, chart: chart,
		Caption: "The same, beside the rungs after the statements that one seat can afford: " + strings.Join(bought, ", ") + "."}}
}
