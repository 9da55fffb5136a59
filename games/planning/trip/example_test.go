package trip_test

import (
	"fmt"
	"strings"

	"github.com/frugal/frugal/games/planning/internal/village"
	"github.com/frugal/frugal/games/planning/trip"
)

func ExampleBoard_Scorecard() {
	board := village.Board()
	card := board.Scorecard(trip.Itinerary{0, 1, 2})
	fmt.Println(strings.Join(card.Lines(), "\n"))
	fmt.Println(trip.Weigh(board.Shown(), []trip.Scorecard{card}))
	// Output:
	// +7 for s0 rating:4.5 parking:yes kids:yes
	// -2 for 0.7 miles
	// -4 for s1 rating:3 kids:no
	// -4 for 1.4 miles
	// -3 for s2 rating:2 takeout:yes cuisine:thai
	// -6 for budget
	// +0 for wish
	// +8 for type
	// -4 in total
	// [kids:+yes-no=4 rating:+4+4.5+5-1-1.5-2-2.5=3 has_parking:+yes-no budget:40=6 wish:s3 type:park!=8 distance=3]
}
