package main

import (
	"fmt"
	"math"
	"slices"
)

// A builder writes kernels for one machine, adding loops and constants to it.
type builder struct {
	machine
	signatures []signature
	constants  []uint32
	labels     int
}

func (b *builder) kernel(name, params, result string, body func()) {
	s := newSignature(name, params, result)
	b.signatures, b.labels = append(b.signatures, s), 0
	b.begin(s)
	body()
	b.end()
}

func (b *builder) slot(name string) slot   { return b.signatures[len(b.signatures)-1].slot(name) }
func (b *builder) arg(name string) word    { return b.argument(b.slot(name)) }
func (b *builder) length(name string) word { return b.arg(name + "_len") }
func (b *builder) spread(name string) vector {
	return b.splatArgument(b.slot(name))
}

func (b *builder) vectorBytes() int { return b.width() * laneBytes }

// bytesOf returns an argument that counts lanes, in bytes.
func (b *builder) bytesOf(name string) word {
	w := b.integer(0)
	b.advanceBy(w, b.arg(name), laneBytes)
	return w
}

// intern returns the offset of values among the constants, adding them if need be.
func (b *builder) intern(values ...uint32) int {
	for i := 0; i+len(values) <= len(b.constants); i++ {
		if slices.Equal(b.constants[i:i+len(values)], values) {
			return i * laneBytes
		}
	}
	b.constants = append(b.constants, values...)
	return (len(b.constants) - len(values)) * laneBytes
}

func (b *builder) bits(value uint32) vector   { return b.splatConstant(b.intern(value)) }
func (b *builder) float(value float32) vector { return b.bits(math.Float32bits(value)) }

func (b *builder) table(value func(lane int) int) vector {
	values := make([]uint32, b.width())
	for i := range values {
		values[i] = uint32(value(i))
	}
	return b.loadConstant(b.intern(values...))
}

func (b *builder) add(x, y vector) vector     { return b.apply(add, x, y) }
func (b *builder) sub(x, y vector) vector     { return b.apply(subtract, x, y) }
func (b *builder) mul(x, y vector) vector     { return b.apply(multiply, x, y) }
func (b *builder) div(x, y vector) vector     { return b.apply(divide, x, y) }
func (b *builder) less(x, y vector) vector    { return b.apply(greater, y, x) }
func (b *builder) abs(x vector) vector        { return b.apply(and, x, b.bits(magnitudeBits)) }
func (b *builder) complement(x vector) vector { return b.sub(b.float(1), x) }

// fold combines all lanes into every lane. For eight, the order is that of laneSums.total.
func (b *builder) fold(op operation, v vector) vector { return b.foldRuns(op, v, b.width()) }

// foldRuns folds each run of n lanes apart.
func (b *builder) foldRuns(op operation, v vector, n int) vector {
	for distance := n / 2; distance > 0; distance /= 2 {
		v = b.apply(op, v, b.swap(v, distance))
	}
	return v
}

func (b *builder) newLabel(name string) string {
	b.labels++
	return fmt.Sprint(name, b.labels)
}

// ifAtLeast runs body if w ≥ n.
func (b *builder) ifAtLeast(w word, n int, body func()) {
	skip := b.newLabel("skip")
	b.jumpIfBelow(w, n, skip)
	body()
	b.label(skip)
}

// either runs yes if w ≥ n, and no otherwise.
func (b *builder) either(w word, n int, yes, no func()) {
	done := b.newLabel("done")
	b.ifAtLeast(w, n, func() {
		yes()
		b.jump(done)
	})
	no()
	b.label(done)
}

// countDown runs body and takes step from remaining, while that much remains.
func (b *builder) countDown(remaining word, step int, body func()) {
	b.ifAtLeast(remaining, step, func() {
		loop := b.newLabel("loop")
		b.label(loop)
		body()
		b.advance(remaining, -step)
		b.jumpIfAtLeast(remaining, step, loop)
	})
}

// eachRow runs body once a row, then moves each pointer down by cols lanes.
func (b *builder) eachRow(rows, cols word, pointers []word, body func()) {
	b.countDown(rows, 1, func() {
		body()
		for _, p := range pointers {
			b.advanceBy(p, cols, laneBytes)
		}
	})
}

func (b *builder) newTail(count word, skip int) *tail {
	positions := b.table(func(lane int) int { return skip + lane })
	return &tail{count, skip, b.apply(greaterInt, b.splatWord(count), positions)}
}

// A cursor is the place of one vector in each of the slices that a loop walks.
type cursor struct {
	b      *builder
	index  word
	offset int
	tail   *tail
}

func (c cursor) in(p word) address      { return address{p, c.index, laneBytes, c.offset} }
func (c cursor) load(p word) vector     { return c.b.load(c.in(p), c.tail) }
func (c cursor) store(p word, v vector) { c.b.store(c.in(p), v, c.tail) }
func (c cursor) addTo(p word, v vector) { c.store(p, c.b.add(c.load(p), v)) }

// positions returns the index of each lane in the slices.
func (c cursor) positions() vector {
	return c.b.apply(addInt, c.b.splatWord(c.index), c.b.table(func(lane int) int { return c.offset/laneBytes + lane }))
}

// strips walks n lanes, as many vectors at a time as each of widths says in
// turn, and then what is left under tails.
func (b *builder) strips(n word, widths []int, body func([]cursor)) {
	index, remaining := b.integer(0), b.copyWord(n)
	cursors := func(width int, ragged bool) []cursor {
		all := make([]cursor, width)
		for i := range all {
			all[i] = cursor{b: b, index: index, offset: i * b.vectorBytes()}
			if ragged {
				all[i].tail = b.newTail(remaining, i*b.width())
			}
		}
		return all
	}
	for _, width := range widths {
		b.countDown(remaining, width*b.width(), func() {
			body(cursors(width, false))
			b.advance(index, width*b.width())
		})
	}
	b.ifAtLeast(remaining, 1, func() { body(cursors(widths[len(widths)-1], true)) })
}

// each walks n lanes a vector at a time.
func (b *builder) each(n word, body func(cursor)) {
	b.strips(n, []int{4, 1}, func(strip []cursor) {
		for _, c := range strip {
			body(c)
		}
	})
}

// rowsAt addresses up to six rows, stride bytes apart, from two pointers.
type rowsAt struct {
	pointers []word
	stride   word
}

func (b *builder) rowsAt(first, stride word, rows int) rowsAt {
	r := rowsAt{[]word{b.copyWord(first)}, stride}
	if rows > 3 {
		fourth := b.copyWord(first)
		b.advanceTimes(fourth, stride, 3)
		r.pointers = append(r.pointers, fourth)
	}
	return r
}

func (r rowsAt) row(i, offset int) address {
	if i%3 == 0 {
		return at(r.pointers[i/3], offset)
	}
	return address{r.pointers[i/3], r.stride, i % 3, offset}
}

func (b *builder) advanceTimes(w, step word, times int) {
	for power := 8; times > 0; power /= 2 {
		for ; times >= power; times -= power {
			b.advanceBy(w, step, power)
		}
	}
}

// A grid holds a tile of a result, as rows of vectors.
type grid [][]vector

func (b *builder) zeroGrid(rows, width int) grid {
	g := make(grid, rows)
	for i := range g {
		for range width {
			g[i] = append(g[i], b.zero())
		}
	}
	return g
}

func (g grid) each(visit func(i, j int, v vector)) {
	for i, row := range g {
		for j, v := range row {
			visit(i, j, v)
		}
	}
}
