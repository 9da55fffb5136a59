package main

// The layout is that of outer.go in the package above: a pair of rows takes groupBytes.
func (b *builder) outerProduct() {
	b.kernel("pairVector", "words []uint32, values []int8, rows []int32, weights []int16, stride int", "", func() {
		words, values, rows, weights, stride := b.arg("words"), b.arg("values"), b.arg("rows"), b.arg("weights"), b.arg("stride")
		b.countDown(b.length("rows"), 2, func() {
			weight, low, high := b.splat(at(weights, 0)), b.loadWord(at(rows, 0)), b.loadWord(at(rows, laneBytes))
			b.multiplyWord(low, stride)
			b.multiplyWord(high, stride)
			for j := range groupInputs / lanes {
				bytes := b.loadPairs(address{values, low, 1, j * lanes}, address{values, high, 1, j * lanes})
				b.store(at(words, j*vectorBytes), b.apply(scaleShorts, b.shift(left, bytes, 8), weight), nil)
			}
			b.advance(words, groupBytes)
			b.advance(weights, laneBytes)
			b.advance(rows, 2*laneBytes)
		})
	})
	b.wideKernel("addPairsVector", "c []float32, a, b []uint32, rows, cols int, scale float32", func() { b.withDots(b.pairTiles) })
}

// pairTiles multiplies one group of a's columns by each of b's in turn.
func (b *builder) pairTiles() {
	corner, right, cols, stride, size := b.arg("c"), b.arg("b"), b.arg("cols"), b.bytesOf("cols"), b.length("a")
	b.byPanels(cols, func(panels int) {
		c, a, rows := b.copyWord(corner), b.arg("a"), b.arg("rows")
		for _, height := range []int{b.width() / 2, 1} {
			b.countDown(rows, height, func() {
				b.addScaledSums(c, stride, cols, b.pairSums(b.copyWord(a), b.copyWord(right), size, height, panels))
				b.advance(a, height*laneBytes)
			})
		}
		b.advance(corner, panels*groupBytes)
		b.advanceBy(right, size, panels*laneBytes)
	})
}

// pairSums multiplies height columns, from left on, by whole groups from right on. A group has size words.
func (b *builder) pairSums(left, right, size word, height, panels int) grid {
	sums, remaining := b.zeroGrid(height, panels*groupInputs/b.width()), b.copyWord(size)
	for _, pairs := range []int{4, 1} {
		b.countDown(remaining, pairs*groupInputs, func() {
			for k := range pairs {
				loaded := make([]vector, len(sums[0]))
				for j := range loaded {
					loaded[j] = b.asShorts(b.load(b.inPanels(right, size, j, k*groupBytes), nil))
				}
				for i, row := range sums {
					b.dotShorts(row, loaded, b.asShorts(b.splat(at(left, k*groupBytes+i*laneBytes))))
				}
			}
			b.advance(left, pairs*groupBytes)
			b.advance(right, pairs*groupBytes)
		})
	}
	return sums
}

// addScaledSums moves c down past the rows that it adds to.
func (b *builder) addScaledSums(c, stride, cols word, sums grid) {
	b.overPanel(cols, len(sums[0]), func(tails []*tail) {
		scale := b.spread("scale")
		for _, row := range sums {
			for j, sum := range row {
				to := at(c, j*b.vectorBytes())
				b.store(to, b.add(b.load(to, tails[j]), b.mul(b.call(toFloat, sum), scale)), tails[j])
			}
			b.advanceBy(c, stride, 1)
		}
	})
}
