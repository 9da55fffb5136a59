package model

import "github.com/frugal/frugal/kernels"

// thin samples the picks of a gradient's rows by importance, in place. Most positions have a gradient far
// under the mean. Such a row is taken with a chance of its size over the mean, and weighted up to make good
// the others. The sample is systematic, so it needs no seed.
//
// A row after which a token is predicted is always taken. The policy gradient enters there, far fainter than
// a supervised one, and some weights get no other: sampling those rows would double their gradients' variance.
func (w *workspace) thin(dy *operand, picks []kernels.Pick) []kernels.Pick {
	size := func(p kernels.Pick) float32 { return float32(p.Weight * dy.rounded.Scale(int(p.From))) }
	var total float32
	for _, p := range picks {
		total += size(p)
	}
	mean, carried, taken := total/float32(len(picks)), float32(0.5), picks[:0]
	for _, p := range picks {
		// A NaN is taken, for the trainer to see.
		if chance := size(p) / mean; chance < 1 && !w.isStep[p.From] {
			if carried += chance; carried < 1 {
				continue
			}
			carried--
			p.Weight /= chance
		}
		taken = append(taken, p)
	}
	return taken
}

// compact has the picks fill a matrix of their own, in order.
func compact(picks []kernels.Pick) []kernels.Pick {
	for i := range picks {
		picks[i].To = int32(i)
	}
	return picks
}

// unweighted returns a copy of the picks, written in room, that takes their rows as they are.
func unweighted(room *[]kernels.Pick, picks []kernels.Pick) []kernels.Pick {
	*room = append((*room)[:0], picks...)
	for i := range *room {
		(*room)[i].Weight = 1
	}
	return *room
}

// thinnedBackward is [linear.backward] for a sample of dy's rows, if gradients are sampled.
func (l *linear) thinnedBackward(dx, dy kernels.Matrix, x *operand, w *workspace) {
	if w.gradients != IntegerGradients {
		l.backward(dx, w.gradientOperand(&w.rounded, dy), x, w)
		return
	}
	clear(dx.Data)
	l.addThinnedBackward(dx, dy, x, w)
}

// addThinnedBackward is the same for [linear.addBackward].
func (l *linear) addThinnedBackward(dx, dy kernels.Matrix, x *operand, w *workspace) {
	all := w.gradientOperand(&w.rounded, dy)
	if w.gradients != IntegerGradients {
		l.addBackward(dx, all, x, w)
		return
	}
	w.sample = resized(w.sample, dy.Rows)
	for i := range w.sample {
		w.sample[i] = kernels.Pick{From: int32(i), Weight: 1}
	}
	sample := compact(w.thin(all, w.sample))
	w.gathered.gather(all, sample, w)
	if !l.weights.Ternary {
		kernels.AddRows(zeroed(&w.gathered.floats, len(sample), dy.Cols), dy, sample)
	}
	l.addGatheredBackward(dx, &w.gathered, x, sample, w)
}

// addGatheredBackward adds to the rows of dx for which some picks have gathered dy.
func (l *linear) addGatheredBackward(dx kernels.Matrix, dy, x *operand, picks []kernels.Pick, w *workspace) {
	rows, dinputs := unweighted(&w.picks, picks), sized(&w.scratch[3], len(picks), dx.Cols)
	w.inputs.gather(x, rows, w)
	l.backward(dinputs, dy, &w.inputs, w)
	kernels.AddRows(dx, dinputs, reverse(rows))
}
