package evaluation

import (
	"maps"
	"math"
	"slices"

	"github.com/frugal/frugal/game"
)

// Measures lists those that a game's episodes have.
func Measures(g *game.Any) ([]game.Measure, error) {
	set, err := g.Boards.Draw(g.Boards.Names()[0], "validation", 0, 1)
	if err != nil {
		return nil, err
	}
	match, err := g.Match(set, 0, g.Rules, 0)
	if err != nil {
		return nil, err
	}
	state, err := g.Start(match)
	if err != nil {
		return nil, err
	}
	values, _ := Statistics{}.measures(g.Outcome(state.Episode()))
	return slices.Sorted(maps.Keys(values)), nil
}

// Measurements are one team's values, by arm, measure and board. NaN stands
// for a failed episode.
type Measurements map[string]map[game.Measure][]float64

// Measurements reads every measure of every stored episode. It also returns
// each arm's mean score of raw candidates, by round.
func (s *Stored) Measurements(statistics Statistics) (values Measurements, rounds map[string][]float64, err error) {
	values, rounds = Measurements{}, map[string][]float64{}
	for _, arm := range s.Recipe.Arms {
		values[arm.Name] = map[game.Measure][]float64{}
	}
	played := map[string]float64{}
	for entry, err := range s.Entries() {
		if err != nil {
			return nil, nil, err
		}
		measured, scores := statistics.measures(entry.Outcome)
		for measure, value := range measured {
			if entry.Failed() {
				value = math.NaN()
			}
			values[entry.Arm][measure] = append(values[entry.Arm][measure], value)
		}
		if entry.Failed() || len(scores) == 0 {
			continue
		}
		if played[entry.Arm]++; rounds[entry.Arm] == nil {
			rounds[entry.Arm] = make([]float64, len(scores))
		}
		for round, mean := range rounds[entry.Arm] {
			rounds[entry.Arm][round] += (scores[min(round, len(scores)-1)] - mean) / played[entry.Arm]
		}
	}
	return values, rounds, nil
}
