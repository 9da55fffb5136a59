package main

import "math"

func (b *builder) arithmetic() {
	b.wideKernel("addVector", "y, x []float32", func() {
		y, x := b.arg("y"), b.arg("x")
		b.each(b.length("y"), func(c cursor) { c.addTo(y, c.load(x)) })
	})
	b.wideKernel("addScaledVector", "y, x []float32, a float32", func() {
		y, x, a := b.arg("y"), b.arg("x"), b.spread("a")
		b.each(b.length("y"), func(c cursor) { c.addTo(y, b.mul(a, c.load(x))) })
	})
	b.wideKernel("scaleVector", "y, x []float32, a float32", func() {
		y, x, a := b.arg("y"), b.arg("x"), b.spread("a")
		b.each(b.length("y"), func(c cursor) { c.store(y, b.mul(a, c.load(x))) })
	})
	b.wideKernel("scaleGradientVector", "x []float32, a, least float32", func() {
		x, a, least := b.arg("x"), b.spread("a"), b.spread("least")
		b.each(b.length("x"), func(c cursor) { c.store(x, b.mul(a, b.flushBelow(c.load(x), least))) })
	})
	b.wideKernel("productVector", "y, a, b []float32", func() {
		y, p, q := b.arg("y"), b.arg("a"), b.arg("b")
		b.each(b.length("y"), func(c cursor) { c.store(y, b.mul(c.load(p), c.load(q))) })
	})
	b.wideKernel("addProductVector", "y, a, b []float32", func() {
		y, p, q := b.arg("y"), b.arg("a"), b.arg("b")
		b.each(b.length("y"), func(c cursor) { c.addTo(y, b.mul(c.load(p), c.load(q))) })
	})
}

func (b *builder) activations() {
	activation := func(name string, interleave int, formula func(x func() vector) vector) {
		b.wideKernel(name, "y, x []float32", func() {
			y, x := b.arg("y"), b.arg("x")
			b.eachInterleaved(b.length("y"), interleave, func(c cursor) { c.store(y, formula(func() vector { return c.load(x) })) })
		})
	}
	activation("expVector", 4, func(x func() vector) vector { return b.exp(x()) })
	activation("logVector", 2, func(x func() vector) vector { return b.log(x()) })
	activation("sigmoidVector", 4, b.sigmoid)
	activation("softplusVector", 3, func(x func() vector) vector { return b.softplus(x()) })
	activation("siluVector", 4, b.silu)
	b.wideKernel("siluBackwardVector", "dx, dy, x []float32", func() {
		dx, dy, x := b.arg("dx"), b.arg("dy"), b.arg("x")
		b.eachInterleaved(b.length("x"), 4, func(c cursor) {
			s := b.sigmoid(func() vector { return c.load(x) })
			rise := b.mul(b.complement(s), c.load(x))
			c.store(dx, b.mul(b.mul(s, b.add(b.float(1), rise)), c.load(dy)))
		})
	})
}

func (b *builder) normal() {
	b.wideKernel("normalVector", "y []float32, counter, radiusKey, angleKey uint32", func() {
		y := b.arg("y")
		b.eachInterleaved(b.length("y"), 3, func(c cursor) {
			hash := b.mix32(b.apply(addInt, c.positions(), b.spread("counter")))
			odd := b.apply(or, b.shift(right, b.mix32(b.apply(xor, hash, b.spread("radiusKey"))), 1), b.bits(1))
			angle := b.mul(b.call(toFloat, b.mix32(b.apply(xor, hash, b.spread("angleKey")))), b.float(math.Pi*0x1p-32))
			sine := b.mul(angle, b.polynomial(b.mul(angle, angle), sineSeries))
			c.store(y, sine) // to free its registers
			radius := b.call(squareRoot, b.mul(b.float(-2), b.logNormal(b.mul(b.call(toFloat, odd), b.float(0x1p-31)))))
			c.store(y, b.mul(radius, c.load(y)))
		})
	})
}

func (b *builder) adam() {
	const params = "weights, gradient, mean, variance []float32, beta1, gain1, beta2, gain2, rate, epsilon, decay float32"
	b.wideKernel("adamVector", params, func() {
		weights, gradient, mean, variance := b.arg("weights"), b.arg("gradient"), b.arg("mean"), b.arg("variance")
		beta1, gain1, beta2, gain2 := b.spread("beta1"), b.spread("gain1"), b.spread("beta2"), b.spread("gain2")
		rate, epsilon, decay := b.spread("rate"), b.spread("epsilon"), b.spread("decay")
		b.each(b.length("weights"), func(c cursor) {
			g := c.load(gradient)
			m := b.flush(b.add(b.mul(beta1, c.load(mean)), b.mul(gain1, g)))
			v := b.flush(b.add(b.mul(beta2, c.load(variance)), b.mul(b.mul(gain2, g), g)))
			w := c.load(weights)
			c.store(mean, m)
			c.store(variance, v)
			step := b.div(b.mul(rate, m), b.add(b.call(squareRoot, v), epsilon))
			c.store(weights, b.sub(w, b.add(b.mul(decay, w), step)))
		})
	})
}
