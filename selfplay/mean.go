package selfplay

// mean is an average in the making. That of nothing is 0.
type mean struct{ sum, count float64 }

func one(value float64) mean { return mean{value, 1} }

func oneIf(holds bool) mean {
	if holds {
		return one(1)
	}
	return one(0)
}

func (m *mean) merge(other mean) { m.sum, m.count = m.sum+other.sum, m.count+other.count }

func (m mean) value() float64 { return m.sum / max(m.count, 1) }
