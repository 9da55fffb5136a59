package evaluation

import (
	"fmt"
	"math"
	"slices"
)

// A Measure names a number that each episode has.
type Measure string

// The measures that [Stored.Measurements] takes, all in units of score.
const (
	Score   Measure = "score"
	Opening Measure = "opening"
	Gain    Measure = "gain"
)

var measures = []Measure{Gain, Opening, Score}

// Validate reports a measure that [Stored.Measurements] does not take.
func (m Measure) Validate() error {
	if !slices.Contains(measures, m) {
		return fmt.Errorf("no measure is named %q: the measures are %q", m, measures)
	}
	return nil
}

// Measurements are one member's values, by arm, measure and board. NaN stands
// for a failed episode.
type Measurements map[string]map[Measure][]float64

// Measurements reads every measure of every stored episode. It also returns
// each arm's mean score of raw candidates, by round.
func (s *Stored) Measurements(statistics Statistics) (values Measurements, rounds map[string][]float64, err error) {
	values, rounds = Measurements{}, map[string][]float64{}
	for _, arm := range s.Recipe.Arms {
		values[arm.Name] = map[Measure][]float64{}
	}
	played := map[string]float64{}
	for entry, err := range s.Entries() {
		if err != nil {
			return nil, nil, err
		}
		of := values[entry.Arm]
		if entry.Failed() {
			for _, measure := range measures {
				of[measure] = append(of[measure], math.NaN())
			}
			continue
		}
		opening, scores := statistics.candidates(entry.Episode)
		of[Score], of[Opening], of[Gain] = append(of[Score], entry.Score()), append(of[Opening], opening), append(of[Gain], scores[len(scores)-1]-opening)
		if played[entry.Arm]++; rounds[entry.Arm] == nil {
			rounds[entry.Arm] = make([]float64, len(scores))
		}
		for round, mean := range rounds[entry.Arm] {
			rounds[entry.Arm][round] += (scores[min(round, len(scores)-1)] - mean) / played[entry.Arm]
		}
	}
	return values, rounds, nil
}
