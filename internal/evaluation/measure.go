package evaluation

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/frugal/frugal/conductor"
)

// A Measure names a number that each episode has.
type Measure string

// The measures that [Stored.Measurements] takes, all in units of score.
const (
	Score   Measure = "score"
	Opening Measure = "opening"
	Gain    Measure = "gain"
)

var measures = map[Measure]func(conductor.Episode) float64{
	Score:   func(e conductor.Episode) float64 { return e.Score },
	Opening: conductor.Episode.Opening,
	Gain:    conductor.Episode.Gain,
}

// Validate reports a measure that [Stored.Measurements] does not take.
func (m Measure) Validate() error {
	if measures[m] == nil {
		return fmt.Errorf("no measure is named %q: the measures are %q", m, slices.Sorted(maps.Keys(measures)))
	}
	return nil
}

// Measurements are one member's values, by arm, measure and board. NaN stands
// for a failed episode.
type Measurements map[string]map[Measure][]float64

// Measurements reads every measure of every stored episode. It also returns
// each arm's mean score of raw candidates, by round.
func (s *Stored) Measurements() (values Measurements, rounds map[string][]float64, err error) {
	values, rounds = Measurements{}, map[string][]float64{}
	for _, arm := range s.Recipe.Arms {
		values[arm.Name] = map[Measure][]float64{}
	}
	played := map[string]float64{}
	for entry, err := range s.Entries() {
		if err != nil {
			return nil, nil, err
		}
		for name, measure := range measures {
			value := math.NaN()
			if !entry.Failed() {
				value = measure(entry.Episode)
			}
			values[entry.Arm][name] = append(values[entry.Arm][name], value)
		}
		if entry.Failed() {
			continue
		}
		scores := entry.Episode.Rounds()
		if played[entry.Arm]++; rounds[entry.Arm] == nil {
			rounds[entry.Arm] = make([]float64, len(scores))
		}
		for round, mean := range rounds[entry.Arm] {
			rounds[entry.Arm][round] += (scores[min(round, len(scores)-1)] - mean) / played[entry.Arm]
		}
	}
	return values, rounds, nil
}
