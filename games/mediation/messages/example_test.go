package messages_test

import (
	"fmt"

	"github.com/frugal/frugal/games/mediation/flights"
	"github.com/frugal/frugal/games/mediation/messages"
)

func ExampleRead() {
	action, asWritten, err := messages.Read("[Propose] User 1: f17, User 0: flight 3.", flights.Assistant)
	fmt.Println(action.Spell(flights.Assistant), asWritten, err)
	// Output: all: [propose] user 0: id 3, user 1: id 17 false <nil>
}
