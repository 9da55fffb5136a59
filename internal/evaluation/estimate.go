package evaluation

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// An Estimate is a mean over boards, with its 95% interval by Student's t.
// Fewer than two boards give the interval -1 to 1, which rules out no score and
// no difference of scores.
type Estimate struct {
	Boards        int     `json:"boards"`
	Mean          float64 `json:"mean"`
	Low           float64 `json:"low"`
	High          float64 `json:"high"`
	StandardError float64 `json:"standard_error"`
}

// String returns the mean and its interval, as in "+0.012 (+0.008 to +0.016)".
func (e Estimate) String() string {
	return fmt.Sprintf("%+.3f (%+.3f to %+.3f)", e.Mean, e.Low, e.High)
}

// Paired estimates how far a lies above b, from scores on the same boards in the
// same order. NaN stands for a failed episode, whose board is left out.
func Paired(a, b []float64) (Estimate, error) {
	if len(a) != len(b) {
		return Estimate{}, fmt.Errorf("cannot pair scores on %d boards with scores on %d", len(a), len(b))
	}
	var differences sample
	for board := range a {
		differences.add(a[board] - b[board])
	}
	return differences.estimate(), nil
}

// A sample keeps a running mean and variance, by Welford's method.
type sample struct {
	count         int
	mean, squares float64
}

// add counts a value, unless it is NaN.
func (s *sample) add(value float64) {
	if math.IsNaN(value) {
		return
	}
	s.count++
	before := value - s.mean
	s.mean += before / float64(s.count)
	s.squares += float64(before * (value - s.mean))
}

func (s sample) estimate() Estimate {
	if s.count < 2 {
		return Estimate{Boards: s.count, Mean: s.mean, Low: -1, High: 1}
	}
	n := float64(s.count)
	return Estimate{Boards: s.count, Mean: s.mean, StandardError: math.Sqrt(s.squares / (n - 1) / n)}.withTails(0.025, 0.025)
}

// withTails returns the estimate with an interval that has these chances of
// lying wholly above the truth, and wholly below it.
func (e Estimate) withTails(above, below float64) Estimate {
	if e.Boards < 2 {
		return e
	}
	reach := func(tail float64) float64 {
		// The quantile's last bits differ between architectures; six places do not.
		t := math.Round(distuv.StudentsT{Sigma: 1, Nu: float64(e.Boards - 1)}.Quantile(1-tail)*1e6) / 1e6
		return float64(t * e.StandardError)
	}
	e.Low, e.High = e.Mean-reach(above), e.Mean+reach(below)
	return e
}

// Deviation returns the standard deviation from board to board.
func (e Estimate) Deviation() float64 { return e.StandardError * math.Sqrt(float64(e.Boards)) }

// BoardsNeeded takes the estimate as a pilot. It returns how many boards give the
// chance power that an interval at level alpha clears a threshold, if the truth
// lies excess above it. It uses the normal approximation.
func (e Estimate) BoardsNeeded(excess, alpha, power float64) int {
	root := (distuv.UnitNormal.Quantile(1-alpha/2) + distuv.UnitNormal.Quantile(power)) * e.Deviation() / excess
	return int(min(max(math.Ceil(root*root), 2), math.MaxInt32))
}
