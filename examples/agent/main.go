// Agent seats a Go player of its own in one arm, and keeps the evaluation in runs/hasty.
package main

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/evaluation"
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

func main() {
	distribution, err := boards.Named("main")
	if err != nil {
		log.Fatal(err)
	}
	recipe := evaluation.Recipe{
		Boards: boards.Drawn(distribution, boards.Test, 7, 100),
		Arms:   []evaluation.Arm{{Name: "T-dialogue", Rules: conductor.DefaultRules()}},
		Seed:   7,
	}
	stored, err := evaluation.Run(context.Background(), "runs/hasty", recipe, evaluation.Team{hasty{}, hasty{}}, evaluation.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("T-dialogue scores %.3f\n", stored.Arms["T-dialogue"].Score.Mean)
}
