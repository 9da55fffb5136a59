package kernels

// Exp sets y = eˣ, to a relative error of about 1e-6, as the other activations
// do theirs. It gives 0 below −60 and e⁸⁸ above 88. A NaN stays a NaN in all of them.
func Exp(y, x []float32) {
	mustMatch(len(y) == len(x))
	if accelerated {
		expVector(y, x)
		return
	}
	for i, v := range x {
		y[i] = exp(v)
	}
}

// Log sets y = ln x. A denormal counts as zero.
func Log(y, x []float32) {
	mustMatch(len(y) == len(x))
	if accelerated {
		logVector(y, x)
		return
	}
	for i, v := range x {
		y[i] = log(v)
	}
}

// Sigmoid sets y = 1/(1+e⁻ˣ).
func Sigmoid(y, x []float32) {
	mustMatch(len(y) == len(x))
	if accelerated {
		sigmoidVector(y, x)
		return
	}
	for i, v := range x {
		y[i] = sigmoid(v)
	}
}

// Softplus sets y = ln(1+eˣ).
func Softplus(y, x []float32) {
	mustMatch(len(y) == len(x))
	if accelerated {
		softplusVector(y, x)
		return
	}
	for i, v := range x {
		y[i] = softplus(v)
	}
}

// SiLU sets y = x·sigmoid(x).
func SiLU(y, x []float32) {
	mustMatch(len(y) == len(x))
	if accelerated {
		siluVector(y, x)
		return
	}
	for i, v := range x {
		y[i] = v * sigmoid(v)
	}
}

// SiLUBackward sets dx = dy·silu′(x).
func SiLUBackward(dx, dy, x []float32) {
	mustMatch(len(dx) == len(x) && len(dy) == len(x))
	if accelerated {
		siluBackwardVector(dx, dy, x)
		return
	}
	for i, v := range x {
		s := sigmoid(v)
		dx[i] = dy[i] * (s * (1 + float32(v*(1-s))))
	}
}

// Softmax replaces each row of m by its softmax.
func Softmax(m Matrix) {
	mustMatch(m.is(m.Rows, m.Cols))
	if accelerated && m.Cols == 4 {
		softmaxFoursVector(m.Data[:m.Rows*m.Cols])
		return
	}
	// Exp runs over a cacheful of rows at once, so that narrow rows fill its vectors.
	step := cachefulOfRows(m.Cols)
	for from := 0; from < m.Rows; from += step {
		part := m.Slice(from, min(from+step, m.Rows))
		subtractLargest(part)
		Exp(part.Data, part.Data)
		divideBySum(part)
	}
}

func subtractLargest(m Matrix) {
	if accelerated {
		subtractLargestVector(m.Data, m.Rows, m.Cols)
		return
	}
	for i := range m.Rows {
		row := m.Row(i)
		top := largest(row)
		for j := range row {
			row[j] -= top
		}
	}
}

func divideBySum(m Matrix) {
	if accelerated {
		divideBySumVector(m.Data, m.Rows, m.Cols)
		return
	}
	for i := range m.Rows {
		row := m.Row(i)
		Scale(row, 1/sum(row, allBits), row)
	}
}
