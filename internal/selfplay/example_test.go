package selfplay_test

import (
	"context"
	"fmt"
	"log"

	"github.com/frugal/frugal/agents/scripted"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/internal/selfplay"
)

func ExampleExaminer_Measure() {
	player, err := scripted.Named("exact")
	if err != nil {
		log.Fatal(err)
	}
	distribution, err := boards.Named("main")
	if err != nil {
		log.Fatal(err)
	}
	examiner := selfplay.Examiner{Rules: conductor.DefaultRules()}
	skills, err := examiner.Measure(context.Background(), player, boards.Drawn(distribution, boards.Validation, 1, 50))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("legal %.2f, own view %.2f\n", skills.Legal, skills.OwnView)
	// Output: legal 1.00, own view 1.00
}
