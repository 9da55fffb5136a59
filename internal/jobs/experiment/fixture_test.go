package experiment

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/frugal/frugal/agents/member"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/evaluation"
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

// A desk is a folder with one seal in it, and a plan for it.
type desk struct {
	t    *testing.T
	dir  string
	plan Plan
}

func newDesk(t *testing.T, count int) *desk {
	d := &desk{t, t.TempDir(), DefaultPlan(must(DefaultArms(conductor.DefaultRules())))}
	must(WriteSeal(d.path("main.toml"), drawn(boards.Test, 1, count), "a test"))
	return d
}

func (d *desk) path(names ...string) string { return filepath.Join(d.dir, filepath.Join(names...)) }

// register passes by the guards, so that it is Run which has to apply them.
func (d *desk) register(sources ...string) *desk {
	os.Remove(d.path("registration.toml"))
	check(must(Draft(d.path("registration.toml"), d.plan, sources, []string{d.path("main.toml")})).Write(d.path("registration.toml")))
	return d
}

func (d *desk) run(out string) (Result, error) {
	return Run(d.t.Context(), d.path(out), d.path("registration.toml"), Options{})
}

// wantRefusal also checks that nothing was opened.
func (d *desk) wantRefusal(part string) {
	d.t.Helper()
	_, err := d.run("out")
	wantError(d.t, err, part)
	for _, name := range []string{"out", seal.LogFile} {
		if _, err := os.Stat(d.path(name)); !errors.Is(err, fs.ErrNotExist) {
			d.t.Errorf("a refused experiment left %s", name)
		}
	}
}

func (d *desk) edit(name, old, replacement string) {
	text := string(must(os.ReadFile(d.path(name))))
	if !strings.Contains(text, old) {
		d.t.Fatalf("%s lacks %q", name, old)
	}
	check(os.WriteFile(d.path(name), []byte(strings.Replace(text, old, replacement, 1)), 0o600))
}

var passedGates = []member.Gate{{Name: "stage 0: legal", Measured: 1, Required: 0.9}, {Name: "stage 1: follows", Measured: 1, Required: 0.9}}

// member saves a tiny member with random weights, and returns its file.
func (d *desk) member(seed uint64, card member.Card) string {
	weights := must(model.NewWeights(member.Shape(model.Shape{Width: 32, Layers: 1, Experts: 2, ExpertWidth: 32}), seed))
	card.Name = "tiny"
	check(must(member.New(weights, card)).Save(d.path("tiny.member")))
	return d.path("tiny.member")
}

func verdictsOf(set SetResult) (verdicts []evaluation.Verdict) {
	for _, j := range set.Verdicts {
		verdicts = append(verdicts, j.Verdict)
	}
	return verdicts
}
