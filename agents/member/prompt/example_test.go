package prompt_test

import (
	"fmt"

	"github.com/frugal/frugal/agents/member/prompt"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
)

// A member writes a record a token at a time: a cell for each reviewer, and then a move.
func ExampleDraft() {
	state, _ := conductor.New(conductor.DefaultRules(), boards.Board{}, 0, 0)
	draft := prompt.Plain.NewDraft(state.Observe())
	for reviewer := range boards.Size {
		draft.Write(prompt.CellToken(boards.CellAt(reviewer, 7-reviewer)))
	}
	draft.Write(prompt.MoveToken(conductor.Propose))
	fmt.Println(draft.Record())
	// Output: 76543210 propose
}
