package assign_test

import (
	"fmt"

	"github.com/frugal/frugal/kernels/assign"
)

func Example() {
	// Row 0 is best on column 1, but row 1 needs it more.
	table := [64]uint8{
		0: 70, 1: 90,
		8: 10, 9: 80,
	}
	fmt.Println(assign.Solve(&table))
	fmt.Println("cost of row 0 on column 1:", assign.Regrets(&table, 0, 0)[1])
	// Output:
	// [0 1 2 3 4 5 6 7] 150
	// cost of row 0 on column 1: 50
}
