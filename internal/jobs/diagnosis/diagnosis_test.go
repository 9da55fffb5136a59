package diagnosis

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/assignment"
	"github.com/frugal/frugal/games/dialop"
	"github.com/frugal/frugal/games/mediation"
	"github.com/frugal/frugal/games/planning"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func played(t *testing.T, g *game.Any, arm string, boards int, team ...game.Player) Subject {
	t.Helper()
	if len(team) == 1 {
		team = slices.Repeat(team, g.Seats)
	}
	recipe := evaluation.Recipe{Game: g, Boards: must(g.Boards.Draw(g.Boards.Names()[0], game.Test, 1, boards)), Arms: must(evaluation.ArmsOf(g, g.Rules, arm))}
	return Subject{must(evaluation.Run(t.Context(), t.TempDir(), recipe, team, evaluation.Options{})), arm, team}
}

func diagnosed(t *testing.T, s Subject) Diagnosis {
	t.Helper()
	return must(s.Diagnose(t.Context(), 0, evaluation.Options{}))
}

func near(a, b float64) bool { return math.Abs(a-b) < 1e-12 }

func TestThePartsSumToTheLossAndTheExactTeamListens(t *testing.T) {
	for _, g := range []*game.Any{assignment.Game, planning.Game, mediation.Game, dialop.Game, planning.FreeText, mediation.FreeText} {
		t.Run(g.Name, func(t *testing.T) {
			s := played(t, g, g.TreatmentName(), 10, g.Scripts["exact"])
			d := diagnosed(t, s)
			if d.Influence <= 0 || d.Messages < 5 || !near(d.Score, s.Stored.Arms[s.Arm].Mean) {
				t.Errorf("got %+v", d)
			}
			if (d.Lost == nil) != (g.Of != "") {
				t.Fatalf("the loss is %v", d.Lost)
			}
			if d.Lost != nil && !near(d.Lost.NeverTold+d.Lost.ToldButIgnored+d.Lost.KnownButNotProposed, 1-d.Score) {
				t.Errorf("%+v does not sum to 1 less %v", *d.Lost, d.Score)
			}
		})
	}
}

func TestWhatIsHeldAgreesWithTheBounds(t *testing.T) {
	const boards = 6
	for _, g := range []*game.Any{assignment.Game, planning.Game, mediation.Game} {
		for _, arm := range []string{"S-local", "S-pooled"} {
			s, want := played(t, g, arm, boards, g.Scripts["random"]), 0.0
			for board := range boards {
				bounds := g.Solver.Bounds(must(s.Stored.Log().Match(board)), false)
				want += map[string]float64{"S-local": bounds.ExactAlone, "S-pooled": bounds.ExactPooled}[arm] / boards
			}
			if d := diagnosed(t, s); !near(*d.Exact, want) || d.Lost.KnownButNotProposed != 0 || d.Messages != 0 {
				t.Errorf("%s, %s: got %+v with %v on what was held, want %v", g.Name, arm, d, *d.Exact, want)
			}
		}
	}
}

// deafened plays as its agent would if no partner ever stated or asked anything.
type deafened struct {
	game.Agent[conductor.Observation]
}

func (d deafened) Act(ctx context.Context, seen conductor.Observation, random *rand.Rand) (game.Reply, error) {
	for i := range seen.Transcript {
		if message := &seen.Transcript[i]; !message.Own {
			message.Statements, message.Questions = nil, nil
		}
	}
	return d.Agent.Act(ctx, seen, random)
}

func TestADeafPlayerHasNoInfluence(t *testing.T) {
	g := assignment.Game
	deaf := func(name string) game.Player { return deafened{g.Scripts[name].(game.Agent[conductor.Observation])} }
	// This one ignores its budget too, so that a refund for the muted message would make its later records legal.
	spendthrift := game.Script("spendthrift", func(seen conductor.Observation, random *rand.Rand) string {
		moves := seen.Moves()
		record := conductor.Record{Candidate: [8]uint8{0, 1, 2, 3, 4, 5, 6, 7}, Move: moves[len(moves)-1]}
		for _, cell := range slices.Collect(seen.View.Seen.All())[random.IntN(3):][:3] {
			record.Statements = append(record.Statements, conductor.Statement{Cell: cell, Shown: seen.View.Shown[cell]})
		}
		return record.String()
	})
	for _, player := range []game.Player{deaf("exact"), deaf("exact-ask"), deaf("random"), spendthrift} {
		if d := diagnosed(t, played(t, g, game.Treatment, 30, player)); d.Influence != 0 || d.ScoreChanged != 0 || d.Worth.Mean != 0 || d.Messages < 20 {
			t.Errorf("%s: got %+v", player.Name(), d.Listening)
		}
	}
	if d := diagnosed(t, played(t, g, game.Treatment, 30, deaf("exact"), g.Scripts["exact"])); d.BySeat[0] != 0 || d.BySeat[1] == 0 {
		t.Errorf("with only seat 0 deaf, influence by seat is %v", d.BySeat)
	}
}

func TestSayingTheSameAgainChangesNothing(t *testing.T) {
	for _, g := range []*game.Any{assignment.Game, mediation.Game} {
		s := played(t, g, game.Treatment, 2, g.Scripts["random"])
		stored := must(s.Stored.Log().First(evaluation.Choice{Board: new(1)}))
		for i, call := range stored.Outcome.Calls {
			again, _, err := s.Follow(t.Context(), stored, Change{Call: i, Text: &call.Text}, evaluation.Options{})
			if err != nil || branchAt(stored, i, "").firstChange(again) != len(stored.Outcome.Calls) || again.Score() != stored.Score() {
				t.Errorf("%s, call %d: got %+v, %v", g.Name, i, again.Outcome, err)
			}
		}
	}
}

func TestATeamThatDoesNotRepeatItselfIsRefused(t *testing.T) {
	var calls atomic.Int32
	fickle := game.Script("fickle", func(dialop.Observation, *rand.Rand) string {
		return "[message] " + strings.Repeat("a", int(calls.Add(1)))
	})
	s := played(t, dialop.Game, dialop.Name, 1, fickle)
	if _, err := s.Diagnose(t.Context(), 0, evaluation.Options{}); err == nil || !strings.Contains(err.Error(), "does not repeat its play") {
		t.Errorf("got %v", err)
	}
}
