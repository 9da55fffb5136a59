package trainer

import (
	"context"
	"errors"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/frugal/frugal/internal/random"
	"github.com/frugal/frugal/kernels"
	"github.com/frugal/frugal/model"
)

// copying is a task in which the answer is the prompt's marked token.
func copying(t testing.TB) Job {
	t.Helper()
	start, err := model.NewWeights(model.Shape{Width: 16, Layers: 1, Experts: 2, ExpertWidth: 16, Vocabulary: 30, Features: 1}, 1)
	if err != nil {
		t.Fatal(err)
	}
	return Job{
		Start: start, Seed: 2, Tokens: 1e6,
		Schedule: Schedule{Steps: 60, Batch: 8, Shards: 4, Rate: 0.02, Warmup: 0.1, WeightDecay: 0.05, Rounds: 6},
		Example: func(index int, e *model.Example) error {
			r := random.Stream(3, "example", uint64(index))
			marked, tokens := r.IntN(6), r.Perm(30)[:6]
			for i, token := range tokens {
				if e.Append(int32(token)); i == marked {
					e.Mark(model.Feature{Value: 1})
				}
			}
			e.EndPrompt()
			e.Append(0)
			e.AddNLL(1, model.Target{Token: int32(tokens[marked]), Weight: 1})
			e.Copy(int32(marked))
			return nil
		},
	}
}

func train(t *testing.T, job Job) Result {
	t.Helper()
	result, err := Train(t.Context(), job)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestItLearnsToCopy(t *testing.T) {
	for _, muon := range []float64{0, 1} {
		job := copying(t)
		job.Schedule.Muon = muon
		rounds := train(t, job).Rounds
		if first, last := rounds[0].Loss, rounds[5].Loss; first < 1 || last > 0.1 {
			t.Errorf("with muon = %g the loss went from %g to %g", muon, first, last)
		}
	}
}

func TestMuonEvensOutSingularValues(t *testing.T) {
	for _, size := range [][2]int{{5, 3}, {3, 5}} {
		var a kernels.Matrix
		a.Resize(size[0], size[1])
		clear(a.Data)
		for i, value := range []float32{30, -4, 1} {
			a.Row(i)[2-i] = value
		}
		new(muon).orthogonalise(a)
		for i, sign := range []float32{1, -1, 1} {
			if got := sign * a.Row(i)[2-i]; got < 0.6 || got > 1.25 {
				t.Errorf("%v: singular value %d became %g", size, i, got)
			}
		}
	}
}

func TestTheRateMultiplierMovesOnlyTheLaterTokensFurther(t *testing.T) {
	job := copying(t)
	job.Schedule = Schedule{Steps: 1, Batch: 64, Shards: 1, Rate: 0.01, Rounds: 1}
	plain := train(t, job).Weights.Values
	job.EmbeddingRateMultiplier, job.FirstMultipliedToken = 4, 28
	multiplied := train(t, job).Weights.Values
	// The token embedding is the first tensor.
	from, to := 28*job.Start.Shape.Width, 30*job.Start.Shape.Width
	if !slices.Equal(plain[:from], multiplied[:from]) || !slices.Equal(plain[to:], multiplied[to:]) {
		t.Error("other weights moved")
	}
	start := job.Start.Values[from]
	if ratio := (multiplied[from] - start) / (plain[from] - start); !(ratio > 3.99 && ratio < 4.01) {
		t.Errorf("a multiplied weight moved %g times as far", ratio)
	}
}

func TestWorkersAndInterruptionsChangeNoBit(t *testing.T) {
	for name, muon := range map[string]float64{"AdamW": 0, "Muon": 1} {
		job := copying(t)
		job.Schedule.Muon = muon
		t.Run(name, func(t *testing.T) { resumesToTheSameBits(t, job) })
	}
}

func resumesToTheSameBits(t *testing.T, job Job) {
	job.Workers = 1
	unbroken := train(t, job)

	job.Workers, job.Checkpoint = 3, filepath.Join(t.TempDir(), "checkpoint")
	for _, stopAt := range []int{7, 20, 60} {
		ctx, stop := context.WithCancel(t.Context())
		job.Progress = func(steps int) {
			if steps == stopAt {
				stop()
			}
		}
		if _, err := Train(ctx, job); !errors.Is(err, context.Canceled) {
			t.Fatalf("stopping at step %d gave %v", stopAt, err)
		}
		stop()
	}
	job.Progress = func(steps int) { t.Errorf("step %d was taken again", steps) }
	resumed := train(t, job)
	if !slices.Equal(resumed.Weights.Values, unbroken.Weights.Values) || !slices.Equal(resumed.Rounds, unbroken.Rounds) {
		t.Error("the resumed training differs from the unbroken one")
	}
}

func TestTheBestRoundsWeightsAreKept(t *testing.T) {
	job := copying(t)
	var seen []model.Weights
	job.Score = func(_ context.Context, w model.Weights) (float64, error) {
		seen = append(seen, w.Clone())
		return []float64{0.1, 0.5, 0.9, 0.2, 0.8, 0.3}[len(seen)-1], nil
	}
	if result := train(t, job); result.Chosen != 2 || !slices.Equal(result.Weights.Values, seen[2].Values) {
		t.Errorf("round %d was chosen, or its weights were not kept", result.Chosen)
	}
}

func TestALossThatIsNotFiniteFailsTheRun(t *testing.T) {
	job := copying(t)
	sound := job.Example
	job.Example = func(index int, e *model.Example) error {
		err := sound(index, e)
		if index == 100 {
			e.Mark(model.Feature{Value: float32(math.Inf(1))})
		}
		return err
	}
	if _, err := Train(t.Context(), job); !errors.Is(err, errDiverged) {
		t.Errorf("got %v", err)
	}
}

func TestPatience(t *testing.T) {
	history := func(count int, score, loss func(i int) float64) (rounds []Round) {
		for i := range count {
			rounds = append(rounds, Round{Score: score(i), Loss: loss(i)})
		}
		return rounds
	}
	flat := func(int) float64 { return 0.5 }
	zero := func(int) float64 { return 0 }
	falling := func(i int) float64 { return 5 - float64(i)/20 }
	rising := func(i int) float64 { return float64(i) }
	for name, c := range map[string]struct {
		rounds  []Round
		planned int
		stop    bool
	}{
		"a plateau of 20":            {history(21, flat, falling), 50, true},
		"a plateau of 19":            {history(20, flat, falling), 50, false},
		"a long budget waits longer": {history(30, flat, falling), 150, false},
		"still improving":            {history(40, rising, flat), 50, false},
		"still learning the form":    {history(40, zero, falling), 50, false},
		"stuck at the floor":         {history(40, zero, flat), 50, true},
	} {
		if got := stopsEarly(c.rounds, c.planned, 0); got != c.stop {
			t.Errorf("%s: stop is %t", name, got)
		}
	}

	job := copying(t)
	job.Schedule.Rounds = 60
	job.Score = func(context.Context, model.Weights) (float64, error) { return 0.5, nil }
	if rounds := train(t, job).Rounds; len(rounds) != 21 {
		t.Errorf("a flat score ran for %d rounds", len(rounds))
	}
}

func TestTheRateWarmsUpThenFollowsACosine(t *testing.T) {
	s := Schedule{Steps: 110, Rate: 2, Warmup: 10.5 / 110}
	for step, want := range map[int]float64{0: 0.2, 9: 2, 10: 2, 60: 1, 109: 1 + math.Cos(0.99*math.Pi)} {
		if got := s.rateAt(step); math.Abs(got-want) > 1e-12 {
			t.Errorf("step %d has rate %g, want %g", step, got, want)
		}
	}
}

func TestASteadyStepAllocatesNothing(t *testing.T) {
	job := copying(t)
	job.Example = func(_ int, e *model.Example) error {
		e.Append(1)
		e.EndPrompt()
		e.Append(2)
		e.AddNLL(1, model.Target{Token: 1, Weight: 1})
		return nil
	}
	s, err := resume(job)
	if err != nil {
		t.Fatal(err)
	}
	stepper := newStepper(job, s)
	defer stepper.pool.close()
	if count := testing.AllocsPerRun(20, func() { err = errors.Join(err, stepper.step()) }); count > 0 || err != nil {
		t.Errorf("%g allocations a step (%v)", count, err)
	}
}

func TestWeightsThatDoNotFitTheirShapeAreRefused(t *testing.T) {
	job := copying(t)
	job.Start.Values = job.Start.Values[1:]
	if _, err := Train(t.Context(), job); err == nil || !strings.Contains(err.Error(), "the shape has") {
		t.Errorf("got %v", err)
	}
}
