package evaluation

import (
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/ceilings"
	"github.com/frugal/frugal/conductor"
)

// Scoring numbers the ways in which figures have been worked out from episodes. A
// result stores its own, so that it verifies as it was scored. Release 0.1's is 0.
type Scoring int

// CurrentScoring is that of every new result.
const CurrentScoring Scoring = 1

// On returns the statistics for values on a set of boards.
func (s Scoring) On(set boards.Set) Statistics {
	if s == 0 {
		return Statistics{original: true}
	}
	keys := make([]string, len(set.Boards)) // drawn boards do not repeat
	for i, board := range set.Boards {
		keys[i] = board.Key()
	}
	return Statistics{clusters: clustersOf(keys)}
}

// Ties returns how rungs break ties.
func (s Statistics) Ties() ceilings.Ties {
	if s.original {
		return ceilings.FirstTies
	}
	return ceilings.RandomTies
}

// candidates returns an episode's opening and rounds. Release 0.1 took 0 for a missing candidate.
func (s Statistics) candidates(e conductor.Episode) (opening float64, rounds []float64) {
	if rounds = e.Rounds(); !s.original {
		return e.Opening(), rounds
	}
	played, last := e.Turns(), e.Rules.Turns-1
	if e.Rules.Schedule == conductor.OneShot {
		last = 2
	}
	score := func(turn int) float64 {
		if turn < len(played) {
			return played[turn].Score
		}
		return e.Score
	}
	for round := range rounds {
		rounds[round] = (score(2*round) + score(min(2*round+1, last))) / 2
	}
	return score(0), rounds
}

// efficiency is nil where the rungs meet. Release 0.1 gave it wherever they differed at all.
func (s Statistics) efficiency(rungs ceilings.Scores, score float64) *float64 {
	value, ok := rungs.Efficiency(score)
	if span := rungs[ceilings.Fair] - rungs[ceilings.Random]; s.original && span > 0 {
		value, ok = (score-rungs[ceilings.Random])/span, true
	}
	if !ok {
		return nil
	}
	return &value
}
