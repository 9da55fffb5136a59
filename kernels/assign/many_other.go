//go:build !amd64

package assign

func solveMany(solutions []Solution, tables [][cells]uint8) { solveEach(solutions, tables) }
