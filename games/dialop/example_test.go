package dialop_test

import (
	"fmt"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/dialop"
	"github.com/frugal/frugal/games/freetext"
)

// After an illegal reply the same seat goes again.
func ExampleState() {
	state := dialop.NewState(boards.Board{}, 0, nil)
	proposal := dialop.Action{Move: freetext.Propose, Proposal: &boards.Matching{0, 1, 2, 3, 4, 5, 6, 7}}
	for _, text := range []string{"[message] Any favourites?", proposal.String(), "Fine by me", "[accept]"} {
		state.Apply(game.Reply{Text: text})
	}
	for _, turn := range state.Episode().Turns {
		fmt.Printf("seat %d: %q\n", turn.Seat, turn.Action.Move)
	}
	fmt.Println(state.Episode().Ending)
	// Output:
	// seat 0: "message"
	// seat 1: "propose"
	// seat 0: ""
	// seat 0: "accept"
	// agreed
}
