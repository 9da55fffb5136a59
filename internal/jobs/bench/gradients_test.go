package bench_test

import (
	"flag"
	"io"
	"testing"

	"github.com/frugal/frugal/agents/member"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/games/assignment"
	"github.com/frugal/frugal/model"
	"github.com/frugal/frugal/selfplay"
)

var long = flag.Bool("long", false, "compare integer gradients with floats, which takes about 15 minutes of one core")

// A recipe trains a member, and returns a held-out score.
type recipe func(t *testing.T, e selfplay.Setup, taught *member.Member) float64

func shortTeaching(t *testing.T, e selfplay.Setup, taught *member.Member) float64 {
	t.Helper()
	plan := selfplay.DefaultTeaching()
	plan.Form.Steps, plan.Form.Rounds, plan.Comprehension.Steps, plan.Comprehension.Rounds = 600, 1, 900, 1
	plan.ValidationBoards = 1000
	_, stages, err := e.Teach(t.Context(), taught.Weights().Shape, plan, selfplay.Gates{})
	check(t, err)
	return stages[1].Skills.ToldTopFour
}

func shortSelfPlay(t *testing.T, e selfplay.Setup, taught *member.Member) float64 {
	t.Helper()
	plan := selfplay.DefaultPlan()
	plan.Boards, plan.LadderBoards, plan.ValidationBoards, plan.Temperatures = 250, 2, 1000, []float64{1}
	lineages, err := e.SelfPlay(t.Context(), taught.Member, plan, selfplay.Gates{})
	check(t, err)
	return lineages[0].Generations[plan.Generations].Validation.Summary.Mean
}

func TestIntegerGradientsLearnAsFloatsDo(t *testing.T) {
	if !*long {
		t.Skip("needs -long")
	}
	taught, err := member.Builtin("taught")
	check(t, err)
	distribution, err := boards.Named("main")
	check(t, err)
	for name, train := range map[string]recipe{"teaching": shortTeaching, "self-play": shortSelfPlay} {
		t.Run(name, func(t *testing.T) {
			const seeds, mostLost = 3, 0.003
			var lost float64
			for seed := range uint64(seeds) {
				score := func(g model.Gradients) float64 {
					return train(t, selfplay.Setup{
						Dir: t.TempDir(), Game: assignment.Game, Boards: distribution, Rules: conductor.DefaultRules(), Seed: seed + 1, Gradients: g, Log: io.Discard,
					}, taught)
				}
				integers, floats := score(model.IntegerGradients), score(model.FloatGradients)
				t.Logf("seed %d: %.4f in integers, %.4f in floats", seed+1, integers, floats)
				lost += (floats - integers) / seeds
			}
			if lost > mostLost {
				t.Errorf("integers lose %.4f on average", lost)
			}
		})
	}
}
