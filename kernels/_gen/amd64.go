package main

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"
	"github.com/mmcloughlin/avo/reg"
)

// amd64 is AVX2 with FMA, through avo. A vector is one Y register.
type amd64 struct {
	c *build.Context
	// wide makes it one Z register of AVX-512, and a comparison a mask register.
	wide bool
	vnni bool // dotBytes and dotShorts may use AVX-512 VNNI
}

func newAMD64() *amd64 { return &amd64{c: build.NewContext()} }

type vectorRegister interface {
	reg.Register
	reg.Vec
}

func vec(v vector) vectorRegister { return v.(vectorRegister) }
func xmm(v vector) reg.Register   { return vec(v).AsX() }
func gp(w word) reg.GPVirtual     { return w.(reg.GPVirtual) }

func memory(a address) operand.Mem {
	m := operand.Mem{Base: gp(a.base), Disp: a.offset}
	if a.index != nil {
		m = m.Idx(gp(a.index), uint8(a.scale))
	}
	return m
}

func param(p slot) operand.Mem { return operand.NewParamAddr(p.name, p.offset) }

func constant(offset int) operand.Mem {
	return operand.NewDataAddr(operand.NewStaticSymbol("constants"), offset)
}

func (m *amd64) register() reg.VecVirtual {
	if m.wide {
		return m.c.ZMM()
	}
	return m.c.YMM()
}

// fresh emits an instruction whose last operand is a new vector.
func (m *amd64) fresh(instruction func(...operand.Op), operands ...operand.Op) vector {
	v := m.register()
	instruction(append(operands, v)...)
	return v
}

func two(f func(a, b operand.Op)) func(...operand.Op) {
	return func(o ...operand.Op) { f(o[0], o[1]) }
}

func three(f func(a, b, c operand.Op)) func(...operand.Op) {
	return func(o ...operand.Op) { f(o[0], o[1], o[2]) }
}

func (m *amd64) begin(s signature) {
	m.c.Function(s.name)
	m.c.Attributes(attr.NOSPLIT)
	// avo needs only the sizes, and does not know the package's types.
	m.c.SignatureExpr("func(" + strings.NewReplacer("quantizedRow", "byte", "Pick", "byte").Replace(s.params) + ")" + s.result)
}

func (m *amd64) reserve(bytes int) word {
	w := m.c.GP64()
	const alignment = 64 // a cache line
	m.c.Attributes(0)    // the frame is too large for NOSPLIT
	m.c.LEAQ(m.c.AllocLocal(bytes+alignment).Offset(alignment-1), w)
	m.c.ANDQ(operand.I32(-alignment), w)
	return w
}

func (m *amd64) end() {
	m.c.VZEROUPPER()
	m.c.RET()
}

func (m *amd64) assembly() (string, error) {
	file, err := m.c.Result()
	if err != nil {
		return "", err
	}
	if err := pass.Compile.Execute(file); err != nil {
		return "", err
	}
	text, err := printer.NewGoAsm(printer.Config{Name: "_gen"}).Print(file)
	if at := regexp.MustCompile(`\b[XY](1[6-9]|[23]\d)\b`).FindIndex(text); at != nil {
		name, _, _ := strings.Cut(string(text[strings.LastIndex(string(text[:at[0]]), "·"):]), "(")
		return "", fmt.Errorf("%s needs more than the 16 vector registers of AVX2", name)
	}
	_, body, _ := strings.Cut(string(text), `#include "textflag.h"`)
	return body, err
}

func (m *amd64) newWord(from operand.Op) word {
	w := m.c.GP64()
	m.c.MOVQ(from, w)
	return w
}

// variableNamed reads a bool of the package above.
func (m *amd64) variableNamed(name string) word {
	w := m.c.GP64()
	m.c.MOVBQZX(operand.NewDataAddr(operand.Symbol{Name: "·" + name}, 0), w)
	return w
}

func (m *amd64) argument(p slot) word      { return m.newWord(param(p)) }
func (m *amd64) returnWord(p slot, w word) { m.c.MOVQ(gp(w), param(p)) }
func (m *amd64) integer(n int) word        { return m.newWord(operand.I32(n)) }
func (m *amd64) copyWord(w word) word      { return m.newWord(gp(w)) }
func (m *amd64) advance(w word, n int)     { m.c.ADDQ(operand.I32(n), gp(w)) }
func (m *amd64) label(name string)         { m.c.Label(name) }
func (m *amd64) jump(label string)         { m.c.JMP(operand.LabelRef(label)) }

func (m *amd64) multiplyWord(w, by word) { m.c.IMULQ(gp(by), gp(w)) }

func (m *amd64) loadWord(a address) word {
	w := m.c.GP64()
	m.c.MOVLQSX(memory(a), w)
	return w
}

func (m *amd64) advanceBy(w, step word, times int) {
	if times == 1 {
		m.c.ADDQ(gp(step), gp(w))
		return
	}
	m.c.LEAQ(memory(address{w, step, times, 0}), gp(w))
}

func (m *amd64) jumpIfBelow(w word, n int, label string) {
	m.c.CMPQ(gp(w), operand.I32(n))
	m.c.JL(operand.LabelRef(label))
}

func (m *amd64) jumpIfAtLeast(w word, n int, label string) {
	m.c.CMPQ(gp(w), operand.I32(n))
	m.c.JGE(operand.LabelRef(label))
}

func (m *amd64) jumpIfAny(mask vector, label string) {
	m.c.VTESTPS(vec(mask), vec(mask))
	m.c.JNE(operand.LabelRef(label))
}

func (m *amd64) width() int {
	if m.wide {
		return 2 * lanes
	}
	return lanes
}

func (m *amd64) variable(v vector) vector  { return m.fresh(m.c.VMOVAPS, vec(v)) }
func (m *amd64) assign(variable, v vector) { m.c.VMOVAPS(vec(v), vec(variable)) }

func (m *amd64) zero() vector {
	v := m.register()
	m.c.VXORPS(v, v, v)
	return v
}

func (m *amd64) splat(a address) vector          { return m.fresh(m.c.VBROADCASTSS, memory(a)) }
func (m *amd64) splatArgument(p slot) vector     { return m.fresh(m.c.VBROADCASTSS, param(p)) }
func (m *amd64) splatConstant(offset int) vector { return m.fresh(m.c.VBROADCASTSS, constant(offset)) }
func (m *amd64) loadConstant(offset int) vector  { return m.fresh(m.c.VMOVUPS, constant(offset)) }

func (m *amd64) splatWord(w word) vector {
	if m.wide {
		return m.fresh(m.c.VPBROADCASTD, gp(w).As32())
	}
	lane := m.c.XMM()
	m.c.VMOVQ(gp(w), lane)
	return m.fresh(m.c.VPBROADCASTD, lane)
}

func (m *amd64) load(a address, t *tail) vector {
	switch {
	case t == nil:
		return m.fresh(m.c.VMOVUPS, memory(a))
	case m.wide:
		return m.fresh(three(m.c.VMOVUPS_Z), memory(a), t.mask.(reg.OpmaskVirtual))
	}
	return m.fresh(three(m.c.VMASKMOVPS), memory(a), vec(t.mask))
}

func (m *amd64) loadHalves(low, high address) vector {
	v := m.fresh(two(m.c.VBROADCASTF128), memory(low))
	m.c.VINSERTF128(operand.U8(1), memory(high), vec(v), vec(v))
	return v
}

func (m *amd64) loadPairs(low, high address) vector {
	first, second := m.c.XMM(), m.c.XMM()
	m.c.VMOVQ(memory(low), first)
	m.c.VMOVQ(memory(high), second)
	m.c.VPUNPCKLBW(second, first, first)
	return m.fresh(m.c.VPMOVZXBW, first)
}

func (m *amd64) store(a address, v vector, t *tail) {
	switch {
	case t == nil:
		m.c.VMOVUPS(vec(v), memory(a))
	case m.wide:
		m.c.VMOVUPS(vec(v), t.mask.(reg.OpmaskVirtual), memory(a))
	default:
		m.c.VMASKMOVPS(vec(v), vec(t.mask), memory(a))
	}
}

func (m *amd64) prefetch(a address) { m.c.PREFETCHT1(memory(a)) }

func (m *amd64) storeLane(a address, v vector) { m.c.VMOVSS(xmm(v), memory(a)) }
func (m *amd64) returnLane(p slot, v vector)   { m.c.VMOVSS(xmm(v), param(p)) }

func (m *amd64) storeBytes(a address, v []vector) {
	if m.wide {
		for i := range v {
			m.c.VPMOVSDB(vec(v[i]), memory(a.plus(i*m.width())))
		}
		return
	}
	shorts := m.fresh(m.c.VPACKSSDW, vec(v[1]), vec(v[0]))
	if len(v) == 4 {
		bytes := vec(m.fresh(m.c.VPACKSSWB, vec(m.fresh(m.c.VPACKSSDW, vec(v[3]), vec(v[2]))), vec(shorts)))
		m.c.VPERMD(bytes, vec(m.loadConstant(packedOrderOffset)), bytes)
		m.c.VMOVDQU(bytes, memory(a))
		return
	}
	bytes := m.c.XMM()
	m.c.VEXTRACTI128(operand.U8(1), vec(shorts), bytes)
	m.c.VPACKSSWB(bytes, xmm(shorts), bytes)
	m.c.VPSHUFD(operand.U8(0b11_01_10_00), bytes, bytes) // packing works within halves
	m.c.VMOVDQU(bytes, memory(a))
}

// combine sets result, which for a wide comparison is a mask register.
func (m *amd64) combine(result operand.Op, op operation, a, b vector) {
	c := m.c
	compare := func(predicate operand.U8) func(...operand.Op) {
		return func(o ...operand.Op) { c.VCMPPS(predicate, o[0], o[1], o[2]) }
	}
	if op == andNot {
		a, b = b, a
	}
	instructions := map[operation]func(...operand.Op){
		add: c.VADDPS, subtract: c.VSUBPS, multiply: c.VMULPS, divide: c.VDIVPS, larger: c.VMAXPS,
		greater: compare(0x1e), equal: compare(0),
		and: three(c.VPAND), andNot: three(c.VPANDN), or: three(c.VPOR), xor: three(c.VPXOR),
		addInt: c.VPADDD, subtractInt: c.VPSUBD, multiplyInt: c.VPMULLD, largerInt: c.VPMAXSD, greaterInt: c.VPCMPGTD,
		addShorts: c.VPADDW, subtractShorts: c.VPSUBW, scaleShorts: c.VPMULHRSW, zipLow: c.VUNPCKLPS, zipHigh: c.VUNPCKHPS,
	}
	if m.wide {
		instructions[and], instructions[andNot], instructions[or], instructions[xor] = c.VPANDD, c.VPANDND, c.VPORD, c.VPXORD
	}
	instructions[op](m.inLanes(b), m.inLanes(a), result)
}

// inLanes spreads a mask register over a vector.
func (m *amd64) inLanes(v vector) vectorRegister {
	if r := v.(reg.Register); r.Kind() == reg.KindOpmask {
		v = m.fresh(two(m.c.VPMOVM2D), r)
	}
	return vec(v)
}

func (m *amd64) apply(op operation, a, b vector) vector {
	var result operand.Op = m.register()
	if m.wide && (op == greater || op == equal || op == greaterInt) {
		result = m.c.K()
	}
	m.combine(result, op, a, b)
	return result
}

func (m *amd64) update(v vector, op operation, b vector) { m.combine(vec(v), op, v, b) }
func (m *amd64) fusedAdd(sum, a, b vector)               { m.c.VFMADD231PS(vec(b), vec(a), vec(sum)) }

func (m *amd64) call(f function, v vector) vector {
	return m.fresh([]func(...operand.Op){squareRoot: m.c.VSQRTPS, toFloat: m.c.VCVTDQ2PS, toNearestInt: m.c.VCVTPS2DQ}[f], vec(v))
}

func (m *amd64) shift(d direction, v vector, bits int) vector {
	return m.fresh([]func(...operand.Op){left: m.c.VPSLLD, right: m.c.VPSRLD, rightSigned: m.c.VPSRAD}[d], operand.U8(bits), vec(v))
}

func (m *amd64) choose(mask, yes, no vector) vector {
	if m.wide {
		return m.fresh(m.c.VBLENDMPS, vec(yes), vec(no), mask.(reg.OpmaskVirtual))
	}
	v := m.c.YMM()
	m.c.VBLENDVPS(vec(mask), vec(yes), vec(no), v)
	return v
}

func (m *amd64) swap(v vector, distance int) vector {
	switch {
	case distance < lanes/2:
		return m.fresh(m.c.VPSHUFD, swapped(distance), vec(v))
	case m.wide:
		return m.fresh(m.c.VSHUFF32X4, swapped(distance/4), vec(v), vec(v))
	}
	halves := m.c.YMM()
	m.c.VPERM2F128(operand.U8(1), vec(v), vec(v), halves)
	return halves
}

// swapped is the shuffle by which part i of four takes part i^distance.
func swapped(distance int) operand.U8 {
	return operand.U8(0b11_10_01_00 ^ distance*0b01_01_01_01)
}

// Without VNNI a lane is two 16-bit sums, and each grows by at most 2·2·127.
func (m *amd64) dotBytes(sums, codes []vector, values vector) {
	m.accumulate(m.c.VPDPBUSD, m.c.VPMADDUBSW, m.c.VPADDW, sums, codes, values)
}

// accumulate uses the fused instruction with VNNI. Otherwise it puts the products before their additions, which Zen 3 spreads better over its pipes.
func (m *amd64) accumulate(fused, multiply, add func(...operand.Op), sums, a []vector, b vector) {
	if m.vnni {
		for j, sum := range sums {
			fused(vec(b), vec(a[j]), vec(sum))
		}
		return
	}
	products := make([]vector, len(sums))
	for j := range sums {
		products[j] = m.fresh(multiply, vec(b), vec(a[j]))
	}
	for j, sum := range sums {
		add(vec(products[j]), vec(sum), vec(sum))
	}
}

func (m *amd64) widen(sum vector) {
	if !m.vnni {
		m.c.VPMADDWD(vec(m.splatConstant(shortOnesOffset)), vec(sum), vec(sum))
	}
}

func (m *amd64) asShorts(v vector) vector { return v }

func (m *amd64) dotShorts(sums, a []vector, b vector) {
	m.accumulate(m.c.VPDPWSSD, m.c.VPMADDWD, m.c.VPADDD, sums, a, b)
}

// addEntries adds to each of two sums the entries of four tables that its four bytes name, in units of eight bytes.
func (m *amd64) addEntries(sums []vector, entries address, tables word) {
	bytes := m.newWord(memory(entries))
	for i := range len(sums) * tripleTables {
		if i > 0 {
			m.c.SHRQ(operand.U8(8), gp(bytes))
		}
		entry, sum := m.c.GP64(), vec(sums[i/tripleTables])
		m.c.MOVBLZX(gp(bytes).As8(), entry.As32())
		m.c.VPADDW(memory(address{tables, entry, 8, i % tripleTables * tableBytes}), sum, sum)
	}
}
