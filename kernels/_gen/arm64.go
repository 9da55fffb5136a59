package main

import (
	"errors"
	"fmt"
	"math/bits"
)

// arm64 is NEON with the dot-product extension. A vector is a pair of V
// registers, so the order of every sum is that of AVX2. R25 points at the
// constants, and R26 holds addresses in passing.
type arm64 struct {
	listing
	signature      signature
	frame          int
	words, vectors []int
	text           string
	err            error
}

// The halves of a splat are one register.
type pair [2]*register

func (m *arm64) begin(s signature) {
	m.listing, m.signature, m.frame, m.words, m.vectors = listing{labels: map[string]int{}}, s, 0, nil, nil
	for n := range 32 {
		m.vectors = append(m.vectors, n)
		if n < 25 && n != 18 { // R18 belongs to the platform
			m.words = append(m.words, n)
		}
	}
	m.emit("MOVD $constants<>(SB), R25")
}

func (m *arm64) reserve(bytes int) word {
	m.frame = bytes
	return m.newWord("MOVD $scratch-%d(SP), R%d", bytes)
}

func (m *arm64) end() {
	m.emit("RET")
	body, err := m.print()
	if err != nil {
		m.err = errors.Join(m.err, fmt.Errorf("%s: %w", m.signature.name, err))
	}
	m.text += fmt.Sprintf("\nTEXT ·%s(SB), NOSPLIT, $%d-%d\n%s", m.signature.name, m.frame, m.signature.size, body)
}

func (m *arm64) assembly() (string, error) { return "\n" + m.text, m.err }

// newWord emits an instruction whose last operand is a new word.
func (m *arm64) newWord(format string, operands ...any) word {
	w := m.newRegister(&m.words)
	m.emit(format, append(operands, w)...)
	return w
}

func (m *arm64) argument(p slot) word      { return m.newWord("MOVD %s+%d(FP), R%d", p.name, p.offset) }
func (m *arm64) returnWord(p slot, w word) { m.emit("MOVD R%d, %s+%d(FP)", w, p.name, p.offset) }
func (m *arm64) integer(n int) word        { return m.newWord("MOVD $%d, R%d", n) }
func (m *arm64) copyWord(w word) word      { return m.newWord("MOVD R%d, R%d", w) }
func (m *arm64) jump(label string)         { m.branch("B", label) }

func (m *arm64) multiplyWord(w, by word) { m.emit("MUL R%d, R%d, R%d", by, w, w) }
func (m *arm64) loadWord(a address) word { return m.newWord("MOVW %d(R%d), R%d", a.offset, m.base(a)) }

func (m *arm64) advance(w word, n int) {
	if n < 0 {
		m.emit("SUB $%d, R%d", -n, w)
		return
	}
	m.emit("ADD $%d, R%d", n, w)
}

func (m *arm64) advanceBy(w, step word, times int) {
	m.emit("ADD R%d<<%d, R%d, R%d", step, bits.TrailingZeros(uint(times)), w, w)
}

func (m *arm64) jumpIfBelow(w word, n int, label string) {
	m.emit("CMP $%d, R%d", n, w)
	m.branch("BLT", label)
}

func (m *arm64) jumpIfAtLeast(w word, n int, label string) {
	m.emit("CMP $%d, R%d", n, w)
	m.branch("BGE", label)
}

func (m *arm64) jumpIfAny(mask vector, label string) {
	both := m.instruction(opcodes[or], mask.(pair)[0], mask.(pair)[1])
	m.emit("VMOV V%d.S[0], R26", m.instruction(umaxv, both))
	m.branch("CBNZ R26,", label)
}

// point leaves the whole address in R26.
func (m *arm64) point(a address) {
	m.emit("ADD $%d, R%d, R26", a.offset, m.base(a))
}

// base returns a register that holds the address without its offset.
func (m *arm64) base(a address) word {
	if a.index == nil {
		return a.base
	}
	m.emit("ADD R%d<<%d, R%d, R26", a.index, bits.TrailingZeros(uint(a.scale)), a.base)
	return 26
}

// newHalf emits an instruction whose last operand is a new V register.
func (m *arm64) newHalf(format string, operands ...any) *register {
	v := m.newRegister(&m.vectors)
	m.emit(format, append(operands, v)...)
	return v
}

func halves(half func(i int) *register) pair { return pair{half(0), half(1)} }
func twice(v *register) pair                 { return pair{v, v} }

func (m *arm64) width() int { return lanes }

func (m *arm64) variable(v vector) vector {
	return halves(func(i int) *register { return m.newHalf("VMOV V%d.B16, V%d.B16", v.(pair)[i]) })
}

func (m *arm64) zero() vector {
	return halves(func(int) *register { return m.newHalf("VMOVI $0, V%d.B16") })
}

func (m *arm64) assign(variable, v vector) {
	for i, half := range variable.(pair) {
		m.emit("VMOV V%d.B16, V%d.B16", v.(pair)[i], half)
	}
}

func (m *arm64) splat(a address) vector {
	if a.offset == 0 {
		return twice(m.newHalf("VLD1R (R%d), [V%d.S4]", m.base(a)))
	}
	m.point(a)
	return twice(m.newHalf("VLD1R (R26), [V%d.S4]"))
}

func (m *arm64) splatArgument(p slot) vector {
	m.emit("MOVWU %s+%d(FP), R26", p.name, p.offset)
	return m.splatWord(26)
}

func (m *arm64) splatWord(w word) vector         { return twice(m.newHalf("VDUP R%d, V%d.S4", w)) }
func (m *arm64) splatConstant(offset int) vector { return m.splat(at(25, offset)) }
func (m *arm64) loadConstant(offset int) vector  { return m.load(at(25, offset), nil) }

// byLane moves the lanes of a tail one at a time, since NEON has no masks.
func (m *arm64) byLane(format string, a address, v pair, t *tail) {
	done := fmt.Sprint("tail", len(m.lines))
	m.point(a)
	for lane := range lanes {
		m.jumpIfBelow(t.count, t.skip+lane+1, done)
		m.emit(format, v[lane/4], lane%4)
	}
	m.label(done)
}

func (m *arm64) load(a address, t *tail) vector {
	if t != nil {
		v := m.zero()
		m.byLane("VLD1.P 4(R26), V%d.S[%d]", a, v.(pair), t)
		return v
	}
	base := m.base(a)
	v := halves(func(int) *register { return m.newRegister(&m.vectors) })
	m.emit("FLDPQ %d(R%d), (F%d, F%d)", a.offset, base, v[0], v[1])
	return v
}

func (m *arm64) loadHalves(low, high address) vector {
	return halves(func(i int) *register {
		a := []address{low, high}[i]
		return m.newHalf("FMOVQ %d(R%d), F%d", a.offset, m.base(a))
	})
}

func (m *arm64) loadPairs(low, high address) vector {
	eight := func(a address) *register { return m.newHalf("FMOVD %d(R%d), F%d", a.offset, m.base(a)) }
	bytes := m.instruction(zipBytes, eight(low), eight(high))
	return halves(func(i int) *register { return m.instruction(widenBytes[i], bytes) })
}

func (m *arm64) store(a address, v vector, t *tail) {
	if t != nil {
		m.byLane("VST1.P V%d.S[%d], 4(R26)", a, v.(pair), t)
		return
	}
	m.emit("FSTPQ (F%d, F%d), %d(R%d)", v.(pair)[0], v.(pair)[1], a.offset, m.base(a))
}

func (*arm64) prefetch(address) {}

func (m *arm64) storeLane(a address, v vector) {
	m.emit("FMOVS F%d, %d(R%d)", v.(pair)[0], a.offset, m.base(a))
}

func (m *arm64) returnLane(p slot, v vector) {
	m.emit("FMOVS F%d, %s+%d(FP)", v.(pair)[0], p.name, p.offset)
}

func (m *arm64) storeBytes(a address, v []vector) {
	shorts := func(v vector) *register { return m.instruction(evenShorts, v.(pair)[0], v.(pair)[1]) }
	for i := 0; i < len(v); i += 2 {
		m.emit("FMOVQ F%d, %d(R%d)", m.instruction(evenBytes, shorts(v[i]), shorts(v[i+1])), a.offset+i*lanes, m.base(a))
	}
}
