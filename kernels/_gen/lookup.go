package main

// The layouts are those of lookup.go in the package above.
const (
	tableBytes   = 27 * vectorBytes
	quadBytes    = 2 * vectorBytes // four inputs of each of 16 rows
	tripleTables = 4
)

// lookupProduct is for AVX2 alone, so it may use instructions that [machine] lacks.
func (b *builder) lookupProduct(m *amd64) {
	b.kernel("tabulateVector", "tables, quads []float32, triples int", "", func() {
		tables, quads := b.arg("tables"), b.arg("quads")
		b.countDown(b.arg("triples"), 1, func() {
			for input := range tripleTables {
				var x [3]vector
				for quad := range x {
					x[quad] = b.shorts(at(quads, quad*quadBytes), input)
				}
				b.storeTable(at(tables, input*tableBytes), x)
			}
			b.advance(tables, tripleTables*tableBytes)
			b.advance(quads, 3*quadBytes)
		})
	})

	b.kernel("lookUpVector", "sums, tables, soon []float32, entries []uint32, outputs, triples, skip, add int", "", func() {
		to, entries, soon := b.arg("sums"), b.arg("entries"), b.arg("soon")
		b.countDown(b.arg("outputs"), lanes, func() {
			sums, tables := b.zeroGrid(1, lanes)[0], b.arg("tables")
			b.ifAtLeast(b.arg("add"), 1, func() {
				for j, sum := range sums {
					b.assign(sum, b.load(at(to, j*vectorBytes), nil))
				}
			})
			for line := range lanes {
				b.prefetch(at(soon, line*groupBytes))
			}
			b.advance(soon, lanes*groupBytes)
			b.countDown(b.arg("triples"), 1, func() {
				for j := 0; j < lanes; j += 2 {
					m.addEntries(sums[j:j+2], at(entries, j*laneBytes), tables)
				}
				b.advance(entries, vectorBytes)
				b.advance(tables, tripleTables*tableBytes)
			})
			for j, sum := range sums {
				b.store(at(to, j*vectorBytes), sum, nil)
			}
			b.advance(to, lanes*vectorBytes)
			b.advanceBy(entries, b.arg("skip"), laneBytes)
		})
	})

	b.kernel("scaleHalvesVector", "y, sums, scales []float32, outputs, stride, add int", "", func() {
		b.either(b.arg("add"), 1, func() { b.scaleHalves(true) }, func() { b.scaleHalves(false) })
	})
}

// shorts widens one of a quad's inputs. A lane gets a row in its low half, and the eighth row after it in its high half.
func (b *builder) shorts(quad address, input int) vector {
	move := func(v vector, from, to int) vector {
		if from < to {
			v = b.shift(left, v, 8*(to-from))
		} else if from > to {
			v = b.shift(right, v, 8*(from-to))
		}
		return b.apply(and, v, b.bits(0xff<<(8*to)))
	}
	low, high := b.load(quad, nil), b.load(at(quad.base, quad.offset+vectorBytes), nil)
	return b.apply(scaleShorts, b.apply(or, move(low, input, 1), move(high, input, 3)), b.bits(0x0080_0080))
}

// storeTable stores the 27 sums of three inputs that are each subtracted, left out or added.
func (b *builder) storeTable(table address, x [3]vector) {
	var visit func(input int, sum vector)
	visit = func(input int, sum vector) {
		if input < 0 {
			b.store(table, sum, nil)
			table.offset += vectorBytes
			return
		}
		visit(input-1, b.apply(subtractShorts, sum, x[input]))
		visit(input-1, sum)
		visit(input-1, b.apply(addShorts, sum, x[input]))
	}
	visit(len(x)-1, b.zero())
}

// scaleHalves writes two rows of y from each row of sums, one from the lanes' low halves and one from their high halves.
func (b *builder) scaleHalves(adding bool) {
	low, sums, scales, outputs := b.arg("y"), b.arg("sums"), b.arg("scales"), b.arg("outputs")
	high := b.copyWord(low)
	b.advanceBy(high, b.bytesOf("stride"), lanes)
	b.eachRow(b.integer(lanes), b.arg("stride"), []word{low, high}, func() {
		lowScale, highScale := b.splat(at(scales, 0)), b.splat(at(scales, vectorBytes))
		b.each(outputs, func(c cursor) {
			write := func(y word, half, scale vector) {
				sum := b.call(toFloat, half)
				if adding {
					sum = b.add(sum, c.load(y))
				}
				c.store(y, b.mul(sum, scale))
			}
			both := c.load(sums)
			write(low, b.shift(rightSigned, b.shift(left, both, 16), 16), lowScale)
			write(high, b.shift(rightSigned, both, 16), highScale)
		})
		b.advanceBy(sums, outputs, laneBytes)
		b.advance(scales, laneBytes)
	})
}
