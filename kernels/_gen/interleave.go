package main

// A bundle is a vector of an interleaved machine: consecutive vectors of the real one.
type bundle []vector

// interleaved does each step of a formula on several vectors before the next
// step. A processor looks too few instructions ahead to overlap long formulas.
type interleaved struct {
	machine
	count int
}

// eachInterleaved is each, for a body with no variables, count vectors at a time.
func (b *builder) eachInterleaved(n word, count int, body func(cursor)) {
	b.strips(n, []int{count, 1}, func(strip []cursor) {
		plain := b.machine
		b.machine = interleaved{plain, len(strip)}
		body(strip[0])
		b.machine = plain
	})
}

// part returns one vector of a bundle. A splat is the same for all of them.
func part(v vector, i int) vector {
	if parts, ok := v.(bundle); ok {
		return parts[i]
	}
	return v
}

func (m interleaved) collect(one func(i int) vector) vector {
	parts := make(bundle, m.count)
	for i := range parts {
		parts[i] = one(i)
	}
	return parts
}

func (a address) plus(bytes int) address {
	a.offset += bytes
	return a
}

func (m interleaved) width() int { return m.count * m.machine.width() }

// offset is where a bundle's i-th vector lies, in bytes.
func (m interleaved) offset(i int) int { return i * m.machine.width() * laneBytes }

func (m interleaved) loadConstant(offset int) vector {
	return m.collect(func(i int) vector { return m.machine.loadConstant(offset + m.offset(i)) })
}

func (m interleaved) load(a address, t *tail) vector {
	return m.collect(func(i int) vector { return m.machine.load(a.plus(m.offset(i)), t) })
}

func (m interleaved) store(a address, v vector, t *tail) {
	for i := range m.count {
		m.machine.store(a.plus(m.offset(i)), part(v, i), t)
	}
}

func (m interleaved) apply(op operation, a, b vector) vector {
	return m.collect(func(i int) vector { return m.machine.apply(op, part(a, i), part(b, i)) })
}

func (m interleaved) fusedAdd(sum, a, b vector) {
	for i := range m.count {
		m.machine.fusedAdd(part(sum, i), part(a, i), part(b, i))
	}
}

func (m interleaved) call(f function, v vector) vector {
	return m.collect(func(i int) vector { return m.machine.call(f, part(v, i)) })
}

func (m interleaved) shift(d direction, v vector, bits int) vector {
	return m.collect(func(i int) vector { return m.machine.shift(d, part(v, i), bits) })
}

func (m interleaved) choose(mask, yes, no vector) vector {
	return m.collect(func(i int) vector { return m.machine.choose(part(mask, i), part(yes, i), part(no, i)) })
}

func (m interleaved) swap(v vector, distance int) vector {
	return m.collect(func(i int) vector { return m.machine.swap(part(v, i), distance) })
}
