package report

import (
	"fmt"
	"slices"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/assignment"
	"github.com/frugal/frugal/selfplay"
)

func behaviourSection(s *source) section {
	built := section{ID: "behaviour", Title: "Behaviour",
		Intro: "What the transcripts show of the policy. A statement's rank runs from 0, for the lowest number that its speaker sees, to 1 for " +
			"the highest, so chance is 0.5. It is news if the partner neither sees that cell nor has been told it. Answered counts only the " +
			"questions that the partner could answer."}
	s.addTeams(&built, func(t team) part {
		return part{Figures: rankFigures(t), Tables: []*table{t.armTable("behaviour",
			"Speech and moves. Counts are means for an episode, over both seats.", behaviourHeader, func(a *arm) []cell {
				if b := a.observer.Behaviour(); b.Statements+b.Questions+b.Proposals > 0 {
					return behaviourCells(b)
				}
				return nil
			})}}
	})
	built.add(part{Fold: "Behaviour by generation", Tables: []*table{generationTable("behaviour by generation",
		"T-dialogue on the held-out boards. Influence is the share of a listener's candidate that changes when the numbers that it hears are said of other cells.",
		s.history.Lineages, append(slices.Clone(behaviourHeader), "influence"), func(g selfplay.Generation) []cell {
			return append(behaviourCells(g.Validation.Behaviour), share(g.Validation.Influence))
		})}})
	return built
}

var behaviourHeader = []string{"statements", "rank", "news", "questions", "answered", "proposals", "opener proposes first", "turns to agree"}

func behaviourCells(b assignment.Behaviour) []cell {
	return []cell{
		fixed(b.Statements, 1), when(b.Statements > 0, fixed(b.Rank, 2)), when(b.Statements > 0, share(b.News)),
		fixed(b.Questions, 1), when(b.Questions > 0, share(b.Answered)),
		fixed(b.Proposals, 1), when(b.Proposals > 0, share(b.OpenerProposes)), when(b.AgreementTurn > 0, fixed(b.AgreementTurn, 1)),
	}
}

// rankFigures shows which of its numbers a speaker in the dialogue chooses to state.
func rankFigures(t team) (figures []*figure) {
	for e, a := range t.arms() {
		b := a.observer.Behaviour()
		if a.Name != game.Treatment || b.Statements == 0 {
			continue
		}
		figures = append(figures, &figure{
			Name: "ranks " + e.title, Caption: fmt.Sprintf("Which of its own numbers a speaker states, on %s.", e.title),
			chart: lineChart{
				title: e.title, x: "fifth of the speaker's numbers", y: "share of statements",
				steps:  []string{"lowest", "2", "3", "4", "highest"},
				series: []series{{a.Name, b.RankFifths[:], true}, {"chance", slices.Repeat([]float64{0.2}, 5), false}},
			},
		})
	}
	return figures
}
