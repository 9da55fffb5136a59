package main

const (
	tileRows   = 6
	panelWidth = 2 // vectors
)

// Strides count floats. Element (i, k) of a is a[i*down+k*across].
const productParams = "c, a, b []float32, rows, depth, cols, cStride, down, across, bStride, add int"

func (b *builder) floatProducts() {
	// panel multiplies by two vectors of b's columns, or by at most one.
	b.wideKernel("panelVector", productParams, func() {
		c, a, rows := b.arg("c"), b.arg("a"), b.arg("rows")
		s := b.strides()
		column := func(tails []*tail) {
			for height := tileRows; height > 0; height-- {
				b.countDown(rows, height, func() {
					b.tile(c, a, b.arg("b"), s, height, tails)
					b.advanceTimes(c, s.c, height)
					b.advanceTimes(a, s.down, height)
				})
			}
		}
		b.either(b.arg("cols"), panelWidth*b.width(),
			func() { column(make([]*tail, panelWidth)) },
			func() { column([]*tail{b.newTail(b.arg("cols"), 0)}) })
	})
	// row multiplies one row by all of b, in strips wide enough to hide an addition's latency.
	b.wideKernel("rowVector", productParams, func() {
		s := b.strides()
		b.strips(b.arg("cols"), []int{12, 8, 6, 4, 2, 1}, func(strip []cursor) {
			c, right, tails := b.arg("c"), b.arg("b"), make([]*tail, len(strip))
			b.advanceBy(c, strip[0].index, laneBytes)
			b.advanceBy(right, strip[0].index, laneBytes)
			tails[0] = strip[0].tail
			b.tile(c, b.arg("a"), right, s, 1, tails)
		})
	})
	// gather copies a panel of b's columns, so that their rows lie together.
	b.wideKernel("gatherVector", "panel, b []float32, depth, bStride int", func() {
		panel, from, stride := b.arg("panel"), b.arg("b"), b.bytesOf("bStride")
		b.countDown(b.arg("depth"), 1, func() {
			for j := range panelWidth {
				b.store(at(panel, j*b.vectorBytes()), b.load(at(from, j*b.vectorBytes()), nil), nil)
			}
			b.advanceBy(from, stride, 1)
			b.advance(panel, panelWidth*b.vectorBytes())
		})
	})
}

type strides struct{ c, down, across, b word } // bytes

func (b *builder) strides() strides {
	return strides{b.bytesOf("cStride"), b.bytesOf("down"), b.bytesOf("across"), b.bytesOf("bStride")}
}

// tile works out height rows of c, a vector wide for each of tails, and uses up right.
func (b *builder) tile(c, a, right word, s strides, height int, tails []*tail) {
	sums := b.zeroGrid(height, len(tails))
	b.ifAtLeast(b.arg("add"), 1, func() {
		results := b.rowsAt(c, s.c, height)
		sums.each(func(i, j int, sum vector) { b.assign(sum, b.load(results.row(i, j*b.vectorBytes()), tails[j])) })
	})
	rows := b.rowsAt(a, s.down, height)
	b.countDown(b.arg("depth"), 1, func() {
		var factor vector
		loaded := make([]vector, len(tails))
		sums.each(func(i, j int, sum vector) {
			if j == 0 {
				factor = b.splat(rows.row(i, 0))
			}
			if i == 0 {
				loaded[j] = b.load(at(right, j*b.vectorBytes()), tails[j])
			}
			b.fusedAdd(sum, factor, loaded[j])
		})
		for _, p := range rows.pointers {
			b.advanceBy(p, s.across, 1)
		}
		b.advanceBy(right, s.b, 1)
	})
	results := b.rowsAt(c, s.c, height)
	sums.each(func(i, j int, sum vector) { b.store(results.row(i, j*b.vectorBytes()), sum, tails[j]) })
}
