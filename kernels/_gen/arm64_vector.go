package main

import "fmt"

// An opcode is a vector instruction with its register fields empty. Go's
// assembler lacks many of them, so all are written as words.
type opcode struct {
	name string
	bits int
}

var (
	opcodes = map[operation]opcode{
		add: {"fadd.4s", 0x4e20d400}, subtract: {"fsub.4s", 0x4ea0d400},
		multiply: {"fmul.4s", 0x6e20dc00}, divide: {"fdiv.4s", 0x6e20fc00},
		greater: {"fcmgt.4s", 0x6ea0e400}, equal: {"fcmeq.4s", 0x4e20e400},
		and: {"and.16b", 0x4e201c00}, andNot: {"bic.16b", 0x4e601c00},
		or: {"orr.16b", 0x4ea01c00}, xor: {"eor.16b", 0x6e201c00},
		addInt: {"add.4s", 0x4ea08400}, subtractInt: {"sub.4s", 0x6ea08400}, multiplyInt: {"mul.4s", 0x4ea09c00},
		largerInt: {"smax.4s", 0x4ea06400}, greaterInt: {"cmgt.4s", 0x4ea03400},
		scaleShorts: {"sqrdmulh.8h", 0x6e60b400},
		zipLow:      {"zip1.4s", 0x4e803800}, zipHigh: {"zip2.4s", 0x4e807800},
	}
	functionOpcodes = map[function]opcode{
		squareRoot: {"fsqrt.4s", 0x6ea1f800}, toFloat: {"scvtf.4s", 0x4e21d800}, toNearestInt: {"fcvtns.4s", 0x4e21a800},
	}
	fmla       = opcode{"fmla.4s", 0x4e20cc00}
	sdot       = opcode{"sdot.4s", 0x4e809400}
	bsl        = opcode{"bsl.16b", 0x6e601c00}
	umaxv      = opcode{"umaxv.4s", 0x6eb0a800}
	swapLanes  = opcode{"rev64.4s", 0x4ea00800}
	swapPairs  = opcode{"ext.16b #8", 0x6e004000}
	evenShorts = opcode{"uzp1.8h", 0x4e401800}
	evenBytes  = opcode{"uzp1.16b", 0x4e001800}
	oddShorts  = opcode{"uzp2.8h", 0x4e405800}
	zipBytes   = opcode{"zip1.16b", 0x4e003800}
	// These take the low and the high half of their sources.
	widenBytes = [2]opcode{{"uxtl.8h", 0x2f08a400}, {"uxtl2.8h", 0x6f08a400}}
	smlal      = [2]opcode{{"smlal.4s", 0x0e608000}, {"smlal2.4s", 0x4e608000}}
)

// encode takes the destination and then one or two sources.
func (m *arm64) encode(op opcode, registers ...any) {
	m.emitFunc(func(numbers ...any) string {
		bits, comment := op.bits, op.name
		for i, n := range numbers {
			bits |= n.(int) << []int{0, 5, 16}[i]
			comment += fmt.Sprint(" v", n)
		}
		return fmt.Sprintf("\tWORD $0x%08x // %s", bits, comment)
	}, registers...)
}

func (m *arm64) instruction(op opcode, sources ...any) *register {
	result := m.newRegister(&m.vectors)
	m.encode(op, append([]any{result}, sources...)...)
	return result
}

func (m *arm64) onHalves(op opcode, sources ...vector) vector {
	return halves(func(i int) *register {
		var registers []any
		for _, v := range sources {
			registers = append(registers, v.(pair)[i])
		}
		return m.instruction(op, registers...)
	})
}

func (m *arm64) inPlace(op opcode, v, a, b vector) vector {
	for i, half := range v.(pair) {
		m.encode(op, half, a.(pair)[i], b.(pair)[i])
	}
	return v
}

func (m *arm64) apply(op operation, a, b vector) vector {
	if op == larger { // fmax treats NaNs and zeros otherwise
		return m.inPlace(bsl, m.apply(greater, a, b), a, b)
	}
	return m.onHalves(opcodes[op], a, b)
}

func (m *arm64) update(v vector, op operation, b vector) {
	if op == larger {
		m.assign(v, m.apply(op, v, b))
		return
	}
	m.inPlace(opcodes[op], v, v, b)
}

func (m *arm64) fusedAdd(sum, a, b vector)          { m.inPlace(fmla, sum, a, b) }
func (m *arm64) widen(vector)                       {}
func (m *arm64) call(f function, v vector) vector   { return m.onHalves(functionOpcodes[f], v) }
func (m *arm64) choose(mask, yes, no vector) vector { return m.inPlace(bsl, m.variable(mask), yes, no) }

func (m *arm64) shift(d direction, v vector, bits int) vector {
	op := map[direction]opcode{
		left:        {"shl.4s", 0x4f005400 | (32+bits)<<16},
		right:       {"ushr.4s", 0x6f000400 | (64-bits)<<16},
		rightSigned: {"sshr.4s", 0x4f000400 | (64-bits)<<16},
	}[d]
	op.name += fmt.Sprint(" #", bits)
	return m.onHalves(op, v)
}

func (m *arm64) swap(v vector, distance int) vector {
	switch distance {
	case 1:
		return m.onHalves(swapLanes, v)
	case 2:
		return m.onHalves(swapPairs, v, v)
	}
	return pair{v.(pair)[1], v.(pair)[0]}
}

// asShorts puts the first short of all eight lanes in one register, and the second in the other.
func (m *arm64) asShorts(v vector) vector {
	p := v.(pair)
	return pair{m.instruction(evenShorts, p[0], p[1]), m.instruction(oddShorts, p[0], p[1])}
}

func (m *arm64) dotShorts(sums, a []vector, b vector) {
	for short := range 2 {
		for j, sum := range sums {
			for i, half := range sum.(pair) {
				m.encode(smlal[i], half, a[j].(pair)[short], b.(pair)[short])
			}
		}
	}
}

func (m *arm64) dotBytes(sums, codes []vector, values vector) {
	for j, sum := range sums {
		m.inPlace(sdot, sum, codes[j], values)
	}
}
