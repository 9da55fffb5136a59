package evaluation

import (
	"maps"
	"math"

	"github.com/frugal/frugal/game"
)

// Scoring numbers the ways in which figures have been worked out from episodes. A
// result stores its own, so that it verifies as it was scored. Release 0.1's is 0.
type Scoring int

// CurrentScoring is that of every new result.
const CurrentScoring Scoring = 1

// On returns the statistics for values on a set of boards. nil stands for boards that all differ.
func (s Scoring) On(set game.Boards) Statistics {
	if s == 0 || set == nil || !set.Origin().Listed() { // drawn boards are independent, even if two are alike
		return Statistics{original: s == 0}
	}
	keys := make([]string, 0, set.Len())
	for board := range game.All(set) {
		key, _ := game.Key(board) // a listed board is at hand, and has been encoded before
		keys = append(keys, key)
	}
	return Statistics{clusters: clustersOf(keys)}
}

// FirstTies reports whether solvers took the first of equal decisions, as they did in release 0.1.
func (s Scoring) FirstTies() bool { return s == 0 }

// efficiency is nil where the rungs meet. Release 0.1 gave it wherever they differed at all.
func (s Scoring) efficiency(random, fair, score float64) *float64 {
	value, ok := game.Efficiency(random, fair, score)
	if s == 0 && fair > random {
		value, ok = (score-random)/(fair-random), true
	}
	if !ok {
		return nil
	}
	return &value
}

// Rounds returns an outcome's rounds as they were worked out under this scoring.
func (s Scoring) Rounds(o game.Outcome) []float64 {
	_, rounds := s.On(nil).candidates(o)
	return rounds
}

// candidates returns an outcome's opening and rounds. Release 0.1 took 0 for a missing candidate.
func (s Statistics) candidates(o game.Outcome) (opening float64, rounds []float64) {
	if !s.original || len(o.Candidates) == 0 {
		return o.Opening(), o.Rounds()
	}
	orZero := func(score float64) float64 {
		if math.IsNaN(score) {
			return 0
		}
		return score
	}
	for _, turns := range o.Candidates {
		rounds = append(rounds, (orZero(turns[0])+orZero(turns[len(turns)-1]))/2)
	}
	return orZero(o.Candidates[0][0]), rounds
}

// measures returns every measure of a finished episode, and its rounds.
func (s Statistics) measures(o game.Outcome) (values map[game.Measure]float64, rounds []float64) {
	values = map[game.Measure]float64{game.Score: o.Score, game.Reward: o.Score}
	maps.Copy(values, o.Measures)
	opening, rounds := s.candidates(o)
	if len(rounds) > 0 {
		values[game.Opening], values[game.Gain] = opening, rounds[len(rounds)-1]-opening
	}
	return values, rounds
}
