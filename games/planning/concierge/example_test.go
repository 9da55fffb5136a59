package concierge_test

import (
	"fmt"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/planning/booking"
	"github.com/frugal/frugal/games/planning/concierge"
	"github.com/frugal/frugal/games/planning/internal/village"
)

func ExamplePolicy() {
	state, _ := booking.New(booking.DefaultRules(), village.Board(), 0)
	for _, over := state.Turn(); !over; _, over = state.Turn() {
		seen := state.Observe()
		record := concierge.Policies["tell"].Record(&seen)
		fmt.Println(record)
		state.Apply(game.Reply{Text: record.String()})
	}
	// Output:
	// s1 s0 s3 none
	// none kids:+yes-no rating:+4+4.5+5-1-1.5-2-2.5 type:park! budget:40 wish:s3
	// s1 s0 s3 propose
	// accept p0
}
