package studies

import (
	"fmt"
	"math"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/internal/store/seal"
)

// A ledger works out a result from a study's entries, which it takes in order.
type ledger[D Design[E], E Episode] struct {
	registration[D]
	plan    Plan
	replays bool

	entries  int
	failures []string
	digest   *store.Digest
	measured evaluation.Measurements
}

func newLedger[D Design[E], E Episode](r registration[D]) *ledger[D, E] {
	l := &ledger[D, E]{registration: r, plan: r.Settings.Plan(), digest: store.NewDigest(), measured: evaluation.Measurements{}}
	for _, arm := range l.plan.Arms {
		l.measured[arm] = map[game.Measure][]float64{}
	}
	return l
}

func (l *ledger[D, E]) add(e entry[E]) error {
	place, err := l.plan.place(l.entries)
	if l.entries++; e.Failed() {
		l.failures = append(l.failures, e.Failure)
		return err
	}
	if err == nil && l.replays {
		err = l.Settings.Replay(place, e.Episode)
	}
	if err != nil {
		return fmt.Errorf("%s on board %d: %w", e.Arm, e.Board, err)
	}
	for measure, value := range l.Settings.Measure(place, e.Episode) {
		l.measured[e.Arm][measure] = append(l.measured[e.Arm][measure], value)
	}
	return l.digest.Add(&e)
}

func (l *ledger[D, E]) result(dir string, about About, scoring evaluation.Scoring) (Result, error) {
	if len(l.failures) > 0 {
		return Result{}, fmt.Errorf("%d episodes failed, and there is no verdict without them; the same command again plays them again. The first: %s", len(l.failures), l.failures[0])
	}
	openings, err := seal.Openings(dir, l.Fingerprint, l.Seal)
	if err != nil {
		return Result{}, err
	}
	r := Result{
		About: about, Digest: l.digest.Sum(), Registration: l.Fingerprint, Opening: openings[0], Boards: l.plan.count(),
		Decision: l.Decision, Scoring: scoring, Order: l.plan.Arms, Arms: map[string]Figures{},
	}
	for _, arm := range r.Order {
		r.Arms[arm] = Figures{"episodes": float64(r.Boards)}
	}
	for _, measure := range l.plan.Measures {
		r.AddFigure(string(measure), func(arm string) float64 { return Mean(l.measured[arm][measure]) })
	}
	if r.Verdicts, err = r.Statistics().Judge(l.Decision, l.Claims, l.measured); err != nil {
		return r, err
	}
	if err := l.Settings.Conclude(dir, l.measured, &r); err != nil {
		return r, err
	}
	for i := range r.Verdicts {
		if !r.Check.Passed {
			r.Verdicts[i].Verdict, r.Verdicts[i].Flags = evaluation.Inconclusive, []string{"the study did not pass its check"}
		}
	}
	return r, nil
}

// Mean leaves out NaN, and is NaN if nothing is left.
func Mean(values []float64) float64 {
	var sum, count float64
	for _, value := range values {
		if !math.IsNaN(value) {
			sum, count = sum+value, count+1
		}
	}
	return sum / count
}
