package kernels

// Recur runs one sequence, a row a step: hₜ = keepₜ⊙hₜ₋₁ + (1−keepₜ)⊙xₜ.
// h, keep and x are steps × width. state is h₋₁ on entry and the last h on return. h may be x.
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
// dx and dlogit, the gradient of the logit whose sigmoid is keep. dstate is
// the gradient of the last state on entry, and that of h₋₁ on return.
func RecurBackward(dlogit, dx, dh, keep, x, h Matrix, dstate []float32) {
	rows, cols := x.Rows, len(dstate)
	mustMatch(dlogit.is(rows, cols) && dx.is(rows, cols) && dh.is(rows, cols) &&
		keep.is(rows, cols) && x.is(rows, cols) && h.is(rows, cols))
	for t := rows - 1; t >= 0; t-- {
		at := t * cols
		recurBackwardRow(dlogit.Data[at:], dx.Data[at:], dh.Data[at:], keep.Data[at:], x.Data[at:], h.Data[at:], dstate)
	}
}

func recurBackwardRow(dlogit, dx, dh, keep, x, h, dstate []float32) {
	if accelerated {
		recurBackwardVector(dlogit, dx, dh, keep, x, h, dstate)
		return
	}
	for j := range dstate {
		total := dh[j] + dstate[j]
		dstate[j] = flush(float32(total * keep[j]))
		entering := total * (1 - keep[j])
		// hₜ−xₜ is keepₜ⊙(hₜ₋₁−xₜ), so the step before is not needed.
		dlogit[j], dx[j] = entering*(h[j]-x[j]), entering
	}
}
