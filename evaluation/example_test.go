package evaluation_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/frugal/frugal/agents/member"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/evaluation"
	_ "github.com/frugal/frugal/games/assignment" // for the rungs
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Panic(err)
	}
	return value
}

// The built-in member plays two arms on the same boards, which are then compared board by board.
func Example() {
	dir := must(os.MkdirTemp("", "frugal"))
	defer os.RemoveAll(dir)

	frozen := must(member.Builtin("frozen"))
	recipe := evaluation.Recipe{
		Boards: boards.Drawn(must(boards.Named("main")), boards.Test, 7, 100),
		Arms:   must(evaluation.Arms(conductor.DefaultRules(), "T-dialogue", "S-local")),
	}
	stored := must(evaluation.Run(context.Background(), dir, recipe, evaluation.Team{frozen, frozen}, evaluation.Options{}))

	fmt.Printf("the team scores %.3f\n", stored.Arms["T-dialogue"].Score.Mean)
	fmt.Println("talking is worth", must(evaluation.Paired(must(stored.Scores("T-dialogue")), must(stored.Scores("S-local")))))
	for entry, err := range stored.Entries() {
		fmt.Println("the first record is", must(entry, err).Episode.(conductor.Episode).Calls[0].Record)
		break
	}
	fmt.Println("verified:", stored.Verify(context.Background()) == nil)
	// Output:
	// the team scores 0.959
	// talking is worth +0.071 (+0.057 to +0.084)
	// the first record is 36170425 propose r5p4=586 r3p7=592 r1p6=592 r4p5=544
	// verified: true
}
