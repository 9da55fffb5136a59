package experiment

import (
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/frugal/frugal/agents/member/core"
	"github.com/frugal/frugal/agents/players"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/assignment"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/internal/store/seal"
)

func TestScriptedTeamsGetTheirKnownVerdicts(t *testing.T) {
	const yes, no = evaluation.Supported, evaluation.NotSupported

	// Telling earns 0.1 over one seat, and 0.01 over one exchange. This team ignores what a proposal implies.
	set := must(newFixture(t, 600).register("scripted:tell").run("out")).Sets[0]
	if got := verdictsOf(set); !slices.Equal(got, []evaluation.Verdict{yes, yes, yes, no}) {
		t.Errorf("tellers are judged %q", got)
	}
	if flags := set.Verdicts[2].Flags; len(flags) != 1 || !strings.Contains(flags[0], "did not learn the control T-proposal-only") || set.Verdicts[0].Flags != nil {
		t.Errorf("claims 1 and 3 have the flags %q and %q", set.Verdicts[0].Flags, flags)
	}
	if b := set.Bounds; math.Abs(b.Floor-0.63) > 0.01 || math.Abs(b.ExactAlone-0.887) > 0.01 || b.ExactPooled != 1 {
		t.Errorf("the bounds are %+v", b)
	}
	rounds, dialogue := set.Members[0].Rounds[game.Treatment], set.Members[0].Result.Arms[game.Treatment]
	if len(rounds) != 4 || math.Abs(rounds[3]-dialogue.LastRound) > 1e-12 || rounds[0] >= rounds[1] {
		t.Errorf("the rounds are %v, and the last is summed up as %v", rounds, dialogue.LastRound)
	}

	// A seed that talks at random withholds the verdicts that the tellers earn alone.
	set = must(newFixture(t, 60).register("scripted:tell", "scripted:random").run("out")).Sets[0]
	if got := verdictsOf(set); got[2] != evaluation.Inconclusive || got[3] != no {
		t.Errorf("tellers and random talkers are judged %q", got)
	}
}

func TestASecondOpeningShowsAndAResumptionDoesNot(t *testing.T) {
	f := newFixture(t, 30).register("scripted:exact")
	ctx, interrupt := context.WithCancel(t.Context())
	_, err := Run(ctx, f.path("first"), f.path("registration.toml"), Options{Evaluation: evaluation.Options{Progress: func(stage string, done, _ int) {
		if strings.HasPrefix(stage, "main") && done > 100 {
			interrupt()
		}
	}}})
	if _, unfinished := Open(f.path("first")); !errors.Is(err, context.Canceled) || !errors.Is(unfinished, evaluation.ErrUnfinished) {
		t.Fatalf("an interrupted run gives %v, and its folder %v", err, unfinished)
	}

	resumed, repeated := must(f.run("first")), must(f.run("second"))
	if resumed.Digest != repeated.Digest {
		t.Error("an interruption changed the digest")
	}
	check(os.RemoveAll(f.path("second")))
	f.plan.Decision.Margin = 0.01
	third := must(f.register("scripted:exact").run("second"))
	for want, result := range map[string]Result{`first opening`: resumed, `REPEAT: opening 2`: repeated, `REPEAT: opening 3`: third, `under another registration`: third} {
		if got := result.Sets[0].Opening.String(); !strings.Contains(got, want) {
			t.Errorf("the opening reads %q, want %q", got, want)
		}
	}
}

func TestALongerSealOfOpenedBoardsIsARepeat(t *testing.T) {
	short, long := newFixture(t, 30).register("scripted:exact"), newFixture(t, 31).register("scripted:exact")
	must(short.run("out"))
	check(os.Rename(short.path(seal.LogFile), long.path(seal.LogFile)))
	if got := must(long.run("out")).Sets[0].Opening.String(); !strings.Contains(got, "REPEAT") {
		t.Errorf("the opening reads %q", got)
	}
}

func TestAFolderHoldsItsMemberAndFlagsWhatItNeverLearned(t *testing.T) {
	f := newFixture(t, 30)
	f.plan.Arms = slices.DeleteFunc(f.plan.Arms, func(arm evaluation.Arm) bool { return arm.Name != local && arm.Name != oneShot })
	f.plan.Claims = []evaluation.Claim{{Name: "own", Comparisons: []evaluation.Comparison{{Measure: game.Score, Arm: oneShot, Control: local}}}}
	f.plan.Controls.Uses, f.plan.Reported.Comparisons = f.plan.Controls.Uses[:0], nil
	result := must(f.register(f.member(1, core.Card{Gates: passedGates})).run("out"))
	flags := strings.Join(result.Sets[0].Verdicts[0].Flags, "\n")
	for _, want := range []string{"of its records are legal", "and a random matching 0.6", "not trained for these rules"} {
		if !strings.Contains(flags, want) {
			t.Errorf("the flags %q lack %q", flags, want)
		}
	}

	moved := t.TempDir()
	check(os.CopyFS(moved, os.DirFS(f.path("out"))))
	check(os.RemoveAll(f.dir))
	stored := must(Open(moved))
	must(stored.Verify())
	played := must(stored.Evaluation(stored.Result.Sets[0].Members[0]))
	check(played.PlayAgain(t.Context(), must(players.Team(assignment.Game, played.Recipe.Players, played.Dir)), evaluation.Options{}))
}

func TestVerifyFires(t *testing.T) {
	f := newFixture(t, 30).register("scripted:exact", "scripted:tell")
	must(f.run("first"))
	must(f.run("sound"))
	editResult := func(edit func(*Result)) func(string) {
		return func(dir string) {
			result := must(Open(dir)).Result
			edit(&result)
			check(store.WriteFile(seal.Within(dir, resultFile), resultFormat, result))
		}
	}
	for want, damage := range map[string]func(dir string){
		"sets[0].verdicts[3].verdict is reported as \"supported": editResult(func(r *Result) { r.Sets[0].Verdicts[3].Verdict = evaluation.Supported }),
		"findings[0].estimates[1].low is reported":               editResult(func(r *Result) { r.Sets[0].Verdicts[0].Findings[0].Estimates[1].Low += 1e-9 }),
		"verdicts[2].flags[0] is reported as unset":              editResult(func(r *Result) { r.Sets[0].Verdicts[2].Flags = nil }),
		"opening.earlier[0].first_board is reported as unset":    editResult(func(r *Result) { r.Sets[0].Opening.Earlier = nil }),
		"registration.decision.margin is reported":               editResult(func(r *Result) { r.Registration.Decision.Margin = 0.001 }),
		"result.zst: damaged": func(dir string) {
			data := must(os.ReadFile(seal.Within(dir, resultFile)))
			data[len(data)-20] ^= 1
			check(os.WriteFile(seal.Within(dir, resultFile), data, 0o600))
		},
		"the registration has changed": func(dir string) {
			var x experiment
			check(store.ReadRecipe(dir, folderFormat, &x))
			x.Registration.Claims = x.Registration.Claims[:3]
			check(store.WriteFile(seal.Within(dir, "recipe.zst"), folderFormat, x))
		},
		"it was played by scripted:exact": func(dir string) {
			check(os.RemoveAll(seal.Within(dir, "main/member-2")))
			check(os.CopyFS(seal.Within(dir, "main/member-2"), os.DirFS(seal.Within(dir, "main/member-1"))))
		},
		"the file is gone": func(dir string) { check(os.Remove(seal.Within(dir, "main/member-2/episodes.zst"))) },
	} {
		t.Run(want, func(t *testing.T) {
			dir := t.TempDir()
			check(os.CopyFS(dir, os.DirFS(f.path("sound"))))
			damage(dir)
			stored, err := Open(dir)
			if err == nil {
				_, err = stored.Verify()
			}
			wantError(t, err, want)
		})
	}
}

func TestAReleasedExperimentIsScoredAnewAsAWhole(t *testing.T) {
	f := &fixture{t: t, dir: t.TempDir()}
	released := filepath.Join("..", "..", "..", "testdata", "v0.1.0")
	check(os.CopyFS(f.dir, os.DirFS(filepath.Join(released, "sealed"))))
	check(os.CopyFS(f.path("out"), os.DirFS(filepath.Join(released, "experiment"))))
	before, oldResult := must(Open(f.path("out"))), must(os.ReadFile(f.path("out", resultFile)))
	must(before.Verify())

	again := must(f.run("out"))
	if set := again.Sets[0]; again.Digest != before.Result.Digest || set.Members[0].Result.Scoring != evaluation.CurrentScoring || set.Opening.Earlier != nil {
		t.Errorf("given its command again, it has the digest %s and the opening %v", again.Digest, set.Opening)
	}
	must(must(Open(f.path("out"))).Verify())

	// A crash can come between the evaluations and the verdicts.
	check(os.WriteFile(f.path("out", resultFile), oldResult, 0o600))
	_, err := must(Open(f.path("out"))).Verify()
	wantError(t, err, "is scored in another way than the rest")
}

func TestAWholeClaimNeedsMoreBoardsThanEachOfItsIntervals(t *testing.T) {
	f := newFixture(t, 30).register("scripted:exact")
	must(f.run("out"))
	pilot := must(evaluation.Open(f.path("out", "main", "member-1")))
	alone, three := must(f.plan.Needs(pilot, 0.01, 0.8, 1)), must(f.plan.Needs(pilot, 0.01, 0.8, 3))
	// (z(0.99375) + z(1 - 0.2/3))² over (z(0.99375) + z(0.8))² is 1.434.
	if one := alone[0]; one.ForClaim != one.Boards || math.Abs(float64(three[0].ForClaim)/float64(one.Boards)-1.434) > 0.01 {
		t.Errorf("one comparison needs %+v, and for three members %+v", one, three[0])
	}
	if ofTwo := alone[1]; ofTwo.ForClaim <= ofTwo.Boards {
		t.Errorf("one of two comparisons needs %+v", ofTwo)
	}
}
