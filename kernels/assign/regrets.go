package assign

import "math/bits"

// Regrets returns what each cell costs once some rows and columns are gone: the
// best sum of what remains, less the best sum that includes the cell. A cell in
// a used row or column gets -1.
//
// Bit i of usedRows or usedColumns stands for row or column i. Regrets panics
// unless the two have equally many bits set.
func Regrets(table *[64]uint8, usedRows, usedColumns uint8) [64]int16 {
	if bits.OnesCount8(usedRows) != bits.OnesCount8(usedColumns) {
		panic("assign: used rows and used columns differ in number")
	}
	rows := make([]int, 0, size)
	for rest := ^usedRows; rest != 0; rest &= rest - 1 {
		rows = append(rows, bits.TrailingZeros8(rest))
	}
	open := ^usedColumns

	// head[set] and tail[set] are the most that the first and the last of the
	// remaining rows can make of a set of open columns.
	var head, tail [columnSets]int32
	for set := nextSubset(0, open); set != 0; set = nextSubset(set, open) {
		count := bits.OnesCount8(set)
		headRow, tailRow := rowOf(table, rows[count-1]), rowOf(table, rows[len(rows)-count])
		var headTop, tailTop int32
		for rest := set; rest != 0; rest &= rest - 1 {
			column, others := bits.TrailingZeros8(rest)%size, set^(rest&-rest)
			headTop = max(headTop, head[others]+int32(headRow[column]))
			tailTop = max(tailTop, tail[others]+int32(tailRow[column]))
		}
		head[set], tail[set] = headTop, tailTop
	}

	// around[row][column] is the most that the other rows can add to a cell.
	var around [size][size]int32
	for set := nextSubset(0, open); set != 0; set = nextSubset(set, open) {
		row, later := &around[rows[bits.OnesCount8(set)-1]], tail[open^set]
		for rest := set; rest != 0; rest &= rest - 1 {
			column := bits.TrailingZeros8(rest) % size
			row[column] = max(row[column], head[set^(rest&-rest)]+later)
		}
	}

	var regrets [cells]int16
	for cell, value := range table {
		row, column := cell/size, cell%size
		regrets[cell] = -1
		if (usedRows>>row|usedColumns>>column)&1 == 0 {
			regrets[cell] = int16(head[open] - around[row][column] - int32(value))
		}
	}
	return regrets
}

// nextSubset counts upwards through the subsets of whole, and wraps to zero.
func nextSubset(set, whole uint8) uint8 { return (set - whole) & whole }

func rowOf(table *[cells]uint8, row int) *[size]uint8 { return (*[size]uint8)(table[size*row:]) }
