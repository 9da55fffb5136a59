package chat_test

import (
	"fmt"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/planning/chat"
	"github.com/frugal/frugal/games/planning/internal/village"
)

func Example() {
	state, _ := chat.New(village.Board())
	for _, text := range []string{
		"[message] Somewhere for children, please.",
		"[tool] Search(fields=[name], text_query=good for kids)",
		"[propose] [Corner Cafe, Elm Park, Toy Museum]",
		"[message] How is this?",
		"[accept]",
	} {
		state.Apply(game.Reply{Text: text})
	}
	e := state.Episode()
	fmt.Println(e.Ending, e.Decision, e.Score)
	// Output: agreed s1 s0 s3 1
}
