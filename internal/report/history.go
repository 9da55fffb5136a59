package report

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/selfplay"
)

// A history is a run's teaching and self-play. It is empty in any other folder.
type history struct {
	selfplay.History
	teacher selfplay.Teacher
	// lead is the frozen member's, over the one that self-play began from.
	lead *evaluation.Estimate
}

func (h history) addLadders(to *section) {
	if len(h.Lineages) > 0 {
		to.Title = "Ladder by generation"
		to.Intro += " Generation 0 is the member that self-play began from. The held-out boards chose the frozen generation, so they flatter it."
		var drawn part
		for _, lineage := range h.Lineages {
			drawn.Figures = append(drawn.Figures, ladderFigure(lineage))
		}
		drawn.Figures = append(drawn.Figures, lineagesFigure(h.Lineages))
		to.add(drawn)
		to.add(part{Fold: "Each generation in numbers", Tables: []*table{ladderTable(h.Lineages)}})
	}
	if h.lead != nil {
		to.Notes = append(to.Notes, fmt.Sprintf(
			"On the test boards, the frozen member's lead in %s over generation 0 is %v, with its 95%% interval.", game.Treatment, h.lead))
	}
}

func (h history) addBehaviour(to *section) {
	if len(h.Lineages) == 0 {
		return
	}
	idle, _ := h.teacher.Profile(nil) // there is nothing to misread
	to.add(part{Fold: "Behaviour by generation", Tables: []*table{generationTable("behaviour by generation",
		"T-dialogue on the held-out boards. Influence is the share of a listener's candidate that changes when what it hears is said of other things.",
		h.Lineages, append(profileHeader(idle), "influence"), func(g selfplay.Generation) []cell {
			profile, err := h.teacher.Profile(g.Validation.Behaviour)
			if err != nil {
				return nil
			}
			return append(profileCells(profile), share(g.Validation.Influence))
		})}})
}

func (h history) addCost(to *section) {
	to.add(part{Fold: "The cost of self-play", Tables: []*table{generationTable("cost of self-play",
		"The conversations that each generation learned from, and the mean cost of playing one.",
		h.Lineages, append([]string{"conversations", "kept"}, costHeader...), func(g selfplay.Generation) []cell {
			if g.Rollouts.Conversations == 0 {
				return nil
			}
			return append([]cell{count(g.Rollouts.Conversations), count(g.Rollouts.Kept)}, costCells(g.Rollouts.Cost, g.Rollouts.Conversations)...)
		})}})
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
			line.values = append(line.values, g.Validation.Summary.Mean)
		}
		lines, longest = append(lines, line), max(longest, len(line.values))
	}
	chart := byGeneration("Each lineage at the normal budget", longest)
	chart.series = lines
	return &figure{Name: "lineages", chart: chart, Caption: fmt.Sprintf(
		"%s on %s.", game.Treatment, counted(lineages[0].Generations[0].Validation.Summary.Episodes, "held-out board"))}
}

// generationTable has a row for each generation of each lineage. The frozen ones are strong.
func generationTable(name, caption string, lineages []selfplay.Lineage, columns []string, cells func(selfplay.Generation) []cell) *table {
	t := &table{Name: name, Caption: caption, Header: append([]string{"lineage", "generation"}, columns...), Key: 1}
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

func (h history) gatesTable() *table {
	t := &table{Name: "gates", Caption: "The gates of teaching, on held-out boards.", Header: []string{"gate", "measured", "required"}}
	for _, stage := range h.Teaching {
		for _, gate := range stage.Gates {
			t.add(text(gate.Name), score(gate.Measured), score(gate.Required))
		}
	}
	return t
}
