package booking_test

import (
	"fmt"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/planning/booking"
	"github.com/frugal/frugal/games/planning/internal/village"
)

func Example() {
	state, _ := booking.New(booking.DefaultRules(), village.Board(), 0)
	for _, text := range []string{
		"s0 s1 s2 none wish?", "none wish:s3 kids:+yes-no",
		"s3 s0 s2 propose", "reject type:park!=8",
		"s0 s3 s4 propose", "accept p0",
	} {
		state.Apply(game.Reply{Text: text})
	}
	e := state.Episode()
	fmt.Printf("%s on %v: %d points, %.3f, for %d bytes\n", e.Ending, e.Decision, e.Points, e.Score, e.Outcome().Cost().Bytes)
	// Output: agreed on s3 s0 s2: 20 points, 0.981, for 37 bytes
}
