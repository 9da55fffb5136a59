package kernels

// Add sets y += x.
func Add(y, x []float32) {
	mustMatch(len(y) == len(x))
	if accelerated {
		addVector(y, x)
		return
	}
	for i := range y {
		y[i] += x[i]
	}
}

// AddScaled sets y += a·x.
func AddScaled(y []float32, a float32, x []float32) {
	mustMatch(len(y) == len(x))
	if accelerated {
		addScaledVector(y, x, a)
		return
	}
	for i := range y {
		y[i] += float32(a * x[i])
	}
}

// Scale sets y = a·x.
func Scale(y []float32, a float32, x []float32) {
	mustMatch(len(y) == len(x))
	if accelerated {
		scaleVector(y, x, a)
		return
	}
	for i := range y {
		y[i] = a * x[i]
	}
}

// ScaleGradient sets x = a·x for a ≥ 0, but to zero where that would be under 1e-24.
// A later product would turn such a value denormal, which takes Intel's processors a hundred times as long.
func ScaleGradient(x []float32, a float32) {
	least := negligible / a
	if accelerated {
		scaleGradientVector(x, a, least)
		return
	}
	for i, v := range x {
		x[i] = a * flushBelow(v, least)
	}
}

// Product sets y = a⊙b.
func Product(y, a, b []float32) {
	mustMatch(len(y) == len(a) && len(y) == len(b))
	if accelerated {
		productVector(y, a, b)
		return
	}
	for i := range y {
		y[i] = a[i] * b[i]
	}
}

// AddProduct sets y += a⊙b.
func AddProduct(y, a, b []float32) {
	mustMatch(len(y) == len(a) && len(y) == len(b))
	if accelerated {
		addProductVector(y, a, b)
		return
	}
	for i := range y {
		y[i] += float32(a[i] * b[i])
	}
}
