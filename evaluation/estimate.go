package evaluation

import (
	"cmp"
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// An Estimate is a mean over boards, with its 95% interval by Student's t.
// With fewer than two boards the interval rules out no score, or no difference of scores.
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
func Paired(a, b []float64) (Estimate, error) { return Statistics{}.Paired(a, b) }

// Statistics turn values by board into estimates. The zero value suits boards that all
// differ, and [Scoring.On] gives those of a particular set.
type Statistics struct {
	// original is set for a result of release 0.1, whose intervals were Student's alone.
	original bool
	// clusters has, for each board, the first of which it is a copy. It is nil if none repeats.
	clusters []int
}

func clustersOf(keys []string) []int {
	first, clusters := map[string]int{}, make([]int, len(keys))
	for board, key := range keys {
		if _, seen := first[key]; !seen {
			first[key] = board
		}
		clusters[board] = first[key]
	}
	if len(first) == len(keys) {
		return nil
	}
	return clusters
}

// Copies returns how many boards repeat an earlier one.
func (s Statistics) Copies() (copies int) {
	for board, first := range s.clusters {
		if first != board {
			copies++
		}
	}
	return copies
}

// Paired is the function [Paired] under these statistics.
func (s Statistics) Paired(a, b []float64) (Estimate, error) {
	d, err := s.differences(a, b)
	return d.estimate(), err
}

// Mean estimates a score from its value on each board.
func (s Statistics) Mean(scores []float64) Estimate {
	values := sample{Statistics: s, ofScores: true}
	for board, score := range scores {
		values.add(board, score)
	}
	return values.estimate()
}

func (s Statistics) differences(a, b []float64) (sample, error) {
	d := sample{Statistics: s}
	if len(a) != len(b) {
		return d, fmt.Errorf("cannot pair scores on %d boards with scores on %d", len(a), len(b))
	}
	var first sample
	for board := range a {
		d.add(board, a[board]-b[board])
		first.add(board, a[board])
	}
	return d.from(first), nil
}

// from returns a sample of differences, given that of the values from which they were taken.
func (s sample) from(values sample) sample {
	if values.spread {
		s.apart = math.Sqrt(2 * values.squares / float64(values.count-1))
	}
	return s
}

// A sample keeps a running mean and variance, by Welford's method.
type sample struct {
	Statistics
	ofScores bool // its values lie from 0 to 1, and are no differences
	// apart, for differences, is how far the values of two unrelated boards lie apart, or 0 if that is not known.
	apart float64

	count         int
	mean, squares float64
	least, most   float64
	spread        bool      // some value is neither the least nor the most
	byCluster     []cluster // by first board, where boards repeat
}

type cluster struct{ count, sum float64 }

// add counts a board's value, unless it is NaN.
func (s *sample) add(board int, value float64) {
	if math.IsNaN(value) {
		return
	}
	if s.count++; s.count == 1 {
		s.least, s.most = value, value
	}
	const rounding = 1e-9
	s.spread = s.spread || min(s.most-s.least, math.Abs(value-s.least), math.Abs(value-s.most)) > rounding
	s.least, s.most = min(s.least, value), max(s.most, value)
	before := value - s.mean
	s.mean += before / float64(s.count)
	s.squares += float64(before * (value - s.mean))
	if s.clusters != nil {
		if s.byCluster == nil {
			s.byCluster = make([]cluster, len(s.clusters))
		}
		c := &s.byCluster[s.clusters[board]]
		c.count, c.sum = c.count+1, c.sum+value
	}
}

// standardError also returns the number of different boards. Copies of one count as a cluster.
func (s sample) standardError() (standardError, boards float64) {
	n := float64(s.count)
	if s.byCluster == nil {
		return math.Sqrt(s.squares / (n - 1) / n), n
	}
	squares := 0.0
	for _, c := range s.byCluster {
		residual := c.sum - float64(c.count*s.mean)
		squares, boards = squares+float64(residual*residual), boards+min(c.count, 1)
	}
	return math.Sqrt(squares*boards/(boards-1)) / n, boards
}

// usualTail is each end's share of what a 95% interval leaves out.
const usualTail = 0.025

func (s sample) estimate() Estimate { return s.withTails(usualTail, usualTail) }

// round keeps six places, since the last bits of a quantile or a power differ between architectures.
func round(x float64) float64 { return math.Round(x*1e6) / 1e6 }

// missable returns the share of all boards that could differ from those drawn, and have been missed: the rule of three.
func missable(tail, boards float64) float64 { return max(round(1-math.Pow(tail, 1/boards)), 1e-6) }

// withTails returns the estimate whose interval has these chances of lying
// wholly above the truth, and wholly below it.
func (s sample) withTails(above, below float64) Estimate {
	lowest, highest := -1.0, 1.0
	if s.ofScores && !s.original {
		lowest = 0
	}
	e := Estimate{Boards: s.count, Mean: s.mean, Low: lowest, High: highest}
	standardError, boards := s.standardError()
	if boards < 2 {
		return e
	}
	halfWidth := func(tail, room float64) float64 {
		student := float64(round(distuv.StudentsT{Sigma: 1, Nu: boards - 1}.Quantile(1-tail)) * standardError)
		if s.spread || s.original {
			return student
		}
		// One or two values say little of the variance.
		return max(student, float64(missable(tail, boards)*cmp.Or(s.apart, room)))
	}
	// A measure that leaves the range, such as a count of tokens, has no bounds that are known here.
	bounded, roomBelow, roomAbove := s.least >= lowest && s.most <= highest, s.mean-lowest, highest-s.mean
	if !bounded {
		roomBelow, roomAbove = math.Abs(s.mean), math.Abs(s.mean)
	}
	e.StandardError, e.Low, e.High = standardError, s.mean-halfWidth(above, roomBelow), s.mean+halfWidth(below, roomAbove)
	if bounded && !s.original {
		e.Low, e.High = max(e.Low, lowest), min(e.High, highest)
	}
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
