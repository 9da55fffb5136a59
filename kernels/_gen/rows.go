package main

// sum adds up n terms, each of which must be zero outside a tail. Its bits depend on the width, so it is never wide.
func (b *builder) sum(n word, term func(cursor) vector) vector {
	sums := b.zero()
	b.each(n, func(c cursor) { b.update(sums, add, term(c)) })
	return b.fold(add, sums)
}

func (b *builder) largest(x, n word) vector {
	lowest := b.float(-infinity)
	top := b.variable(lowest)
	b.strips(n, []int{4, 1}, func(strip []cursor) {
		// A strip has its own largest, so that it does not wait for the one before.
		own := lowest
		for _, c := range strip {
			own = b.apply(larger, c.load(x), own) // passes over a NaN
			if c.tail != nil {
				own = b.choose(c.tail.mask, own, lowest)
			}
		}
		b.update(top, larger, own)
	})
	return b.fold(larger, top)
}

func (b *builder) reductions() {
	b.kernel("dotVector", "a, b []float32", "float32", func() {
		p, q := b.arg("a"), b.arg("b")
		b.returnLane(b.slot("ret"), b.sum(b.length("a"), func(c cursor) vector { return b.mul(c.load(p), c.load(q)) }))
	})
	b.kernel("sumVector", "x []float32, mask uint32", "float32", func() {
		x, mask := b.arg("x"), b.spread("mask")
		b.returnLane(b.slot("ret"), b.sum(b.length("x"), func(c cursor) vector { return b.apply(and, c.load(x), mask) }))
	})
	b.kernel("largestVector", "x []float32", "float32", func() {
		b.widest(func() { b.returnLane(b.slot("ret"), b.largest(b.arg("x"), b.length("x"))) })
	})
	// skipBelowVector returns the length of the whole vectors that start x and do not hold top.
	b.kernel("skipBelowVector", "x []float32, top float32", "int", func() {
		x, top, index := b.arg("x"), b.spread("top"), b.integer(0)
		b.countDown(b.length("x"), lanes, func() {
			b.jumpIfAny(b.apply(equal, b.load(address{x, index, laneBytes, 0}, nil), top), "found")
			b.advance(index, lanes)
		})
		b.label("found")
		b.returnWord(b.slot("ret"), index)
	})
}

func (b *builder) softmax() {
	// byRow combines each row with a value that is worked out from the row.
	byRow := func(name string, op operation, value func(x, cols word) vector) {
		b.kernel(name, "x []float32, rows, cols int", "", func() {
			x, cols := b.arg("x"), b.arg("cols")
			b.eachRow(b.arg("rows"), cols, []word{x}, func() {
				v := value(x, cols)
				b.each(cols, func(c cursor) { c.store(x, b.apply(op, c.load(x), v)) })
			})
		})
	}
	byRow("subtractLargestVector", subtract, b.largest)
	byRow("divideBySumVector", multiply, func(x, cols word) vector {
		total := b.sum(cols, func(c cursor) vector { return c.load(x) })
		return b.div(b.float(1), total)
	})
	// Rows of four share a vector: under tails, each would wait for its neighbour's store.
	b.wideKernel("softmaxFoursVector", "x []float32", func() {
		x := b.arg("x")
		b.eachInterleaved(b.length("x"), 3, func(c cursor) {
			v := c.load(x)
			e := b.exp(b.sub(v, b.foldRuns(larger, v, 4)))
			c.store(x, b.mul(e, b.div(b.float(1), b.foldRuns(add, e, 4))))
		})
	})
}

func (b *builder) norm() {
	const epsilon = 1e-6
	b.kernel("normVector", "y, x, gain, inverse []float32, share float32", "", func() {
		y, x, gain, inverses := b.arg("y"), b.arg("x"), b.arg("gain"), b.arg("inverse")
		cols, share := b.length("gain"), b.spread("share")
		// Every row's inverse comes first, so that no row waits for its own.
		b.eachRow(b.length("inverse"), cols, []word{x}, func() {
			squares := b.sum(cols, func(c cursor) vector {
				v := c.load(x)
				return b.mul(v, v)
			})
			inverse := b.div(b.float(1), b.call(squareRoot, b.add(b.mul(squares, share), b.float(epsilon))))
			b.storeLane(at(inverses, 0), inverse)
			b.advance(inverses, laneBytes)
		})
		x, inverses = b.arg("x"), b.arg("inverse")
		b.eachRow(b.length("inverse"), cols, []word{y, x}, func() {
			inverse := b.splat(at(inverses, 0))
			b.advance(inverses, laneBytes)
			b.each(cols, func(c cursor) { c.store(y, b.mul(b.mul(c.load(x), inverse), c.load(gain))) })
		})
	})
	b.kernel("normBackwardVector", "dx, dgain, dy, x, gain, inverse []float32, share float32", "", func() {
		dx, dgain, dy, x := b.arg("dx"), b.arg("dgain"), b.arg("dy"), b.arg("x")
		gain, inverses, cols, share := b.arg("gain"), b.arg("inverse"), b.length("gain"), b.spread("share")
		b.eachRow(b.length("inverse"), cols, []word{dx, dy, x}, func() {
			inverse := b.splat(at(inverses, 0))
			b.advance(inverses, laneBytes)
			total := b.sum(cols, func(c cursor) vector {
				term := b.mul(c.load(dy), b.mul(c.load(x), inverse))
				c.addTo(dgain, term)
				return b.mul(term, c.load(gain))
			})
			along := b.mul(b.mul(total, share), inverse)
			b.each(cols, func(c cursor) {
				c.addTo(dx, b.mul(b.sub(b.mul(c.load(dy), c.load(gain)), b.mul(c.load(x), along)), inverse))
			})
		})
	})
}

func (b *builder) recurrence() {
	step := func(h, keep, x, state, cols word) {
		b.each(cols, func(c cursor) {
			k := c.load(keep)
			next := b.add(b.mul(k, c.load(state)), b.mul(b.complement(k), c.load(x)))
			c.store(state, next)
			c.store(h, next)
		})
	}
	b.wideKernel("recurVector", "h, keep, x, state []float32, rows int", func() {
		h, keep, x, state, cols := b.arg("h"), b.arg("keep"), b.arg("x"), b.arg("state"), b.length("state")
		b.eachRow(b.arg("rows"), cols, []word{h, keep, x}, func() { step(h, keep, x, state, cols) })
	})
	b.kernel("scanVector", "h, keep, x, state []float32, order []int32, stride int", "", func() {
		order, stride, state, cols := b.arg("order"), b.arg("stride"), b.arg("state"), b.length("state")
		b.countDown(b.length("order"), 1, func() {
			offset := b.loadWord(at(order, 0))
			b.multiplyWord(offset, stride)
			row := func(matrix string) word {
				start := b.arg(matrix)
				b.advanceBy(start, offset, laneBytes)
				return start
			}
			step(row("h"), row("keep"), row("x"), state, cols)
			b.advance(order, laneBytes)
		})
	})
	b.wideKernel("recurBackwardVector", "dlogit, dx, dh, keep, x, h, dstate []float32", func() {
		dlogit, dx, dh, keep, x, h, dstate := b.arg("dlogit"), b.arg("dx"), b.arg("dh"), b.arg("keep"), b.arg("x"), b.arg("h"), b.arg("dstate")
		b.each(b.length("dstate"), func(c cursor) {
			// The rows come from memory, last first, which the processor does not foresee.
			for _, p := range []word{keep, x, h} {
				if c.offset%groupBytes == 0 {
					b.prefetch(address{p, c.index, laneBytes, c.offset - 2048})
				}
			}
			k, total := c.load(keep), b.add(c.load(dh), c.load(dstate))
			c.store(dstate, b.flush(b.mul(total, k)))
			entering := b.mul(total, b.complement(k))
			c.store(dlogit, b.mul(entering, b.sub(c.load(h), c.load(x))))
			c.store(dx, entering)
		})
	})
}

// transpose turns blocks of eight rows by four columns, and leaves the edges.
func (b *builder) transpose() {
	const half = lanes / 2
	b.kernel("transposeVector", "dst, src []float32, rows, cols, dstStride, srcStride int", "", func() {
		dst, src, dstStride, srcStride := b.arg("dst"), b.arg("src"), b.bytesOf("dstStride"), b.bytesOf("srcStride")
		b.countDown(b.arg("rows"), lanes, func() {
			upper := b.rowsAt(src, srcStride, half)
			b.advanceBy(src, srcStride, half)
			lower := b.rowsAt(src, srcStride, half)
			b.advanceBy(src, srcStride, half)
			to := b.copyWord(dst)
			b.advance(dst, vectorBytes)
			b.countDown(b.arg("cols"), half, func() {
				var v [half]vector
				for i := range v {
					v[i] = b.loadHalves(upper.row(i, 0), lower.row(i, 0))
				}
				for range 2 {
					v = [half]vector{b.apply(zipLow, v[0], v[2]), b.apply(zipHigh, v[0], v[2]), b.apply(zipLow, v[1], v[3]), b.apply(zipHigh, v[1], v[3])}
				}
				for _, column := range v {
					b.store(at(to, 0), column, nil)
					b.advanceBy(to, dstStride, 1)
				}
				for _, p := range append(upper.pointers, lower.pointers...) {
					b.advance(p, half*laneBytes)
				}
			})
		})
	})
}
