package belief_test

import (
	"fmt"

	"github.com/frugal/frugal/agents/scripted/belief"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
)

// A cell that both seats see ties the partner's numbers to the seat's own.
func Example() {
	shared, told := boards.CellAt(0, 0), boards.CellAt(1, 1)
	own := boards.View{Seen: boards.CellSet(0).With(shared)}
	own.Shown[shared] = 198
	past := belief.Recall([]conductor.Message{{Statements: []conductor.Statement{{Cell: shared, Shown: 495}, {Cell: told, Shown: 100}}}})

	table := belief.Estimate(own, &past)
	fmt.Println(table[shared], table[told])
	// Output: 99 20
}
