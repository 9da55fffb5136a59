package evaluation

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/frugal/frugal/agents"
	"github.com/frugal/frugal/agents/scripted"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/internal/store/logbook"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("got error %v, want one with %q", err, part)
	}
}

// testRecipe plays every built-in arm.
func testRecipe(count int) Recipe {
	return Recipe{
		Boards: boards.Drawn(must(boards.Named("main")), boards.Test, 1, count),
		Arms:   must(Arms(conductor.DefaultRules(), must(game.Named("")).ArmNames()...)),
		Seed:   2,
	}
}

func both(agent agents.Agent) Team { return Team{agent, agent} }

// sampler draws all its speech and moves, so a misplaced stream changes its play.
var sampler = must(scripted.Named("random"))

// troubled is the sampler, with something happening after each of its calls.
type troubled struct {
	agents.Agent
	trouble func(conductor.Observation) error
}

func (a troubled) Act(ctx context.Context, seen conductor.Observation, random *rand.Rand) (conductor.Reply, error) {
	reply := must(a.Agent.Act(ctx, seen, random))
	return reply, a.trouble(seen)
}

func withTrouble(trouble func(conductor.Observation) error) Team {
	return both(troubled{sampler, trouble})
}

func runIn(t *testing.T, dir string, recipe Recipe, team Team, workers int) Result {
	t.Helper()
	stored, err := Run(t.Context(), dir, recipe, team, Options{Workers: workers})
	if err != nil {
		t.Fatal(err)
	}
	if err := must(Open(dir)).Verify(t.Context()); err != nil {
		t.Fatal(err)
	}
	return stored.Result
}

// wantUnbroken compares a result with that of the sampler's quiet run on one worker.
func wantUnbroken(t *testing.T, got Result, recipe Recipe) {
	t.Helper()
	if err := store.CheckFigures(got, runIn(t, t.TempDir(), recipe, both(sampler), 1)); err != nil {
		t.Error(err)
	}
}

func TestOneSeedGivesOneResult(t *testing.T) {
	recipe := testRecipe(12)
	result := runIn(t, t.TempDir(), recipe, both(sampler), 8)
	wantUnbroken(t, result, recipe)

	recipe.Seed++
	other := runIn(t, t.TempDir(), recipe, both(sampler), 8)
	if other.Digest == result.Digest || other.Arms[game.Treatment].Score == result.Arms[game.Treatment].Score {
		t.Error("another seed gave the same play")
	}
}

func TestArmsShareTheirRandomStreams(t *testing.T) {
	recipe := testRecipe(12)
	recipe.Arms = []Arm{{game.Treatment, conductor.DefaultRules()}, {"twin", conductor.DefaultRules()}}
	lead := runIn(t, t.TempDir(), recipe, both(sampler), 2).Arms["twin"].DialogueLead
	if lead.Boards != 12 || lead.Mean != 0 || lead.StandardError != 0 {
		t.Errorf("the same rules differ by %+v", lead)
	}
}

func TestAPanicChangesNoResult(t *testing.T) {
	var panicked sync.Map // by board and seat
	team := withTrouble(func(seen conductor.Observation) error {
		if seen.Allowed.Turn >= 2 {
			if _, again := panicked.LoadOrStore(seen.View, true); !again {
				panic("in the middle of an episode")
			}
		}
		return nil
	})
	recipe := testRecipe(8)
	wantUnbroken(t, runIn(t, t.TempDir(), recipe, team, 4), recipe)
	if _, ok := panicked.Load(must(game.At(recipe.Boards, 0)).(boards.Board).View(0)); !ok {
		t.Error("no seat panicked")
	}
}

func TestAPersistentPanicFailsTheRun(t *testing.T) {
	dir := t.TempDir()
	_, err := Run(t.Context(), dir, testRecipe(8), withTrouble(func(conductor.Observation) error { panic("broken") }), Options{})
	wantError(t, err, "panicked 5 times: broken")
	if err := must(Open(dir)).Finished(); !errors.Is(err, ErrUnfinished) {
		t.Errorf("the failed run's result: %v", err)
	}
}

func TestFailedEpisodesAreCountedNeverScoredAndPlayedAgain(t *testing.T) {
	dir, recipe := t.TempDir(), testRecipe(6)
	unlucky := must(game.At(recipe.Boards, 3)).(boards.Board).View(0) // seat 1 opens this board
	down := withTrouble(func(seen conductor.Observation) error {
		if seen.View == unlucky {
			return errors.New("endpoint down")
		}
		return nil
	})
	runIn(t, dir, recipe, down, 2)
	result := runIn(t, dir, recipe, down, 2) // failing twice is still one failure

	stored := must(Open(dir))
	scores, arm := must(stored.Scores(game.Treatment)), result.Arms[game.Treatment]
	mean := (scores[0] + scores[1] + scores[2] + scores[4] + scores[5]) / 5
	if arm.Episodes != 5 || arm.Failed != 1 || !math.IsNaN(scores[3]) || math.Abs(arm.Mean-mean) > 1e-12 {
		t.Errorf("scores %v were summed up as %+v", scores, arm)
	}
	if solo := result.Arms["S-local"]; solo.Failed != 0 || solo.DialogueLead.Boards != 5 {
		t.Errorf("the arm in which the failing seat never plays: %+v", solo)
	}
	var lines strings.Builder
	if err := stored.Log().Export(t.Context(), &lines, Choice{Arm: game.Treatment, Ending: game.Failed}); err != nil {
		t.Fatal(err)
	}
	if want := `"board":3,"opener":1,"score":null,"matching":null,"ending":"failed","failure":"seat 0: endpoint down"`; !strings.Contains(lines.String(), want) {
		t.Errorf("exported %s", lines.String())
	}

	wantUnbroken(t, runIn(t, dir, recipe, both(sampler), 2), recipe)
}

func TestResumingPlaysOnlyWhatIsMissing(t *testing.T) {
	dir, recipe := t.TempDir(), testRecipe(10)
	for _, stopAt := range []int{0, 1, 13, 50, recipe.Episodes()} {
		ctx, cancel := context.WithCancel(t.Context())
		_, err := Run(ctx, dir, recipe, both(sampler), Options{Workers: 3, Progress: func(_ string, done, _ int) {
			if done == stopAt {
				cancel()
			}
		}})
		cancel()
		if !errors.Is(err, context.Canceled) {
			t.Fatalf("stopping at %d: %v", stopAt, err)
		}
		if kept := len(entriesOf(dir)); kept != stopAt {
			t.Fatalf("%d of %d finished episodes were kept", kept, stopAt)
		}
	}
	var calls atomic.Int32
	counted := withTrouble(func(conductor.Observation) error {
		calls.Add(1)
		return nil
	})
	wantUnbroken(t, runIn(t, dir, recipe, counted, 2), recipe)
	if calls.Load() != 0 {
		t.Errorf("%d calls were made for finished episodes", calls.Load())
	}
}

func TestResumingAfterATornWrite(t *testing.T) {
	dir, recipe := t.TempDir(), testRecipe(4)
	want := runIn(t, dir, recipe, both(sampler), 2)
	log := filepath.Join(dir, logbook.EpisodesFile)
	if err := os.Truncate(log, must(os.Stat(log)).Size()-100); err != nil {
		t.Fatal(err)
	}
	if got := runIn(t, dir, recipe, both(sampler), 2); got.Digest != want.Digest {
		t.Errorf("digest %s, want %s", got.Digest, want.Digest)
	}
}

// An agent that does not repeat itself must not put other episodes under a result.
func TestLostEpisodesAreMendedOnlyByTheSame(t *testing.T) {
	dir, recipe := t.TempDir(), testRecipe(4)
	runIn(t, dir, recipe, both(struct{ agents.Agent }{sampler}), 2)
	if err := os.Remove(filepath.Join(dir, logbook.EpisodesFile)); err != nil {
		t.Fatal(err)
	}
	if _, err := Run(t.Context(), dir, recipe, both(mute{sampler}), Options{}); !errors.Is(err, store.ErrDamaged) {
		t.Errorf("playing again: got error %v", err)
	}
	if _, err := must(Open(dir)).Scores(""); !errors.Is(err, store.ErrDamaged) {
		t.Errorf("reading afterwards: got error %v", err)
	}
}

// mute has another agent's name, and says nothing.
type mute struct{ agents.Agent }

func (mute) Act(context.Context, conductor.Observation, *rand.Rand) (conductor.Reply, error) {
	return conductor.Reply{}, nil
}

// member is the sampler with an identity, trained for alternating turns only.
type member struct {
	agents.Agent
	weights string
}

func (m member) Identity() string { return m.weights }

func (member) TrainedUnder() any { return nil }

func (member) Caveat(played any) string {
	rules := played.(conductor.Rules)
	if rules.Schedule == conductor.Alternate {
		return ""
	}
	return fmt.Sprintf("not trained for %s", rules.Schedule)
}

func TestAChangedRecipeIsRefused(t *testing.T) {
	dir, recipe, team := t.TempDir(), testRecipe(2), both(member{sampler, "aaa"})
	runIn(t, dir, recipe, team, 1)

	retrained := both(member{sampler, "bbb"})
	_, err := Run(t.Context(), dir, recipe, retrained, Options{})
	wantError(t, err, "identity")
	_, err = must(Open(dir)).RunLadder(t.Context(), "", "", retrained, Options{})
	wantError(t, err, "a ladder needs the same team")

	tighter := conductor.DefaultRules()
	tighter.Budget = 16
	recipe.Arms[5].Rules = tighter
	_, err = Run(t.Context(), dir, recipe, team, Options{})
	wantError(t, err, "budget: 32, now 16")
}

func TestCaveatsStandOnTheResult(t *testing.T) {
	got := runIn(t, t.TempDir(), testRecipe(1), Team{sampler, member{sampler, "aaa"}}, 1).Notes
	want := []Note{
		{[]string{"S-local", "S-pooled", "S-pooled-reflect"}, "not trained for solo"},
		{[]string{"T-one-shot"}, "not trained for one-shot"},
		{[]string{"T-drip"}, "not trained for drip"},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestOpenFindsTheEvaluationOfARun(t *testing.T) {
	dir := t.TempDir()
	defer must(store.OpenFolder(dir, store.Format{Name: "run", Version: 1}, "a recipe")).Close()
	_, err := Open(dir)
	wantError(t, err, `holds "run" and no evaluation`)

	want := runIn(t, filepath.Join(dir, Subfolder), testRecipe(1), both(sampler), 1)
	if got := must(Open(dir)); got.Digest != want.Digest {
		t.Errorf("digest %s, want %s", got.Digest, want.Digest)
	}
}

func TestTheLaddersNormalStepIsTheRun(t *testing.T) {
	dir, team := t.TempDir(), both(must(scripted.Named("exact-ask")))
	run := runIn(t, dir, testRecipe(10), team, 2).Arms[game.Treatment]
	steps := must(must(Open(dir)).RunLadder(t.Context(), "", "", team, Options{})).Arms
	if !reflect.DeepEqual(steps[game.Normal], run) {
		t.Errorf("the normal step is %+v, and the run %+v", steps[game.Normal], run)
	}
	if steps["zero"].Cost.Bytes != 0 || steps["half"].Questions == 0 {
		t.Errorf("only the zero step should lose the allowance: %+v", steps)
	}
	for i, step := range game.Ladder()[1:] {
		if lower := game.Ladder()[i].Name; steps[step.Name].Statements <= steps[lower].Statements {
			t.Errorf("%s allows no more statements than %s", step.Name, lower)
		}
	}

	impostor := both(renamed{sampler, team[0]})
	_, err := must(Open(dir)).RunLadder(t.Context(), t.TempDir(), "", impostor, Options{})
	wantError(t, err, "does not repeat its play")
}

type renamed struct {
	agents.Agent
	as game.Player
}

func (r renamed) Name() string     { return r.as.Name() }
func (r renamed) Identity() string { return r.as.(game.Identified).Identity() }

// BenchmarkRun gives the cost of an episode with a player that costs almost nothing.
func BenchmarkRun(b *testing.B) {
	recipe := testRecipe(b.N/len(testRecipe(1).Arms) + 1)
	must(Run(b.Context(), b.TempDir(), recipe, both(sampler), Options{Workers: 1}))
}

func TestAPlayersOwnFaultIsScoredAndAnOutageIsNot(t *testing.T) {
	recipe := testRecipe(6)
	recipe.Arms = must(Arms(conductor.DefaultRules(), "S-local"))
	every := func(cause error) Team {
		var calls atomic.Int64
		return withTrouble(func(conductor.Observation) error {
			if calls.Add(1)%2 == 0 {
				return cause
			}
			return nil
		})
	}
	dirs := [3]string{t.TempDir(), t.TempDir(), t.TempDir()}
	crashed := runIn(t, dirs[0], recipe, every(fmt.Errorf("%w: it exited", game.ErrFault)), 1).Arms["S-local"]
	cutOff := runIn(t, dirs[1], recipe, every(errors.New("no answer")), 1).Arms["S-local"]
	if crashed.Episodes != 6 || crashed.Faults != 3 || cutOff.Failed != 3 {
		t.Errorf("faults gave %+v, and outages %+v", crashed, cutOff)
	}
	wantNear(t, "the score with faults", crashed.Mean, cutOff.Mean/2, 1e-12)

	runIn(t, dirs[2], recipe, both(sampler), 1)
	if c := must(Compare(must(Open(dirs[1])), must(Open(dirs[2])))).Arms[0]; c.Scores[0] != c.Scores[1] || c.Score.Boards != 3 {
		t.Errorf("the same play on the boards that both finished compares as %+v", c)
	}
}

func (a troubled) Identity() string { return a.Agent.(game.Identified).Identity() }
