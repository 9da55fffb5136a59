package rooms_test

import (
	"fmt"

	"github.com/frugal/frugal/games/mediation/flights"
	"github.com/frugal/frugal/games/mediation/rooms"
)

// Each room hears only its own part of the assistant's record.
func ExampleRecord_Messages() {
	record, _ := rooms.ParseRecord("f3 f17 propose 1:e2?")
	for _, message := range record.Messages(flights.Assistant) {
		fmt.Println(message.Room, message)
	}
	// Output:
	// 0 propose f3
	// 1 propose f17 1:e2?
}
