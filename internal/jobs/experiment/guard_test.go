package experiment

import (
	"context"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/frugal/frugal/agents"
	"github.com/frugal/frugal/agents/member/core"
	"github.com/frugal/frugal/agents/players"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/assignment"
)

func TestALeakedBoardIsRefused(t *testing.T) {
	sealed := must(drawn(boards.Test, 1, 30).At(7))
	rescaled, swapped := sealed, sealed
	rescaled.Scale = [2]float64{2, 3}
	slices.Reverse(swapped.Seen[:])
	slices.Reverse(swapped.Scale[:])
	for name, board := range map[string]boards.Board{"as it is": sealed, "under another scale": rescaled, "with the seats swapped": swapped} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t, 30)
			met := []game.Boards{drawn(boards.Training, 1, 100), boards.Listed("notes", []boards.Board{board})}
			f.register(f.member(1, core.Card{Gates: passedGates, Boards: met})).wantRefusal("board 7 of main has leaked: tiny.member or an ancestor met it as board 0 of notes")
		})
	}
	t.Run("from late in training, by way of a file", func(t *testing.T) {
		f, training := newFixture(t, 30), drawn(boards.Training, 5, 5000)
		var file []byte
		for i := range 29 {
			file = must(drawn(boards.Test, 2, 29).At(i)).AppendLine(file)
		}
		check(os.WriteFile(f.path("boards.jsonl"), must(training.At(4999)).AppendLine(file), 0o600))
		check(os.Remove(f.path("main.toml")))
		must(WriteSeal(f.path("main.toml"), assignment.Game, must(boards.Load(f.path("boards.jsonl"))), "a test"))
		met := []game.Boards{drawn(boards.Training, 5, 100), training}
		f.register(f.member(1, core.Card{Gates: passedGates, Boards: met})).wantRefusal("met it as board 4999 of main training")
	})
}

func TestGuardsFireBeforeTheOpening(t *testing.T) {
	const exact = "scripted:exact"
	for want, spoil := range map[string]func(*fixture){
		"registration.toml:4: fingerprint: the registration has changed": func(f *fixture) {
			f.register(exact).edit("registration.toml", "margin = 0.005", "margin = 0.006")
		},
		"the registration has changed since":             func(f *fixture) { f.register(exact).edit("registration.toml", "budget = 32", "budget = 33") },
		"the boards have changed since they were sealed": func(f *fixture) { f.register(exact).edit("main.toml", "boards = 30", "boards = 31") },
		"the set main has changed": func(f *fixture) {
			check(os.Remove(f.register(exact).path("main.toml")))
			must(WriteSeal(f.path("main.toml"), assignment.Game, drawn(boards.Test, 2, 30), "a luckier set"))
		},
		"the member tiny.member has changed": func(f *fixture) {
			f.register(f.member(1, core.Card{Gates: passedGates})).member(2, core.Card{Gates: passedGates})
		},
		"has not passed the gates of stage 1": func(f *fixture) { f.register(f.member(1, core.Card{Gates: passedGates[:1]})) },
		`has not passed the gate "later"`: func(f *fixture) {
			f.register(f.member(1, core.Card{Gates: slices.Concat(passedGates, []core.Gate{{Name: "later", Measured: 0.5, Required: 0.6}})}))
		},
		"T-dialogue: it breaks the bandwidth rule": func(f *fixture) {
			f.plan = must(ReadPlan("", assignment.Game, must(assignment.Game.Change(conductor.DefaultRules(), map[string]any{"budget": 256}))))
			f.register(exact)
		},
	} {
		t.Run(want, func(t *testing.T) {
			f := newFixture(t, 30)
			spoil(f)
			f.wantRefusal(want)
		})
	}
}

// transposing has its matchings scored with reviewers and papers exchanged, as a careless scorer would.
type transposing struct{ agents.Agent }

func (a transposing) Act(ctx context.Context, seen conductor.Observation, random *rand.Rand) (conductor.Reply, error) {
	reply := must(a.Agent.Act(ctx, seen, random))
	record := must(conductor.ParseRecord(reply.Text))
	for reviewer, paper := range record.Candidate {
		record.Candidate[paper] = uint8(reviewer)
	}
	reply.Text = record.String()
	return reply, nil
}

func TestTheCanaryCatchesABrokenScorer(t *testing.T) {
	exact := must(players.Open(assignment.Game, canaryPlayer))
	broken := transposing{exact.(agents.Agent)}
	wantError(t, checkKnownResult(must(playCanary(t.Context(), assignment.Game, evaluation.Team{broken, broken}, evaluation.Options{}))), "S-local scores 0.6")

	found := must(playCanary(t.Context(), assignment.Game, evaluation.Team{exact, exact}, evaluation.Options{}))
	if err := checkKnownResult(found); err != nil {
		t.Fatal(err)
	}
	found.Verdicts[3].Findings[0].Estimates[0].Low += 1e-5
	wantError(t, checkKnownResult(found), "claim 4 is not supported with an interval from")
}

func TestACanaryThatIsOffStopsTheRun(t *testing.T) {
	known := canaryScores[corrupt]
	defer func() { canaryScores[corrupt] = known }()
	canaryScores[corrupt] += 0.001
	newFixture(t, 30).register("scripted:exact").wantRefusal("the canary is off")
}

func TestBandwidthRule(t *testing.T) {
	// Both views take 409.6 bytes; allowances and the free proposal take 28.
	var five []any
	for _, cells := range []int{25, 25, 26, 26, 26} {
		seen := boards.CellSet(1)<<cells - 1
		five = append(five, boards.Board{Seen: [2]boards.CellSet{seen, seen}})
	}
	for budget, holds := range map[int]bool{32: true, 190: true, 191: false, conductor.Unlimited: false} {
		r := conductor.DefaultRules()
		r.Budget = budget
		if err := must(ReadPlan("", assignment.Game, r)).checkRules(assignment.Game, five); (err == nil) != holds {
			t.Errorf("budget %d: %v", budget, err)
		}
	}
}
