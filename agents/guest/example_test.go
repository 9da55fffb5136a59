package guest_test

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"

	"github.com/frugal/frugal/agents/guest"
	"github.com/frugal/frugal/agents/transport"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/games/assignment"
)

// chatty stands for what [transport.Open] returns.
type chatty struct{ transport.Transport }

func (chatty) Identity() string { return "chatty" }

func (chatty) Call(context.Context, transport.Request) (transport.Response, error) {
	return transport.Response{Text: "<think>The diagonal will do.</think>**01234567 PROPOSE**"}, nil
}

// The game gets a guest's reply without its reasoning, and in its own spelling.
func Example() {
	prompt, err := guest.ReadPrompt(assignment.Game, "")
	if err != nil {
		log.Fatal(err)
	}
	player, _ := guest.New("chatty", chatty{}, prompt)
	state, _ := conductor.New(conductor.DefaultRules(), boards.Board{}, 0, 0)
	reply, err := player.Act(context.Background(), state.Observe(), rand.New(rand.NewPCG(1, 2)))
	fmt.Println(reply.Text, err)
	// Output: 01234567 propose <nil>
}
