package evaluation_test

import (
	"context"
	"fmt"
	"log"

	"github.com/frugal/frugal/agents/scripted"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/internal/actors"
)

// Two arms play the same boards, and are compared board by board.
func Example() {
	check := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	distribution, err := boards.Named("main")
	check(err)
	set := boards.Drawn(distribution, boards.Test, 7, 100)
	player, err := scripted.Named("exact")
	check(err)
	arms, err := evaluation.Arms(conductor.DefaultRules(), "T-dialogue", "S-local")
	check(err)

	var scores [2][]float64
	for i, arm := range arms {
		check(evaluation.Play(context.Background(), actors.Job{Count: set.Len()},
			evaluation.Team{player, player}, evaluation.Matches(set, arm.Rules, 7),
			func(_ int, episode conductor.Episode, failure error) error {
				scores[i] = append(scores[i], episode.Score)
				return failure
			}))
	}
	lead, err := evaluation.Paired(scores[0], scores[1])
	check(err)
	fmt.Printf("talking is worth %.1f, and surely more than 0.05: %v\n", lead.Mean, lead.Low > 0.05)
	// Output: talking is worth 0.1, and surely more than 0.05: true
}
