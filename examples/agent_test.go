package examples_test

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/internal/actors"
)

// hasty proposes the best matching of the cells that it sees, and accepts anything.
type hasty struct{}

func (hasty) Name() string { return "hasty (solver)" }

func (hasty) Act(_ context.Context, seen conductor.Observation, _ *rand.Rand) (conductor.Reply, error) {
	var table boards.Table
	for cell := range seen.View.Seen.All() {
		table[cell] = uint8(seen.View.Shown[cell] / 10)
	}
	candidate, _ := table.Best()
	record := conductor.Record{Candidate: candidate, Move: conductor.Propose}
	if seen.Pending != nil {
		record.Move = conductor.Accept
	}
	return conductor.Reply{Text: record.String()}, nil
}

// An agent of your own plays an arm.
func Example() {
	distribution, _ := boards.Named("main")
	set := boards.Drawn(distribution, boards.Test, 7, 100)
	arms, _ := evaluation.Arms(conductor.DefaultRules(), "T-dialogue")
	team, matches := evaluation.Team{hasty{}, hasty{}}, evaluation.Matches(set, arms[0].Rules, 7)

	var total float64
	add := func(_ int, episode conductor.Episode, failure error) error {
		total += episode.Score
		return failure
	}
	if err := evaluation.Play(context.Background(), actors.Job{Count: set.Len()}, team, matches, add); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s scores %.3f\n", arms[0].Name, total/float64(set.Len()))
	// Output: T-dialogue scores 0.835
}
