package kernels

const normEpsilon = 1e-6

// RMSNorm sets inverse[i] = 1/sqrt(mean(x²)+1e-6) for each row i of x, and
// y = x·inverse[i]⊙gain.
func RMSNorm(y, x Matrix, gain, inverse []float32) {
	rows, cols := len(inverse), len(gain)
	mustMatch(y.is(rows, cols) && x.is(rows, cols))
	share := 1 / float32(cols)
	if accelerated {
		for from, step := 0, cachefulOfRows(cols); from < rows; from += step {
			normVector(y.Data[from*cols:], x.Data[from*cols:], gain, inverse[from:min(from+step, rows)], share)
		}
		return
	}
	for i := range rows {
		y, x := y.Row(i), x.Row(i)
		inverse[i] = 1 / sqrt(float32(dot(x, x)*share)+normEpsilon)
		for j := range x {
			y[j] = x[j] * inverse[i] * gain[j]
		}
	}
}

// RMSNormBackward adds the gradients of [RMSNorm] to dx and dgain.
func RMSNormBackward(dx Matrix, dgain []float32, dy, x Matrix, gain, inverse []float32) {
	rows, cols := len(inverse), len(gain)
	mustMatch(dx.is(rows, cols) && dy.is(rows, cols) && x.is(rows, cols) && len(dgain) == cols)
	share := 1 / float32(cols)
	if accelerated {
		normBackwardVector(dx.Data, dgain, dy.Data, x.Data, gain, inverse, share)
		return
	}
	for i := range rows {
		dx, dy, x := dx.Row(i), dy.Row(i), x.Row(i)
		var sums laneSums
		for j := range x {
			term := float32(dy[j] * (x[j] * inverse[i]))
			dgain[j] += term
			sums[j%lanes] += float32(term * gain[j])
		}
		along := sums.total() * share * inverse[i]
		for j := range x {
			dx[j] += float32((float32(dy[j]*gain[j]) - float32(x[j]*along)) * inverse[i])
		}
	}
}
