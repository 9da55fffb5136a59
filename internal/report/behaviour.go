package report

import (
	"fmt"
	"slices"

	"github.com/frugal/frugal/game"
)

func behaviourSection(s *source) section {
	if s.game.Observer == nil {
		return section{}
	}
	blank := s.game.Observer().Profile()
	built := section{ID: "behaviour", Title: "Behaviour", Intro: "What the transcripts show of the policy. " + blank.About}
	s.addTeams(&built, func(t team) part {
		return part{Figures: histograms(t), Tables: []*table{t.armTable("behaviour",
			"Speech and moves. Counts are means for an episode, over all seats.", profileHeader(blank), func(a *arm) []cell {
				if p := a.observer.Profile(); !p.Idle {
					return profileCells(p)
				}
				return nil
			})}}
	})
	s.history.addBehaviour(&built)
	return built
}

func profileHeader(p game.Profile) (header []string) {
	for _, f := range p.Figures {
		header = append(header, f.Name)
	}
	return header
}

func profileCells(p game.Profile) (cells []cell) {
	for _, f := range p.Figures {
		spelt := fixed(f.Value, f.Places)
		if f.Share {
			spelt = share(f.Value)
		}
		cells = append(cells, when(f.Applies, spelt))
	}
	return cells
}

// histograms draws the treatment's, each beside chance.
func histograms(t team) (figures []*figure) {
	for e, a := range t.arms() {
		if a.Name != game.Treatment {
			continue
		}
		for _, h := range a.observer.Profile().Histograms {
			chance := slices.Repeat([]float64{1 / float64(len(h.Bins))}, len(h.Bins))
			figures = append(figures, &figure{
				Name: h.Name + " " + e.title, Caption: fmt.Sprintf("%s, on %s.", h.Caption, e.title),
				chart: lineChart{title: h.Caption + ", on " + e.title, x: h.X, y: h.Y, steps: h.Bins, series: []series{{name: a.Name, values: h.Shares, strong: true}, {name: "chance", values: chance}}},
			})
		}
	}
	return figures
}
