package assign

import "github.com/frugal/frugal/kernels"

// Every path on amd64 but the portable one has AVX2.
var vectorised = kernels.Path() != "portable"

func solveMany(solutions []Solution, tables [][cells]uint8) {
	if !vectorised {
		solveEach(solutions, tables)
		return
	}
	for ; len(tables) >= Lanes; solutions, tables = solutions[Lanes:], tables[Lanes:] {
		solveLanesAVX2((*[Lanes]Solution)(solutions), (*[Lanes][cells]uint8)(tables))
	}
	if len(tables) > 0 {
		var padded [Lanes][cells]uint8
		var solved [Lanes]Solution
		copy(padded[:], tables)
		solveLanesAVX2(&solved, &padded)
		copy(solutions, solved[:])
	}
}

// solveLanesAVX2 equals solveEach(solutions[:], tables[:]).
//
//go:noescape
func solveLanesAVX2(solutions *[Lanes]Solution, tables *[Lanes][cells]uint8)
