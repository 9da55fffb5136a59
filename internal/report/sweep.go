package report

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/internal/jobs/sweep"
	"github.com/frugal/frugal/internal/text/settings"
)

// Sweep returns the page of a finished sweep.
func Sweep(_ context.Context, dir string) (Page, error) {
	t, err := sweep.Open(dir)
	if err != nil {
		return Page{}, err
	}
	return ofTable("Sweep", t), nil
}

// Comparison returns the page of some folders, which is as private as they are.
func Comparison(t sweep.Table) Page {
	p := ofTable("Comparison", t)
	for _, r := range t.Runs {
		p.sources = append(p.sources, r.Folder)
	}
	return p
}

// ofTable returns the page that sets some runs side by side.
func ofTable(title string, t sweep.Table) Page {
	p := Page{Title: title, Subtitle: fmt.Sprintf("%s of %s in %s, scored in %s.",
		counted(len(t.Runs), "run"), t.Game().Name, counted(len(t.Conditions), "condition"), t.Arms())}
	for _, s := range []section{conditionsSection(t), dialogueLeadsSection(t), runsSection(t)} {
		if len(s.Parts) > 0 {
			p.Sections = append(p.Sections, s)
		}
	}
	return p
}

func conditionsSection(t sweep.Table) section {
	s := section{ID: "conditions", Title: "Conditions", Intro: "A condition is the runs that differ only in their seed. Its 95% interval is across " +
		"their means, so it covers the luck of training and of the boards. That of a single run is across its boards alone."}
	s.add(part{Figures: conditionFigures(t, "scores", "score", func(c *sweep.Condition) *sweep.Estimate { return &c.Score }, false)})
	if base := t.Baseline(); base != "" {
		s.Intro += fmt.Sprintf(" A lead is over %s with all else equal, paired by seed, or by board for single runs.", base)
		s.add(part{Figures: conditionFigures(t, "leads", "lead over "+base, func(c *sweep.Condition) *sweep.Estimate { return c.Lead }, true)})
	}
	s.add(part{Tables: []*table{conditionsTable(t), matrixTable(t)}})
	s.Notes = []string{"No interval is corrected for their number. A claim needs a registration."}
	return s
}

func axisNames(t sweep.Table) (names []string) {
	for _, axis := range t.Axes {
		names = append(names, axis.Name)
	}
	return names
}

func spelt(values []any) (texts []string) {
	for _, value := range values {
		texts = append(texts, settings.Spell(value))
	}
	return texts
}

func valueCell(value any) cell {
	if number := sweep.Numeric(value); number != nil {
		return cell{Shown: settings.Spell(value), Exact: settings.Spell(*number)}
	}
	return text(settings.Spell(value))
}

// valueCells begins a condition's row.
func valueCells(c sweep.Condition) (cells []cell) {
	for _, value := range c.Values {
		cells = append(cells, valueCell(value))
	}
	return cells
}

func leadCells(e *sweep.Estimate) []cell {
	if e == nil {
		return estimateCells(nil)
	}
	return estimateCells(&evaluation.Estimate{Boards: e.Count, Mean: e.Mean, Low: e.Low, High: e.High})
}

func conditionsTable(t sweep.Table) *table {
	built := &table{Name: "conditions", Caption: "Each condition's score, with its 95% interval.", Header: append(axisNames(t), "across", "score", "low", "high")}
	leads, charged := t.Baseline() != "", slices.ContainsFunc(t.Conditions, func(c sweep.Condition) bool { return c.Reward != nil })
	if leads {
		built.Header = append(built.Header, "lead", "lead low", "lead high")
	}
	if charged {
		built.Header = append(built.Header, "reward")
	}
	for _, c := range t.Conditions {
		row := append(valueCells(c), text(fmt.Sprint(c.Score.Count, " ", c.Score.Across)), score(c.Score.Mean), score(c.Score.Low), score(c.Score.High))
		if leads {
			row = append(row, leadCells(c.Lead)...)
		}
		if charged {
			row = append(row, score(*cmp.Or(c.Reward, &c.Score.Mean)))
		}
		built.add(row...)
	}
	return built
}

func matrixTable(t sweep.Table) *table {
	matrix, ok := t.Matrix()
	built := &table{Name: "training against testing", Caption: "Mean scores, with a row for each way of training and a column for each way of testing.",
		Header: append([]string{"trained with"}, matrix.Columns...)}
	for i := 0; ok && i < len(matrix.Rows); i++ {
		row := []cell{text(matrix.Rows[i])}
		for _, c := range matrix.Cells[i] {
			row = append(row, score(c.Score.Mean))
		}
		built.add(row...)
	}
	return built
}

// A figureOf picks one estimate of a condition, or nil.
type figureOf func(*sweep.Condition) *sweep.Estimate

// mostCurves is what one figure can keep apart.
const mostCurves = 7

// conditionFigures draws an estimate against a numeric setting or, without one, in a row for each condition.
func conditionFigures(t sweep.Table, name, what string, pick figureOf, isLead bool) (figures []*figure) {
	view, setting := t.Curves()
	if setting == "" {
		chart := dotChart{title: t.Arms(), axis: what}
		for _, c := range t.Conditions {
			if e := pick(&c); e != nil {
				row := dotRow{name: cmp.Or(strings.Join(spelt(c.Values), ", "), "all seeds"), dots: []dot{{e.Mean, e.Low, e.High}}}
				if isLead {
					row.threshold = new(0.0)
				}
				chart.rows = append(chart.rows, row)
			}
		}
		return []*figure{{Name: name, chart: chart, Caption: fmt.Sprintf("Each condition's %s, with its 95%% interval.", what)}}
	}
	var curves []series
	for i, cells := range view.Cells {
		curves = append(curves, curveOf(cmp.Or(view.Rows[i], t.Arms()), cells, pick)...)
	}
	for some := range slices.Chunk(curves, mostCurves) {
		figures = append(figures, curvesFigure(name, t.Arms(), what, setting, view, some, isLead))
	}
	return figures
}

// curveOf returns one series, or none if it would have no point.
func curveOf(name string, cells []*sweep.Condition, pick figureOf) []series {
	s := series{name: name}
	for _, c := range cells {
		e := cmp.Or(pick(c), &sweep.Estimate{Mean: math.NaN(), Low: math.NaN(), High: math.NaN()})
		s.values, s.intervals = append(s.values, e.Mean), append(s.intervals, [2]float64{e.Low, e.High})
	}
	if !slices.ContainsFunc(s.values, func(value float64) bool { return !math.IsNaN(value) }) {
		return nil
	}
	return []series{s}
}

func curvesFigure(name, title, what, setting string, view sweep.View, curves []series, isLead bool) *figure {
	return &figure{
		Name: name, chart: lineChart{title: title, x: setting, y: clip(what, 2*longestName), steps: view.Columns, series: curves, zero: isLead},
		Caption: fmt.Sprintf("The %s against %s, whose values are evenly spaced, with 95%% intervals.", what, setting),
	}
}

func dialogueLeadsSection(t sweep.Table) section {
	s := section{ID: "arms", Title: "The dialogue against other arms", Intro: "The treatment's score less each other arm's, paired by board within a run."}
	numbers := &table{Name: "dialogue leads", Caption: "The dialogue's lead over each arm, with its 95% interval.", Header: append(axisNames(t), "arm", "lead", "low", "high")}
	var arms []string
	for _, c := range t.Conditions {
		for _, arm := range slices.Sorted(maps.Keys(c.DialogueLeads)) {
			numbers.add(slices.Concat(valueCells(c), []cell{text(arm)}, leadCells(new(c.DialogueLeads[arm])))...)
			arms = append(arms, arm)
		}
	}
	// A lead over one seat alone would flatten the rest, so each arm has a scale of its own.
	for _, arm := range distinct(arms) {
		s.add(part{Fold: "Over " + arm, Figures: conditionFigures(t, "lead over "+arm, "lead over "+arm, func(c *sweep.Condition) *sweep.Estimate {
			if lead, played := c.DialogueLeads[arm]; played {
				return &lead
			}
			return nil
		}, true)})
	}
	s.add(part{Tables: []*table{numbers}})
	return s
}

func runsSection(t sweep.Table) section {
	s := section{ID: "runs", Title: "Runs", Intro: "Each is an ordinary folder, with a report of its own for the asking."}
	runs := &table{Name: "runs", Caption: "Each run's score.", Header: append(axisNames(t), "seed", "score", "boards", "players", "digest", "folder")}
	for _, r := range t.Runs {
		var row []cell
		for _, axis := range t.Axes {
			row = append(row, valueCell(r.Settings[axis.Name]))
		}
		result := r.Result()
		runs.add(append(row, text(fmt.Sprint(result.Seed)), score(r.Score), count(result.Count),
			text(evaluation.TeamName(result.Players)), text(fmt.Sprintf("%.12s", r.Digest)), text(filepath.Base(r.Folder)))...)
	}
	s.add(part{Tables: []*table{runs}})
	return s
}
