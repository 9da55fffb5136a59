package member_test

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/internal/member"
)

// The built-in member opens a conversation.
func Example() {
	frozen, err := member.Builtin("frozen")
	if err != nil {
		log.Fatal(err)
	}
	main, _ := boards.Named("main")
	board, _ := main.Draw(boards.Test, 1, 0)
	game, _ := conductor.New(conductor.DefaultRules(), board, 0, 1)

	reply, err := frozen.Act(context.Background(), game.Observe(), rand.New(rand.NewPCG(1, 2)))
	if err != nil {
		log.Fatal(err)
	}
	game.Apply(reply)
	fmt.Println("legal:", game.Episode().Calls[0].Legal())
	// Output: legal: true
}
