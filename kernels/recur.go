package kernels

// Recur runs one sequence, a row a step: hₜ = keepₜ⊙hₜ₋₁ + (1−keepₜ)⊙xₜ.
// h, keep and x are steps × width. state is h₋₁ on entry and the last h on return.
func Recur(h, keep, x Matrix, state []float32) {
	rows, cols := x.Rows, len(state)
	mustMatch(h.is(rows, cols) && keep.is(rows, cols) && x.is(rows, cols))
	if accelerated {
		recurVector(h.Data, keep.Data, x.Data, state, rows)
		return
	}
	for t := range rows {
		h, keep, x := h.Row(t), keep.Row(t), x.Row(t)
		for j := range state {
			state[j] = float32(keep[j]*state[j]) + float32((1-keep[j])*x[j])
			h[j] = state[j]
		}
	}
}

// RecurBackward takes the gradient dh of a sequence that [Recur] ran, and sets
// dx and dlogit, the gradient of the logit whose sigmoid is keep. It adds that of h₋₁ to dstate.
func RecurBackward(dlogit, dx, dh, keep, x, h Matrix, dstate []float32) {
	rows, cols := x.Rows, len(dstate)
	mustMatch(dlogit.is(rows, cols) && dx.is(rows, cols) && dh.is(rows, cols) &&
		keep.is(rows, cols) && x.is(rows, cols) && h.is(rows, cols))
	if accelerated {
		recurBackwardVector(dlogit.Data, dx.Data, dh.Data, keep.Data, x.Data, h.Data, dstate, rows, (rows-1)*cols, cols, -cols)
		return
	}
	for j := range cols {
		var carried float32
		for i := (rows-1)*cols + j; i >= 0; i -= cols {
			total := dh.Data[i] + carried
			carried = flush(float32(total * keep.Data[i]))
			entering := total * (1 - keep.Data[i])
			// hₜ−xₜ is keepₜ⊙(hₜ₋₁−xₜ), so the step before is not needed.
			dlogit.Data[i], dx.Data[i] = entering*(h.Data[i]-x.Data[i]), entering
		}
		dstate[j] += carried
	}
}
