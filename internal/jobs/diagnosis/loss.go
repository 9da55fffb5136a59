package diagnosis

import (
	"maps"
	"math"
	"slices"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
)

// A Loss is all nil unless the game is [game.Diagnosed].
type Loss struct {
	// Exact is the mean score of the exact solver on what each seat held at its last call, and Candidates that of the seats' last candidates.
	Exact      *float64 `json:"exact_on_what_was_held"`
	Candidates *float64 `json:"last_candidates"`

	Lost      *Parts[float64]             `json:"lost"`
	Estimates *Parts[evaluation.Estimate] `json:"lost_estimates"`
}

// Parts sum to 1 less the team's score.
type Parts[T any] struct {
	NeverTold           T `json:"never_told"`
	ToldButIgnored      T `json:"told_but_ignored"`
	KnownButNotProposed T `json:"known_but_not_proposed"`
}

// standings are by board, with NaN where the episode failed.
type standings struct{ exact, candidates, scores []float64 }

func unmeasured(boards int) []float64 { return slices.Repeat([]float64{math.NaN()}, boards) }

func newStandings(boards int) standings {
	return standings{unmeasured(boards), unmeasured(boards), unmeasured(boards)}
}

func (s standings) add(log evaluation.Log, entry evaluation.Entry) error {
	lastSeen := map[int]any{}
	if err := log.Replay(entry, func(seen any, call game.Call) { lastSeen[call.Seat] = seen }); err != nil {
		return err
	}
	s.scores[entry.Board] = entry.Score()
	match, err := log.Match(log.Index(entry))
	if err != nil || log.Game.Diagnosed == nil {
		return err
	}
	var exact, own float64
	candidates := log.Game.Diagnosed.LastCandidates(entry.Episode)
	for _, seat := range slices.Sorted(maps.Keys(candidates)) {
		exact, own = exact+log.Game.Diagnosed.Held(match, seat, lastSeen[seat]), own+candidates[seat]
	}
	seats := float64(max(len(candidates), 1))
	s.exact[entry.Board], s.candidates[entry.Board] = exact/seats, own/seats
	return nil
}

func (s standings) loss(statistics evaluation.Statistics) Loss {
	less := func(a, b []float64) evaluation.Estimate {
		e, _ := statistics.Paired(a, b) // they are of one length
		return e
	}
	best := slices.Repeat([]float64{1}, len(s.scores))
	parts := Parts[evaluation.Estimate]{less(best, s.exact), less(s.exact, s.candidates), less(s.candidates, s.scores)}
	return Loss{
		Exact: new(statistics.Mean(s.exact).Mean), Candidates: new(statistics.Mean(s.candidates).Mean),
		Lost: &Parts[float64]{parts.NeverTold.Mean, parts.ToldButIgnored.Mean, parts.KnownButNotProposed.Mean}, Estimates: &parts,
	}
}
