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
	b.kernel("addPairsVector", "c []float32, a, b []uint32, rows, cols, stride int, scale float32", "", func() {
		c, a, rows, stride := b.arg("c"), b.arg("a"), b.arg("rows"), b.bytesOf("stride")
		for _, height := range []int{4, 1} {
			b.countDown(rows, height, func() {
				b.addScaledSums(b.rowsAt(c, stride, height), b.pairSums(b.copyWord(a), height))
				b.advanceTimes(c, stride, height)
				b.advance(a, height*laneBytes)
			})
		}
	})
}

// pairSums multiplies height columns, from left on, by all of b's group.
func (b *builder) pairSums(left word, height int) grid {
	sums, right, remaining := b.zeroGrid(height, groupInputs/lanes), b.arg("b"), b.length("b")
	for _, pairs := range []int{4, 1} {
		b.countDown(remaining, pairs*groupInputs, func() {
			for k := range pairs {
				loaded := make([]vector, len(sums[0]))
				for j := range loaded {
					loaded[j] = b.asShorts(b.load(at(right, k*groupBytes+j*vectorBytes), nil))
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

func (b *builder) addScaledSums(c rowsAt, sums grid) {
	b.overPanel(b.arg("cols"), len(sums[0]), func(tails []*tail) {
		scale := b.spread("scale")
		sums.each(func(i, j int, sum vector) {
			to := c.row(i, j*vectorBytes)
			b.store(to, b.add(b.load(to, tails[j]), b.mul(b.call(toFloat, sum), scale)), tails[j])
		})
	})
}
