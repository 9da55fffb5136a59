package evaluation

import "github.com/frugal/frugal/internal/evaluation"

// An Estimate is a mean over boards, with its 95% interval by Student's t.
// Fewer than two boards give the interval -1 to 1.
type Estimate struct {
	Boards          int
	Mean, Low, High float64
}

// String returns the mean and its interval, as in "+0.012 (+0.008 to +0.016)".
func (e Estimate) String() string {
	return evaluation.Estimate{Mean: e.Mean, Low: e.Low, High: e.High}.String()
}

// Paired estimates how far a lies above b, from scores on the same boards in the
// same order. A board with NaN in either is left out.
func Paired(a, b []float64) (Estimate, error) {
	e, err := evaluation.Paired(a, b)
	return Estimate{e.Boards, e.Mean, e.Low, e.High}, err
}
