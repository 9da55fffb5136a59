package assign

import "math/bits"

const (
	size       = 8
	cells      = size * size
	columnSets = 1 << size
	allColumns = columnSets - 1

	// A weight carries its column in its lowest bits, complemented, so that one
	// maximum finds the best sum, breaks ties towards the first column and
	// remembers the choice. Eight values of 255 need 11 bits, which leaves room
	// in an int16.
	choiceBits = 3
	choiceMask = 1<<choiceBits - 1
)

// Solve returns the best matching, as the column of each row, and its sum.
func Solve(table *[64]uint8) (matching [8]uint8, sum int) {
	// One table in a vector of its own is still quicker than the portable code.
	var solution [1]Solution
	SolveMany(solution[:], [][cells]uint8{*table})
	return solution[0].Matching, solution[0].Sum
}

func solveEach(solutions []Solution, tables [][cells]uint8) {
	for i := range tables {
		solutions[i].Matching, solutions[i].Sum = solvePortable(&tables[i])
	}
}

func solvePortable(table *[cells]uint8) (matching [size]uint8, sum int) {
	var weights [cells]int32
	for cell, value := range table {
		weights[cell] = int32(value)<<choiceBits | int32(^cell&choiceMask)
	}

	// best[free] is the most that the last rows can make of the columns in free,
	// with the choice of the first of those rows.
	var best [columnSets]int32
	for _, s := range &steps {
		best[s.free] = max(best[s.free], weights[s.cell%cells]+best[s.others]&^choiceMask)
	}

	free := uint8(allColumns)
	for row := range matching {
		matching[row] = uint8(^best[free] & choiceMask)
		free ^= 1 << matching[row]
	}
	return matching, int(best[allColumns] >> choiceBits)
}

// A step takes a cell whose column is free, and leaves the others to later rows.
type step struct{ free, cell, others uint8 }

// steps lists the whole programme from the last cell to the first, so that each
// set is finished before it is read. Finding a set's columns afresh would take
// longer than the arithmetic.
var steps = func() (all [columnSets * size / 2]step) {
	list := all[:0]
	for cell := cells - 1; cell >= 0; cell-- {
		rowsLeft, column := size-cell/size, uint8(1)<<(cell%size)
		for set := range columnSets {
			if free := uint8(set); free&column != 0 && bits.OnesCount8(free) == rowsLeft {
				list = append(list, step{free, uint8(cell), free ^ column})
			}
		}
	}
	return all
}()
