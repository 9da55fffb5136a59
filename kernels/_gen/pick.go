package main

// A pick is two row numbers and a weight, as in pick.go in the package above.
const pickTo, pickFrom, pickWeight, pickBytes = 0, 4, 8, 12

// eachPick runs body with each pick's row of y and of x, which have cols lanes.
func (b *builder) eachPick(body func(y, x, cols word, weight address)) {
	picks, cols := b.arg("picks"), b.arg("cols")
	row := func(matrix string, field int) word {
		start, offset := b.arg(matrix), b.loadWord(at(picks, field))
		b.multiplyWord(offset, cols)
		b.advanceBy(start, offset, laneBytes)
		return start
	}
	b.countDown(b.length("picks"), 1, func() {
		body(row("y", pickTo), row("x", pickFrom), cols, at(picks, pickWeight))
		b.advance(picks, pickBytes)
	})
}

func (b *builder) picks() {
	b.wideKernel("addRowsVector", "y, x []float32, picks []Pick, cols int", func() {
		b.eachPick(func(y, x, cols word, weight address) {
			a := b.splat(weight)
			b.each(cols, func(c cursor) { c.addTo(y, b.mul(a, c.load(x))) })
		})
	})
	b.kernel("dotRowsVector", "dots, y, x []float32, picks []Pick, cols int", "", func() {
		dots := b.arg("dots")
		b.eachPick(func(y, x, cols word, _ address) {
			b.storeLane(at(dots, 0), b.sum(cols, func(c cursor) vector { return b.mul(c.load(y), c.load(x)) }))
			b.advance(dots, laneBytes)
		})
	})
	b.wideKernel("gatherBytesVector", "y, x []int8, picks []Pick, cols int", func() {
		b.eachPick(func(y, x, cols word, _ address) { b.each(cols, func(c cursor) { c.store(y, c.load(x)) }) })
	})
}
