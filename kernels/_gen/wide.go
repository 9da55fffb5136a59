package main

// wideKernel is kernel, for a body that gives the same bits with vectors of any width.
func (b *builder) wideKernel(name, params string, body func()) {
	b.kernel(name, params, "", func() { b.widest(body) })
}

// widest writes body a second time for AVX-512, which runs if the package above has chosen that path.
func (b *builder) widest(body func()) {
	if x86, ok := b.machine.(*amd64); ok {
		b.withAndWithout(x86.variableNamed("wide"), &x86.wide, body)
	} else {
		body()
	}
}

// withDots writes an AVX-512 body a second time for VNNI.
func (b *builder) withDots(body func()) {
	if x86, ok := b.machine.(*amd64); ok && x86.wide {
		b.withAndWithout(x86.variableNamed("hasVNNI"), &x86.vnni, body)
	} else {
		body()
	}
}

func (b *builder) withAndWithout(present word, feature *bool, body func()) {
	b.either(present, 1, func() {
		*feature = true
		body()
		*feature = false
	}, body)
}

// narrowly gives body the first eight lanes of v, for work on one value: a wide division takes twice as long.
func (b *builder) narrowly(v vector, body func(vector)) {
	if x86, ok := b.machine.(*amd64); ok && x86.wide {
		x86.wide, v = false, vec(v).AsY()
		defer func() { x86.wide = true }()
	}
	body(v)
}

// hasDots reports whether the code being written is for VNNI.
func (b *builder) hasDots() bool {
	x86, ok := b.machine.(*amd64)
	return ok && x86.vnni
}

// mostPanels is how many [builder.byPanels] can take at a time on this machine.
func (b *builder) mostPanels() int {
	if _, ok := b.machine.(*amd64); ok {
		return 2
	}
	return 1
}

// byPanels runs body until it has covered so many outputs, and leaves minus the overshoot
// in outputs. VNNI is faster than loading its operands, so it takes two panels at a time.
func (b *builder) byPanels(outputs word, body func(panels int)) {
	if b.hasDots() {
		b.countDown(outputs, 2*panelOutputs, func() { body(2) })
	}
	b.countDown(outputs, 1, func() {
		body(1)
		b.advance(outputs, 1-panelOutputs)
	})
}
