package bench_test

import (
	"flag"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/frugal/frugal/agents/member"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/assignment"
	"github.com/frugal/frugal/internal/jobs/run"
	"github.com/frugal/frugal/internal/jobs/run/config"
	"github.com/frugal/frugal/internal/random"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/kernels"
	"github.com/frugal/frugal/model"
	"github.com/frugal/frugal/selfplay"
	"github.com/frugal/frugal/trainer"
)

var update = flag.Bool("update", false, "rewrite the golden digests")

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// golden compares the digest of values with the one that every machine must give.
func golden(t *testing.T, name string, values ...any) {
	t.Helper()
	got, err := store.Hash(values)
	check(t, err)
	path := filepath.Join("testdata", name+".digest")
	if *update {
		check(t, os.WriteFile(path, []byte(got+"\n"), 0o644))
	}
	want, err := os.ReadFile(path)
	check(t, err)
	if got != strings.TrimSpace(string(want)) {
		t.Errorf("%s on the %s kernels has digest %s, and %s holds %s; if the change is meant, run with -update", name, kernels.Path(), got, path, want)
	}
}

// No size of ragged is a multiple of a tile, and its products span several blocks.
var ragged = model.Shape{Width: 44, Layers: 2, Experts: 4, ExpertWidth: 140, Vocabulary: 403, Features: 7}

// raggedExample uses every kind of term and route.
func raggedExample(index int, e *model.Example) error {
	r := random.Stream(3, "golden", uint64(index))
	next := func() int32 {
		token := r.Int32N(int32(ragged.Vocabulary))
		e.Append(token)
		for range r.IntN(4) {
			e.Mark(model.Feature{Index: r.Int32N(int32(ragged.Features)), Value: r.Float32()})
		}
		return token
	}
	first := next()
	for range 50 + r.IntN(40) {
		next()
	}
	e.EndPrompt()
	next()
	e.AddNLL(1, model.Target{Token: first, Weight: 1}, model.Target{Token: 2, Weight: 0.3})
	e.Copy(0)
	next()
	e.AddNLL(0.35, model.Target{Token: 3, Weight: 1})
	e.AddNLL(0.35, model.Target{Token: 4, Weight: 1})
	e.Generate()
	e.AddPPOClip(next(), r.Float32()-0.5, 0.01, 100)
	return nil
}

// The network alone, so that a change to the member's prompt leaves these two digests as they are.
func TestGoldenNetwork(t *testing.T) {
	start, err := model.NewWeights(ragged, 1)
	check(t, err)
	result, err := trainer.Train(t.Context(), trainer.Job{
		Start: start, Seed: 2, Example: raggedExample, Tokens: 1000,
		Schedule: trainer.Schedule{Steps: 4, Batch: 12, Shards: 3, Rate: 1e-2, Warmup: 0.25, WeightDecay: 0.05, Rounds: 2},
	})
	check(t, err)
	golden(t, "training", result.Weights.Values, result.Rounds)

	var prompts []*model.Sequence
	var next model.Sequence
	for i := range 15 {
		var e model.Example
		check(t, raggedExample(i, &e))
		prompts = append(prompts, &e.Sequence)
		next.Append(int32(i), e.Features(0)...)
	}
	decoder := model.NewNetwork(start).NewDecoder()
	decoder.Read(prompts...)
	decoder.Step(&next)
	golden(t, "decoding", model.Floats(decoder.Step(&next).Data))
}

// Stored results verify only while stored members play these bits, so this digest is never updated.
func TestGoldenPlay(t *testing.T) {
	const count, perBoard = 6, 3
	distribution, err := boards.Named("main")
	check(t, err)
	set := boards.Drawn(distribution, boards.Test, 0, count)
	match := func(index int) (game.Match[any, any], error) {
		board, err := set.At(index / perBoard)
		return game.Match[any, any]{Board: board, Rules: conductor.DefaultRules(), Seed: uint64(index), Learning: true}, err
	}
	var played []any
	for _, name := range []string{"taught", "frozen", "cheap"} {
		m, err := member.Builtin(name)
		check(t, err)
		matches := evaluation.Matches{Game: assignment.Game, Team: evaluation.Team{m, m}, Count: count * perBoard, At: match}
		check(t, matches.Play(t.Context(), evaluation.Options{}, func(_ int, entry evaluation.Entry) error {
			for _, call := range entry.Episode.(conductor.Episode).Calls {
				played = append(played, call.Text, model.Floats(call.Probabilities), call.Cost.TokensRead, call.Cost.MultiplyAdds)
			}
			return nil
		}))
	}
	golden(t, "play", played...)
}

// A tiny member is taught, plays itself for a generation, and is evaluated.
func TestGoldenProgramme(t *testing.T) {
	s, err := config.Default(assignment.Game)
	check(t, err)
	s.Start, s.Gates, s.Pilot.Boards, s.Evaluation.Boards = config.RandomWeights, selfplay.Gates{}, 0, 4
	s.Model = config.Model{Width: new(16), Layers: new(1), Experts: new(2), ExpertWidth: new(8)}
	schedule := trainer.Schedule{Steps: 50, Batch: 4, Shards: 2, Rate: 3e-2, Warmup: 0.1, WeightDecay: 0.05, Rounds: 1}
	s.Teaching = selfplay.Teaching{Form: schedule, Comprehension: schedule, ValidationBoards: 4}
	s.SelfPlay = selfplay.DefaultPlan()
	plan := &s.SelfPlay
	plan.Generations, plan.Boards, plan.Conversations, plan.ValidationBoards, plan.LadderBoards = 1, 4, 2, 4, 2

	dir := t.TempDir()
	outcome, err := run.Run(t.Context(), dir, s, run.Evaluate, run.Options{Log: io.Discard})
	check(t, err)
	child, err := member.Load(filepath.Join(dir, outcome.History.Lineages[0].Generations[1].Member))
	check(t, err)
	golden(t, "member", child.Weights().Values)
	golden(t, "evaluation", outcome.Result.Digest)
}
