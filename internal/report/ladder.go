package report

import (
	"slices"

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
	p := part{Tables: []*table{numbers}}
	for _, e := range t.sets {
		for _, l := range e.ladders {
			title := l.arm + " on " + e.title
			p.Figures = append(p.Figures, e.againstRungs("ladder "+title, title, l.result, game.Normal,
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
