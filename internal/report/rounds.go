package report

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/frugal/frugal/game"
)

func roundsSection(s *source) section {
	built := section{ID: "rounds", Title: "Candidates by round",
		Intro: "Each turn has a private candidate. These are the candidates' raw scores, never the best so far. " +
			s.game.Captions.Rounds + " The gain is the last round less the opening."}
	s.addTeams(&built, roundsPart)
	return built
}

// revises reports whether the arm was scored, and has a candidate after its opening.
func (a *arm) revises() bool { return len(a.rounds) > 0 && a.Cost.Calls > a.Episodes }

func roundsPart(t team) (p part) {
	steps, columns := []string{"opening"}, []string{"opening"}
	for _, a := range t.arms() {
		for a.revises() && len(steps) <= len(a.rounds) {
			steps, columns = append(steps, strconv.Itoa(len(steps))), append(columns, fmt.Sprintf("round %d", len(steps)))
		}
	}
	for _, e := range t.sets {
		chart := lineChart{title: "Candidates by round on " + e.title, x: "round", y: "candidate's score", steps: steps}
		for _, a := range e.arms {
			if a.revises() {
				chart.series = append(chart.series, series{name: a.Name, values: a.quality(), strong: a.Name == game.Treatment})
			}
		}
		if len(chart.series) > 0 {
			p.Figures = append(p.Figures, &figure{Name: "rounds " + e.title, chart: chart,
				Caption: fmt.Sprintf("The mean score of the candidates on %s, in the arms with more than one turn.", e.title)})
		}
	}
	p.Tables = []*table{t.armTable("rounds", "The candidates' mean score, and the gain with its 95% interval.",
		append(columns, "gain", "low", "high"), func(a *arm) []cell {
			if !a.revises() {
				return nil
			}
			row := make([]cell, len(steps))
			for step, mean := range a.quality() {
				row[step] = score(mean)
			}
			return slices.Concat(row, estimateCells(&a.Gain))
		})}
	return p
}
