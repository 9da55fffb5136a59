package kernels

// A Pick takes one row of a matrix to a row of another, at a weight.
type Pick struct {
	To, From int32
	Weight   float32
}

// Reversed returns the pick that takes a gradient back.
func (p Pick) Reversed() Pick { return Pick{p.From, p.To, p.Weight} }

func mustPick(picks []Pick, to, from int) {
	for _, p := range picks {
		mustMatch(uint(p.To) < uint(to) && uint(p.From) < uint(from))
	}
}

// AddRows sets y[To] += Weight·x[From] for each pick in turn. It is the product
// of a sparse matrix and x.
func AddRows(y, x Matrix, picks []Pick) {
	mustMatch(y.is(y.Rows, x.Cols) && x.is(x.Rows, y.Cols))
	mustPick(picks, y.Rows, x.Rows)
	if accelerated {
		addRowsVector(y.Data, x.Data, picks, x.Cols)
		return
	}
	for _, p := range picks {
		AddScaled(y.Row(int(p.To)), p.Weight, x.Row(int(p.From)))
	}
}

// DotRows sets each dots[i] to the product of y[To] and x[From] of the i-th pick,
// which is the gradient of its weight in [AddRows] if y is that of the result.
func DotRows(dots []float32, y, x Matrix, picks []Pick) {
	mustMatch(y.is(y.Rows, x.Cols) && x.is(x.Rows, y.Cols) && len(dots) == len(picks))
	mustPick(picks, y.Rows, x.Rows)
	if accelerated {
		dotRowsVector(dots, y.Data, x.Data, picks, x.Cols)
		return
	}
	for i, p := range picks {
		dots[i] = dot(y.Row(int(p.To)), x.Row(int(p.From)))
	}
}

// Gather gives q a row for each pick: q[To] = Weight·x[From]. Each To must occur once,
// and no weight may be negative.
func (q *Quantized) Gather(x *Quantized, picks []Pick) {
	q.resize(len(picks), x.cols)
	mustPick(picks, len(q.rows), len(x.rows))
	for _, p := range picks {
		q.rows[p.To] = quantizedRow{p.Weight * x.rows[p.From].scale, x.rows[p.From].sum}
	}
	stride := q.stride()
	if accelerated {
		gatherBytesVector(q.values, x.values, picks, stride/4)
		return
	}
	for _, p := range picks {
		copy(q.values[int(p.To)*stride:][:stride], x.values[int(p.From)*stride:])
	}
}
