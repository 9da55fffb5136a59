package selfplay_test

import (
	"context"
	"errors"
	"testing"

	"github.com/frugal/frugal/agents/member"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/assignment"
	"github.com/frugal/frugal/internal/jobs/run"
	"github.com/frugal/frugal/internal/jobs/run/config"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/model"
	"github.com/frugal/frugal/selfplay"
	"github.com/frugal/frugal/trainer"
)

// The first changes with the arithmetic of training. The second must hold, or stored results no longer verify.
const (
	firstStepsDigest     = "1493880258091e0415db0e2afd274a6727f1aad015ece2f958581229edc5ab56"
	frozenEpisodesDigest = "dc5d91fdee1055a4533459d58e58e4da83cecf48f5186474262f9272482b0829"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestTheFirst200StepsOfTheFirstLayout(t *testing.T) {
	s, err := config.Default(assignment.Game)
	check(t, err)
	s.Seed, s.Model, s.Teaching = 1, config.Model{}, selfplay.DefaultTeaching()
	shape, err := s.Shape()
	check(t, err)
	setup, err := s.Setup(t.TempDir())
	check(t, err)

	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	job := setup.FirstTraining(shape, s.Teaching)
	job.Progress = func(steps int) {
		if steps == 200 {
			stop()
		}
	}
	if _, err := trainer.Train(ctx, job); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	var reached struct {
		Steps   int          `json:"steps"`
		Weights model.Floats `json:"weights"`
	}
	check(t, store.ReadFile(job.Checkpoint, store.Format{Name: "checkpoint", Version: 1}, &reached))
	if digest, err := store.Hash(reached); err != nil || digest != firstStepsDigest {
		t.Errorf("after %d steps the weights have digest %s (%v)", reached.Steps, digest, err)
	}
}

func TestFiftyEpisodesOfTheFrozenMember(t *testing.T) {
	frozen, err := member.Builtin("frozen")
	check(t, err)
	distribution, err := boards.Named("main")
	check(t, err)
	arms, err := evaluation.Arms(conductor.DefaultRules(), game.Treatment)
	check(t, err)
	recipe := evaluation.Recipe{Boards: boards.Drawn(distribution, boards.Test, 0, 50), Arms: arms}
	result, err := evaluation.Run(t.Context(), t.TempDir(), recipe, evaluation.Team{frozen, frozen}, evaluation.Options{})
	check(t, err)
	if result.Digest != frozenEpisodesDigest {
		t.Errorf("the episodes have digest %s", result.Digest)
	}
}

func TestTheFirstReleasesRolloutsAreThoseOfTheirPlan(t *testing.T) {
	_, err := run.Verify(t.Context(), "../testdata/v0.1.0/run")
	check(t, err)
}
