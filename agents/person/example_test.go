package person_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"strings"

	"github.com/frugal/frugal/agents/person"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/games/assignment"
)

// A person is asked again until a line is legal.
func Example() {
	player, err := person.New(assignment.Game, strings.NewReader("hello\n01234567 propose\n"), io.Discard)
	if err != nil {
		log.Fatal(err)
	}
	state, _ := conductor.New(conductor.DefaultRules(), boards.Board{}, 0, 0)
	reply, err := player.Act(context.Background(), state.Observe(), nil)
	fmt.Println(reply.Text, err)
	// Output: 01234567 propose <nil>
}
