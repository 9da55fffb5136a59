// This program writes the solver's AVX2 assembly. Each of the 16 words of a
// vector belongs to another table, and the dynamic programme of assign.Solve is
// unrolled in full.
package main

import (
	"math/bits"

	. "github.com/mmcloughlin/avo/build"   //nolint:revive // avo's mnemonics are meant to read as assembly
	. "github.com/mmcloughlin/avo/operand" //nolint:revive // avo's mnemonics are meant to read as assembly
	. "github.com/mmcloughlin/avo/reg"     //nolint:revive // avo's mnemonics are meant to read as assembly
)

const (
	size          = 8
	lanes         = 16
	columnSets    = 1 << size
	allColumns    = (columnSets - 1) * vectorBytes // a set is known by its byte offset
	choiceBits    = 4
	choiceMask    = 1<<choiceBits - 1
	tableBytes    = size * size
	solutionBytes = 16
	vectorShift   = 5
	vectorBytes   = 1 << vectorShift
)

// choiceOf is what a weight carries in its low bits. It falls as the column
// rises, so that the maximum prefers the first column. It is also the number of
// the column's bit in the byte offset of a set, so that the walk back strikes a
// column out with one instruction. With it a sum takes 15 bits.
func choiceOf(column int) int { return vectorShift + size - 1 - column }

func main() {
	TEXT("solveLanesAVX2", 0, "func(solutions *[16]struct{ Matching [8]uint8; Sum int }, tables *[16][64]uint8)")

	// For each set of free columns, chosen holds the best sum with its choice in
	// the low bits, and best holds the same without. A second store is cheaper
	// than a mask at each of a set's uses.
	const arrayBytes = columnSets * vectorBytes
	base := GP64()
	LEAQ(AllocLocal(2*arrayBytes+vectorBytes).Offset(vectorBytes-1), base)
	ANDQ(I8(-vectorBytes), base)
	chosen := Mem{Base: base}
	best := chosen.Offset(arrayBytes)

	tables := Mem{Base: Load(Param("tables"), GP64())}
	choices := choiceVectors()
	for row := size - 1; row >= 0; row-- {
		Commentf("Row %d", row)
		solveRow(size-row, weights(tables.Offset(size*row), choices), choices, chosen, best)
	}
	VZEROUPPER()

	walkBack(Mem{Base: Load(Param("solutions"), GP64())}, chosen)
	RET()
	Generate()
}

// choiceVectors declares a vector of each column's choice, and then one of the mask.
func choiceVectors() Mem {
	vectors := GLOBL("choices", RODATA|NOPTR)
	for offset := 0; offset < (size+1)*vectorBytes; offset += 8 {
		word := choiceMask
		if column := offset / vectorBytes; column < size {
			word = choiceOf(column)
		}
		DATA(offset, U64(uint64(word)*0x0001000100010001))
	}
	return vectors
}

// weights loads one row of every table, and returns a vector for each column.
func weights(row, choices Mem) [size]VecVirtual {
	// Vector i starts with table i in its low half, and table i+8 in its high half.
	var vectors [size]VecVirtual
	for i := range vectors {
		vectors[i] = YMM()
		VMOVQ(row.Offset(tableBytes*i), vectors[i].AsX())
		VMOVHPS(row.Offset(tableBytes*(i+size)), vectors[i].AsX(), vectors[i].AsX())
		VPMOVZXBW(vectors[i].AsX(), vectors[i])
	}

	// Three perfect shuffles transpose the 8x8 words of each half.
	for range 3 {
		var shuffled [size]VecVirtual
		for i := range size / 2 {
			shuffled[2*i], shuffled[2*i+1] = YMM(), YMM()
			VPUNPCKLWD(vectors[i+size/2], vectors[i], shuffled[2*i])
			VPUNPCKHWD(vectors[i+size/2], vectors[i], shuffled[2*i+1])
		}
		vectors = shuffled
	}

	for column, vector := range vectors {
		VPSLLW(U8(choiceBits), vector, vector)
		VPOR(choices.Offset(vectorBytes*column), vector, vector)
	}
	return vectors
}

// solveRow fills in every set of as many columns as there are rows left.
func solveRow(rowsLeft int, weights [size]VecVirtual, choices, chosen, best Mem) {
	mask := YMM()
	VMOVDQU(choices.Offset(vectorBytes*size), mask)
	for free := 0; free <= allColumns; free += vectorBytes {
		if bits.OnesCount(uint(free)) != rowsLeft {
			continue
		}
		var top VecVirtual
		for column, weight := range weights {
			others := free &^ (1 << choiceOf(column))
			if others == free {
				continue
			}
			sum := weight
			if others != 0 {
				sum = YMM()
				VPADDW(best.Offset(others), weight, sum)
			}
			if top == nil {
				top = sum
			} else {
				VPMAXSW(sum, top, top)
			}
		}
		bare := YMM()
		VPANDN(top, mask, bare)
		VMOVDQA(top, chosen.Offset(free))
		VMOVDQA(bare, best.Offset(free))
	}
}

// walkBack follows the choices from the full set of columns. Each load waits for
// the one before, so several lanes go side by side.
func walkBack(solutions, chosen Mem) {
	const abreast, everyByte = 4, 0x0101010101010101
	Comment("Read off each lane's matching and sum")
	left := GP32()
	MOVL(U32(lanes/abreast), left)

	Label("lanes")
	var free, taken [abreast]GPVirtual
	for lane := range abreast {
		free[lane], taken[lane] = GP64(), GP64()
		MOVQ(U32(allColumns), free[lane])
		XORQ(taken[lane], taken[lane])
	}
	for range size {
		for lane := range abreast {
			MOVB(chosen.Offset(2*lane).Idx(free[lane], 1), taken[lane].As8())
			BTRW(taken[lane].As16(), free[lane].As16()) // reads only the choice's four bits
			RORQ(U8(8), taken[lane])
		}
	}
	for lane := range abreast {
		solution, word := solutions.Offset(solutionBytes*lane), GP64()
		MOVQ(U64(choiceMask*everyByte), word)
		ANDQ(word, taken[lane])
		MOVQ(U64(uint64(choiceOf(0))*everyByte), word)
		SUBQ(taken[lane], word)
		MOVQ(word, solution)
		MOVWQZX(chosen.Offset(allColumns+2*lane), word)
		SHRQ(U8(choiceBits), word)
		MOVQ(word, solution.Offset(size))
	}
	ADDQ(U8(2*abreast), chosen.Base)
	ADDQ(U8(solutionBytes*abreast), solutions.Base)
	DECL(left)
	JNZ(LabelRef("lanes"))
}
