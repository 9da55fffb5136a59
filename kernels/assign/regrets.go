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
	// What remains is moved to the first rows and columns of a table of its own.
	var left [cells]int32
	var rows, columns [size]int
	count := 0
	for r, c := ^usedRows, ^usedColumns; r != 0; r, c, count = r&(r-1), c&(c-1), count+1 {
		rows[count], columns[count] = bits.TrailingZeros8(r), bits.TrailingZeros8(c)
	}
	var upended [cells]int32 // with the last row first
	for i, row := range rows[:count] {
		for j, column := range columns[:count] {
			value := int32(table[size*row+column])
			left[size*i+j], upended[size*(count-1-i)+j] = value, value
		}
	}

	// head[set] and tail[set] are the most that the first and the last of the
	// remaining rows can make of a set of columns.
	var head, tail [columnSets]int32
	programme, all := growingSteps[:count<<count/2], uint8(1<<count-1)
	for _, s := range programme {
		head[s.free] = max(head[s.free], head[s.others]+left[s.cell%cells])
		tail[s.free] = max(tail[s.free], tail[s.others]+upended[s.cell%cells])
	}
	// around[cell] is the most that the other rows can add to it.
	var around [cells]int32
	for _, s := range programme {
		around[s.cell%cells] = max(around[s.cell%cells], head[s.others]+tail[all^s.free])
	}

	var regrets [cells]int16
	for cell := range regrets {
		regrets[cell] = -1
	}
	for i, row := range rows[:count] {
		for j, column := range columns[:count] {
			regrets[size*row+column] = int16(head[all] - around[size*i+j] - left[size*i+j])
		}
	}
	return regrets
}

// growingSteps gives the first rows each set of columns, with each set finished before it is
// read. The sets of the first n columns come first, so one list serves every size of table.
var growingSteps = func() (list []step) {
	for last := range size {
		for cell := range cells {
			column := uint8(1) << (cell % size)
			for set := 1 << last; set < 2<<last; set++ {
				if free := uint8(set); free&column != 0 && bits.OnesCount8(free) == cell/size+1 {
					list = append(list, step{free, uint8(cell), free ^ column})
				}
			}
		}
	}
	return list
}()
