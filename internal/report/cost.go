package report

import (
	"github.com/frugal/frugal/game"
)

var costHeader = []string{"calls", "bytes", "tokens read", "tokens written", "multiply-adds, millions"}

func costCells(total game.Cost, episodes int) []cell {
	mean := func(sum float64) cell { return fixed(sum/float64(episodes), 1) }
	return []cell{
		mean(float64(total.Calls)), mean(float64(total.Bytes)),
		mean(float64(total.TokensRead)), mean(float64(total.TokensWritten)), mean(float64(total.MultiplyAdds) / 1e6),
	}
}

func costSection(s *source) section {
	built := section{ID: "cost", Title: "Cost", Intro: "Cost is counted as if nothing were cached, and never timed. Bytes are those that the rules charged for."}
	s.addTeams(&built, func(t team) part {
		return part{Tables: []*table{t.armTable("cost", "The mean cost of an episode.", costHeader, func(a *arm) []cell {
			cells := costCells(a.Cost, a.Episodes)
			if a.Uncounted > 0 {
				cells[2], cells[3] = text("unknown"), text("unknown")
			}
			return cells
		})}}
	})
	s.history.addCost(&built)
	return built
}
