package main

// The layouts are those of ternary.go in the package above.
const (
	groupInputs  = 16
	panelOutputs = 16
	groupBytes   = panelOutputs * laneBytes // of one panel's weights
	rowInfoBytes = 8                        // a scale and a sum
	chunkGroups  = 16                       // as many as dotBytes can add up
)

func (b *builder) pack() {
	b.kernel("packVector", "words []uint32, rounded, weights []float32, rows, cols int, scale float32", "", func() {
		words, rounded, weights, cols := b.arg("words"), b.arg("rounded"), b.arg("weights"), b.arg("cols")
		scale, wanted := b.spread("scale"), b.length("rounded")
		high, low := b.mul(scale, b.float(0.5)), b.mul(scale, b.float(-0.5))
		b.eachRow(b.arg("rows"), cols, []word{rounded, weights}, func() {
			to := b.copyWord(words)
			b.advance(words, laneBytes)
			b.strips(cols, []int{groupInputs / lanes}, func(group []cursor) {
				var placed []vector
				for i, c := range group {
					w := c.load(weights)
					sign := b.apply(subtractInt, b.less(w, low), b.less(high, w))
					b.ifAtLeast(wanted, 1, func() { c.store(rounded, b.mul(b.call(toFloat, sign), scale)) })
					places := b.table(func(lane int) int { return 1 << (lane%4*8 + (i*lanes+lane)/4*2) })
					placed = append(placed, b.apply(multiplyInt, sign, places))
				}
				signs := b.fold(addInt, b.apply(addInt, placed[0], placed[1]))
				b.storeLane(at(to, 0), b.apply(addInt, signs, b.bits(0x55555555))) // each plus one
				b.advance(to, groupBytes)
			})
		})
	})
}

// quantize finds every row's largest magnitude first, so that no row waits for its own.
func (b *builder) quantize() {
	const smallestRange = 1e-20
	b.wideKernel("quantizeVector", "values []int8, rows []quantizedRow, x []float32, cols int", func() {
		info, x, cols := b.arg("rows"), b.arg("x"), b.arg("cols")
		magnitude, group := b.bits(magnitudeBits), groupInputs/b.width()
		b.eachRow(b.length("rows"), cols, []word{x}, func() {
			tops := b.variable(b.float(smallestRange))
			b.each(cols, func(c cursor) { b.update(tops, largerInt, b.apply(and, c.load(x), magnitude)) })
			b.narrowly(b.fold(largerInt, tops), func(top vector) {
				b.storeLane(at(info, 0), b.add(b.div(top, b.float(127)), b.mul(top, b.float(0))))
				b.storeLane(at(info, laneBytes), b.div(b.float(127), top)) // until the sum takes its place
			})
			b.advance(info, rowInfoBytes)
		})

		values, info, x := b.arg("values"), b.arg("rows"), b.arg("x")
		b.eachRow(b.length("rows"), cols, []word{x}, func() {
			steps, sums := b.splat(at(info, laneBytes)), b.zero()
			b.strips(cols, []int{2 * group, group}, func(strip []cursor) {
				rounded := make([]vector, len(strip))
				for i, c := range strip {
					rounded[i] = b.call(toNearestInt, b.mul(c.load(x), steps))
					b.update(sums, addInt, rounded[i])
				}
				b.storeBytes(at(values, 0), rounded)
				b.advance(values, len(strip)*b.width())
			})
			b.storeLane(at(info, laneBytes), b.fold(addInt, sums))
			b.advance(info, rowInfoBytes)
		})
	})
}

// ternaryProduct takes a few rows at a time across all panels. An output has a
// lane to itself, so nothing is added across lanes.
func (b *builder) ternaryProduct() {
	const params = "y []float32, values []int8, rows []quantizedRow, words []uint32, outputs, stride int, scale float32"
	b.kernel("ternaryVector", params, "", func() {
		scratch := b.reserve(b.mostPanels() * tileRows * groupBytes)
		b.widest(func() { b.withDots(func() { b.ternaryTiles(scratch) }) })
	})
}

func (b *builder) ternaryTiles(scratch word) {
	tallest := tileRows
	if b.width() == lanes {
		tallest-- // for want of registers
	}
	y, values, info, rows, stride := b.arg("y"), b.arg("values"), b.arg("rows"), b.length("rows"), b.arg("stride")
	for height := tallest; height > 0; height-- {
		b.countDown(rows, height, func() {
			words, outputs := b.arg("words"), b.arg("outputs")
			b.byPanels(outputs, func(panels int) {
				sums := b.ternarySums(b.rowsAt(values, stride, height), words, scratch, height, panels)
				b.scaleSums(sums, info)
				b.storePanel(y, outputs, sums)
				b.advance(y, panels*groupBytes)
			})
			b.advanceBy(y, outputs, laneBytes) // back from the end of a ragged panel
			b.advanceTimes(y, b.bytesOf("outputs"), height-1)
			b.advanceTimes(values, stride, height)
			b.advance(info, height*rowInfoBytes)
		})
	}
}

// ternarySums multiplies rows by the panels at words, and moves words past them.
func (b *builder) ternarySums(rows rowsAt, words, scratch word, height, panels int) grid {
	remaining, spilled := b.copyWord(rows.stride), b.integer(0)
	chunk, group, full, done := b.newLabel("chunk"), b.newLabel("group"), b.newLabel("full"), b.newLabel("done")
	// A plane is the same two bits of every byte. With sums of its own it need not be shifted down, and waits for no other.
	masks, apart := make([]vector, b.planesApart(height)), make([]grid, b.planesApart(height))
	for i := range masks {
		masks[i] = b.bits(0x03030303 << (2 * i))
	}
	b.label(chunk)
	for i := range apart {
		apart[i] = b.zeroGrid(height, panels*panelOutputs/b.width())
	}
	sums, room := apart[0], b.integer(chunkGroups)
	b.label(group)
	packed := make([]vector, len(sums[0]))
	for plane := range 4 {
		own, codes := plane%len(apart), make([]vector, len(packed))
		for j := range codes {
			if own == 0 {
				packed[j] = b.load(b.inPanels(words, rows.stride, j, 0), nil)
			}
			if own == 0 && plane > 0 {
				packed[j] = b.shift(right, packed[j], 2*plane)
			}
			codes[j] = b.apply(and, packed[j], masks[own])
		}
		for i, row := range apart[own] {
			b.dotBytes(row, codes, b.splat(rows.row(i, 4*plane)))
		}
	}
	b.advance(words, groupBytes)
	for _, p := range rows.pointers {
		b.advance(p, groupInputs)
	}
	b.advance(remaining, -groupInputs)
	b.jumpIfBelow(remaining, 1, full)
	b.advance(room, -1)
	b.jumpIfAtLeast(room, 1, group)

	b.label(full)
	spill := func(i, j int) address { return at(scratch, i*panels*groupBytes+j*b.vectorBytes()) }
	sums.each(func(_, _ int, sum vector) { b.widen(sum) })
	for own := 1; own < len(apart); own++ {
		sums.each(func(i, j int, sum vector) { b.update(sum, addInt, b.shift(rightSigned, apart[own][i][j], 2*own)) })
	}
	b.ifAtLeast(spilled, 1, func() {
		sums.each(func(i, j int, sum vector) { b.update(sum, addInt, b.load(spill(i, j), nil)) })
	})
	b.jumpIfBelow(remaining, 1, done)
	sums.each(func(i, j int, sum vector) { b.store(spill(i, j), sum, nil) })
	b.advance(spilled, 1)
	b.jump(chunk)
	b.label(done)
	b.advanceTimes(words, rows.stride, (panels-1)*laneBytes)
	return sums
}

// planesApart is how many sums a tile keeps for each output. Only VNNI's have room for unshifted codes.
func (b *builder) planesApart(height int) int {
	switch {
	case !b.hasDots():
		return 1
	case height > 2:
		return 2
	}
	return 4
}

// inPanels addresses the j-th vector across one panel or two, which lie distance lanes apart.
func (b *builder) inPanels(first, distance word, j, offset int) address {
	if j*b.width() < panelOutputs {
		return at(first, offset+j*b.vectorBytes())
	}
	return address{first, distance, laneBytes, offset}
}

func (b *builder) scaleSums(sums grid, info word) {
	weightScale := b.spread("scale")
	for i, row := range sums {
		scale, excess := b.mul(b.splat(at(info, i*rowInfoBytes)), weightScale), b.splat(at(info, i*rowInfoBytes+laneBytes))
		for j, sum := range row {
			row[j] = b.mul(b.call(toFloat, b.apply(subtractInt, sum, excess)), scale)
		}
	}
}

func (b *builder) storePanel(y, outputs word, results grid) {
	rows := b.rowsAt(y, b.bytesOf("outputs"), len(results))
	b.overPanel(outputs, len(results[0]), func(tails []*tail) {
		results.each(func(i, j int, v vector) { b.store(rows.row(i, j*b.vectorBytes()), v, tails[j]) })
	})
}

// overPanel runs body with a tail for each vector of a panel, which is nil if the outputs fill it.
func (b *builder) overPanel(outputs word, width int, body func([]*tail)) {
	tails := make([]*tail, width)
	if width*b.width() > panelOutputs { // two panels are always whole
		body(tails)
		return
	}
	b.either(outputs, panelOutputs, func() { body(tails) }, func() {
		for j := range tails {
			tails[j] = b.newTail(outputs, j*b.width())
		}
		body(tails)
	})
}
