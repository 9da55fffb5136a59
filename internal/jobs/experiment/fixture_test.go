package experiment

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/frugal/frugal/agents/member"
	"github.com/frugal/frugal/agents/member/core"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/games/assignment"
	"github.com/frugal/frugal/internal/store/seal"
	"github.com/frugal/frugal/model"
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("got error %v, want one with %q", err, part)
	}
}

func drawn(purpose boards.Purpose, seed uint64, count int) boards.Set {
	return boards.Drawn(must(boards.Named("main")), purpose, seed, count)
}

// A fixture is a folder with one seal in it, and a plan for it.
type fixture struct {
	t    *testing.T
	dir  string
	plan Plan
}

func newFixture(t *testing.T, count int) *fixture {
	f := &fixture{t, t.TempDir(), must(ReadPlan("", assignment.Game, conductor.DefaultRules()))}
	must(WriteSeal(f.path("main.toml"), assignment.Game, drawn(boards.Test, 1, count), "a test"))
	return f
}

func (f *fixture) path(names ...string) string { return filepath.Join(f.dir, filepath.Join(names...)) }

// register passes by the guards, so that it is Run which has to apply them.
func (f *fixture) register(sources ...string) *fixture {
	os.Remove(f.path("registration.toml"))
	check(must(Draft(f.path("registration.toml"), f.plan, sources, []string{f.path("main.toml")})).Write(f.path("registration.toml")))
	return f
}

func (f *fixture) run(out string) (Result, error) {
	return Run(f.t.Context(), f.path(out), f.path("registration.toml"), Options{})
}

// wantRefusal also checks that nothing was opened.
func (f *fixture) wantRefusal(part string) {
	f.t.Helper()
	_, err := f.run("out")
	wantError(f.t, err, part)
	for _, name := range []string{"out", seal.LogFile} {
		if _, err := os.Stat(f.path(name)); !errors.Is(err, fs.ErrNotExist) {
			f.t.Errorf("a refused experiment left %s", name)
		}
	}
}

func (f *fixture) edit(name, old, replacement string) {
	text := string(must(os.ReadFile(f.path(name))))
	if !strings.Contains(text, old) {
		f.t.Fatalf("%s lacks %q", name, old)
	}
	check(os.WriteFile(f.path(name), []byte(strings.Replace(text, old, replacement, 1)), 0o600))
}

var passedGates = []core.Gate{{Name: "stage 0: legal", Measured: 1, Required: 0.9}, {Name: "stage 1: follows", Measured: 1, Required: 0.9}}

// member saves a tiny member with random weights, and returns its file.
func (f *fixture) member(seed uint64, card core.Card) string {
	weights := must(model.NewWeights(member.Shape(model.Shape{Width: 32, Layers: 1, Experts: 2, ExpertWidth: 32}), seed))
	card.Name = "tiny"
	check(must(member.New(weights, card)).Save(f.path("tiny.member")))
	return f.path("tiny.member")
}

func verdictsOf(set SetResult) (verdicts []evaluation.Verdict) {
	for _, j := range set.Verdicts {
		verdicts = append(verdicts, j.Verdict)
	}
	return verdicts
}
