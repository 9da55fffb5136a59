package selfplay_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/frugal/frugal/agents/member"
	"github.com/frugal/frugal/agents/scripted"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/games/assignment"
	"github.com/frugal/frugal/selfplay"
)

// The taught member plays itself for one very small generation.
func Example() {
	dir, err := os.MkdirTemp("", "selfplay")
	if err != nil {
		log.Fatal(err)
	}
	taught, err := member.Builtin("taught")
	if err != nil {
		log.Fatal(err)
	}
	setup := selfplay.Setup{Dir: dir, Game: assignment.Game, Boards: "main", Rules: conductor.DefaultRules(), Seed: 1, Log: io.Discard}
	plan := selfplay.DefaultPlan()
	plan.Generations, plan.Boards, plan.ValidationBoards, plan.LadderBoards = 1, 8, 4, 1

	lineages, err := setup.SelfPlay(context.Background(), taught.Member, plan, selfplay.Gates{})
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	best := selfplay.Best(lineages)
	fmt.Println(best.Generations[1].Rollouts.Conversations, "rollouts gave", best.Generations[1].Member)
	// Output: 32 rollouts gave members/seed-1-generation-1.member
}

func ExampleExaminer_Measure() {
	player, err := scripted.Named("exact")
	if err != nil {
		log.Fatal(err)
	}
	distribution, err := boards.Named("main")
	if err != nil {
		log.Fatal(err)
	}
	examiner := selfplay.Examiner{Game: assignment.Game, Rules: conductor.DefaultRules()}
	skills, err := examiner.Measure(context.Background(), player, boards.Drawn(distribution, boards.Validation, 1, 50))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("legal %.2f, own view %.2f\n", skills.Legal, skills.OwnView)
	// Output: legal 1.00, own view 1.00
}
