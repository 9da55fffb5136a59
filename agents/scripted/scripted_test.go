package scripted_test

import (
	"flag"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/frugal/frugal/agents"
	"github.com/frugal/frugal/agents/scripted"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/internal/random"
)

var boardCount = flag.Int("boards", 500, "number of boards that the teams are scored on")

type rules = conductor.Rules

var arms = map[string]func(*rules){
	"S-local":         func(r *rules) { r.Schedule, r.Turns = conductor.Solo, 1 },
	"S-pooled":        func(r *rules) { r.Schedule, r.Turns, r.Pooled = conductor.Solo, 1, true },
	"T-one-shot":      func(r *rules) { r.Schedule = conductor.OneShot },
	"T-proposal-only": func(r *rules) { r.NoStatements, r.NoQuestions = true, true },
	"T-dialogue":      func(*rules) {},
	"T-corrupt":       func(r *rules) { r.Corrupt = true },
}

func named(t rapid.TB, name string) agents.Agent {
	player, err := scripted.Named(name)
	if err != nil {
		t.Fatal(err)
	}
	return player
}

// play runs one episode on the main board with the given index.
func play(t *testing.T, r rules, team [2]agents.Agent, index int) conductor.Episode {
	t.Helper()
	distribution, err := boards.Named("main")
	if err != nil {
		t.Fatal(err)
	}
	board, err := distribution.Draw(boards.Validation, 1, index)
	if err != nil {
		t.Fatal(err)
	}
	game, err := conductor.New(r, board, index%2, uint64(index))
	if err != nil {
		t.Fatal(err)
	}
	stream := random.Stream(1, "play", uint64(index))
	for seat, over := game.Turn(); !over; seat, over = game.Turn() {
		reply, err := team[seat].Act(t.Context(), game.Observe(), stream)
		if err != nil {
			t.Fatal(err)
		}
		game.Apply(reply)
	}
	return game.Episode()
}

// The expected scores come from a separate implementation of the same teams.
func TestTeamsReachTheirKnownScores(t *testing.T) {
	for _, want := range []struct {
		player, arm string
		score       float64
	}{
		{"exact", "S-local", 0.887},
		{"exact", "S-pooled", 1.000},
		{"exact", "T-one-shot", 0.969},
		{"exact", "T-proposal-only", 0.964},
		{"exact", "T-dialogue", 0.981},
		{"exact", "T-corrupt", 0.860},
		{"tell", "T-one-shot", 0.961},
		{"tell", "T-proposal-only", 0.887},
		{"tell", "T-dialogue", 0.970},
		{"random", "T-dialogue", 0.883},
	} {
		r := conductor.DefaultRules()
		arms[want.arm](&r)
		player, sum := named(t, want.player), 0.0
		for index := range *boardCount {
			sum += play(t, r, [2]agents.Agent{player, player}, index).Score
		}
		mean := sum / float64(*boardCount)
		t.Logf("%-9s %-15s %.4f", want.player, want.arm, mean)
		if math.Abs(mean-want.score) > 0.01 {
			t.Errorf("%s scores %.4f in %s, want %.3f", want.player, mean, want.arm, want.score)
		}
	}
}

func TestEveryPairIsLegalUnderAnyRules(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		price := rapid.IntRange(1, 12)
		r := rules{
			Turns:             rapid.IntRange(1, 10).Draw(rt, "turns"),
			Budget:            rapid.OneOf(rapid.IntRange(0, 64), rapid.Just(conductor.Unlimited)).Draw(rt, "budget"),
			QuestionAllowance: rapid.IntRange(0, 50).Draw(rt, "allowance"),
			Prices:            conductor.Prices{Statement: price.Draw(rt, "statement"), Question: price.Draw(rt, "question"), Proposal: price.Draw(rt, "proposal")},
			Schedule:          rapid.SampledFrom([]conductor.Schedule{conductor.Alternate, conductor.Drip, conductor.OneShot, conductor.Solo}).Draw(rt, "schedule"),
		}
		for _, on := range []*bool{&r.Pooled, &r.NoStatements, &r.NoQuestions, &r.WithholdQuestions, &r.Corrupt} {
			*on = rapid.Bool().Draw(rt, "switch")
		}
		index := rapid.IntRange(0, 1000).Draw(rt, "board")
		for _, first := range scripted.Names() {
			for _, second := range scripted.Names() {
				for _, call := range play(t, r, [2]agents.Agent{named(rt, first), named(rt, second)}, index).Calls {
					if !call.Legal() {
						rt.Fatalf("%s with %s: seat %d wrote %q: %s", first, second, call.Seat, call.Text, call.Reason)
					}
				}
			}
		}
	})
}

func TestAskStatesExactlyWhatItIsAskedAndSees(t *testing.T) {
	seen := conductor.Observation{
		View:       boards.View{Seen: 0b111, Shown: [boards.Cells]int{10, 500, 300}},
		Transcript: []conductor.Message{{Questions: []conductor.Question{{Cell: 0}, {Cell: 9}}}},
		Allowed: conductor.Allowed{
			Turn: 1, TurnsLeft: 7, Budget: 32, QuestionAllowance: 10,
			Prices: conductor.DefaultRules().Prices, Statements: true, Questions: true, Proposals: true,
		},
	}
	reply, err := named(t, "ask").Act(t.Context(), seen, nil)
	if want := "15037426 none r0p0=010 r1p5? r2p0?"; err != nil || reply.Text != want {
		t.Errorf("got %q, %v, want %q", reply.Text, err, want)
	}
}

func TestAViewOfZerosIsPlayable(t *testing.T) {
	r := conductor.DefaultRules()
	game, err := conductor.New(r, boards.Board{Seen: [2]boards.CellSet{0b11, 0b110}, Scale: [2]float64{1, 1}}, 0, 0)
	if err != nil {
		t.Fatal(err)
	}
	for _, over := game.Turn(); !over; _, over = game.Turn() {
		reply, err := named(t, "exact").Act(t.Context(), game.Observe(), nil)
		if err != nil {
			t.Fatal(err)
		}
		game.Apply(reply)
	}
	if ending := game.Episode().Ending; ending != conductor.Agreed {
		t.Errorf("the ending is %q", ending)
	}
}

func TestAnUnknownNameListsTheKnownOnes(t *testing.T) {
	if _, err := scripted.Named("best"); err == nil || !strings.Contains(err.Error(), "random, tell, ask, exact") {
		t.Errorf("got %v", err)
	}
}
