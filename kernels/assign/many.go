package assign

//go:generate go run -C _gen . -out ../solve_amd64.s

// Lanes is the number of tables that one vector holds. [SolveMany] is quickest
// on a multiple of it.
const Lanes = 16

// A Solution is the best matching of a table and its sum.
type Solution struct {
	Matching [8]uint8
	Sum      int
}

// SolveMany sets solutions[i] to what [Solve] returns for tables[i]. It panics
// if there are fewer solutions than tables.
func SolveMany(solutions []Solution, tables [][64]uint8) {
	solveMany(solutions[:len(tables):len(solutions)], tables)
}
