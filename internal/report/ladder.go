package report

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/selfplay"
)

func ladderSection(s *source) section {
	built := section{ID: "ladder", Title: "Budget ladder",
		Intro: "The same boards and seeds are played at zero, half, normal, double and unlimited budgets. Only the normal step counts for claims."}
	if lineages := s.history.Lineages; len(lineages) > 0 {
		built.Title = "Ladder by generation"
		built.Intro += " Generation 0 is the member that self-play began from. The held-out boards chose the frozen generation, so they flatter it."
		var drawn part
		for _, lineage := range lineages {
			drawn.Figures = append(drawn.Figures, ladderFigure(lineage))
		}
		drawn.Figures = append(drawn.Figures, lineagesFigure(lineages))
		built.add(drawn)
		built.add(part{Fold: "Each generation in numbers", Tables: []*table{ladderTable(lineages)}})
	}
	if s.lead != nil {
		built.Notes = append(built.Notes, fmt.Sprintf(
			"On the test boards, the frozen member's lead in %s over generation 0 is %v, with its 95%% interval.", game.Treatment, s.lead))
	}
	s.addTeams(&built, replayedLadders)
	return built
}

// byGeneration starts a chart over some generations.
func byGeneration(title string, generations int) lineChart {
	chart := lineChart{title: title, x: "generation", y: "score"}
	for number := range generations {
		chart.steps = append(chart.steps, strconv.Itoa(number))
	}
	return chart
}

func ladderFigure(lineage selfplay.Lineage) *figure {
	chart := byGeneration(lineage.Name+" at each budget", len(lineage.Generations))
	for _, step := range game.Ladder() {
		line := series{name: step.Name, strong: step.Name == game.Normal}
		for _, g := range lineage.Generations {
			line.values = append(line.values, g.Validation.Ladder[step.Name])
		}
		chart.series = append(chart.series, line)
	}
	return &figure{Name: "ladder " + lineage.Name, chart: chart, Caption: fmt.Sprintf(
		"%s at each budget, on the first of the held-out boards. Generation %d of %s was frozen.", game.Treatment, lineage.Chosen, lineage.Name)}
}

func lineagesFigure(lineages []selfplay.Lineage) *figure {
	var lines []series
	longest, best := 0, selfplay.Best(lineages).Name
	for _, lineage := range lineages {
		line := series{name: lineage.Name, strong: lineage.Name == best}
		for _, g := range lineage.Generations {
			line.values = append(line.values, g.Validation.Summary.Score)
		}
		lines, longest = append(lines, line), max(longest, len(line.values))
	}
	chart := byGeneration("Each lineage at the normal budget", longest)
	chart.series = lines
	return &figure{Name: "lineages", chart: chart, Caption: fmt.Sprintf(
		"%s on all %s held-out boards.", game.Treatment, grouped(int64(lineages[0].Generations[0].Validation.Summary.Episodes)))}
}

// generationTable has a row for each generation of each lineage. The frozen ones are strong.
func generationTable(name, caption string, lineages []selfplay.Lineage, columns []string, cells func(selfplay.Generation) []cell) *table {
	t := &table{Name: name, Caption: caption, Header: append([]string{"lineage", "generation"}, columns...)}
	for _, lineage := range lineages {
		for _, g := range lineage.Generations {
			row := append([]cell{text(lineage.Name), count(g.Number)}, cells(g)...)
			row[1].Strong = g.Number == lineage.Chosen
			t.add(row...)
		}
	}
	return t
}

func ladderTable(lineages []selfplay.Lineage) *table {
	columns := slices.Clone(scoreHeader)
	for _, step := range game.Ladder() {
		columns = append(columns, step.Name)
	}
	return generationTable("ladder by generation", "The score on all held-out boards with its 95% interval, and at each budget on the first of them.",
		lineages, columns, func(g selfplay.Generation) []cell {
			row := scoreCells(g.Validation.Summary)
			for _, step := range game.Ladder() {
				row = append(row, score(g.Validation.Ladder[step.Name]))
			}
			return row
		})
}

// replayedLadders shows the ladders that were played on an evaluation's own boards.
func replayedLadders(t team) part {
	numbers := t.newTable("ladder", "Scores at each budget on the evaluation's boards, with 95% intervals.", "arm",
		slices.Concat([]string{"budget"}, scoreHeader, []string{"failed"})...)
	p := part{Tables: []*table{numbers}}
	for _, e := range t.sets {
		for _, l := range e.ladders {
			title := l.arm + " on " + e.title
			p.Figures = append(p.Figures, againstRungs("ladder "+title, title, l.result, e.statements(), game.Normal,
				title+" at each budget, with 95% intervals.")...)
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
