package assignment_test

import (
	"context"
	"fmt"
	"log"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/assignment"
)

// Two scripted players talk on a few boards, and nothing is stored.
func Example() {
	g := assignment.Game
	set, err := g.Boards.Draw("main", game.Test, 1, 20)
	if err != nil {
		log.Fatal(err)
	}
	var tally evaluation.Tally
	matches := evaluation.OnBoards(g, evaluation.Team{g.Scripts["exact"], g.Scripts["exact"]}, set, g.Rules, 1)
	err = matches.Play(context.Background(), evaluation.Options{}, func(_ int, entry evaluation.Entry) error {
		tally.Add(entry)
		return nil
	})
	fmt.Printf("%d episodes score %.2f, %v\n", tally.Summary().Episodes, tally.Summary().Mean, err)
	// Output: 20 episodes score 0.98, <nil>
}
