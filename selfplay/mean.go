package selfplay

import "math"

// mean is an average in the making. That of nothing is 0.
type mean struct{ sum, count float64 }

// add counts a value, unless it is NaN.
func (m *mean) add(value float64) {
	if !math.IsNaN(value) {
		m.sum, m.count = m.sum+value, m.count+1
	}
}

func (m mean) value() float64 { return m.sum / max(m.count, 1) }

func meanOf(values []float64) float64 {
	var m mean
	for _, value := range values {
		m.add(value)
	}
	return m.value()
}
