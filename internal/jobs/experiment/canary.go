package experiment

import (
	"context"
	"fmt"
	"math"
	"os"

	"github.com/frugal/frugal/agents/players"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
)

// The canary is a scripted team of Assignment, on boards that are never sealed. It tries the
// runner and the statistics, which all games share.
const (
	canaryPlayer = "scripted:exact"
	canaryBoards = 48
)

// canaryScores and canaryVerdicts are its known result. They change only with
// the rules, the draws or the scripted player, and must then be recorded again.
var (
	canaryScores = map[string]float64{
		"S-local": 0.889259, "S-pooled": 0.999077, "S-pooled-reflect": 0.999077,
		"T-one-shot": 0.974678, "T-proposal-only": 0.965369, "T-dialogue": 0.983211, "T-corrupt": 0.867220,
		"T-drip": 0.981469, "T-questions-withheld": 0.983211, "zero": 0.891682,
	}
	canaryVerdicts = []struct {
		verdict evaluation.Verdict
		low     float64 // of the claim's first interval
	}{{evaluation.Supported, 0.076247}, {evaluation.Inconclusive, -0.003656}, {evaluation.Inconclusive, 0.078169}, {evaluation.NotSupported, -0.025205}}
)

// checkCanary plays and judges the canary afresh, with the code that the experiment will use.
func checkCanary(ctx context.Context, options evaluation.Options) error {
	g, err := game.Named(game.First)
	if err != nil {
		return err
	}
	team, err := players.Team(g, players.All(g, canaryPlayer), "")
	if err != nil {
		return err
	}
	found, err := playCanary(ctx, g, team, options)
	if err != nil {
		return fmt.Errorf("the canary: %w", err)
	}
	return checkKnownResult(found)
}

func playCanary(ctx context.Context, g *game.Any, seats evaluation.Team, options evaluation.Options) (SetResult, error) {
	plan, err := ReadPlan("", g, g.Rules)
	if err != nil {
		return SetResult{}, err
	}
	set, err := g.Boards.Draw("main", "validation", 0, canaryBoards)
	if err != nil {
		return SetResult{}, err
	}
	fingerprint, err := game.Fingerprint(set)
	if err != nil {
		return SetResult{}, err
	}
	dir, err := os.MkdirTemp("", "frugal-canary-")
	if err != nil {
		return SetResult{}, err
	}
	defer os.RemoveAll(dir)

	x := newExperiment(dir, Registration{
		Members: []Member{{canaryPlayer, game.SeatOf(seats[0]).Key()}},
		Sets:    []Set{{Name: "canary", Boards: set.Len(), Fingerprint: fingerprint}},
		Plan:    plan,
	}, nil)
	if err := x.play(ctx, admitted{game: g, teams: []team{always(seats)}, sets: []game.Boards{set}}, options); err != nil {
		return SetResult{}, err
	}
	return x.judgeSet(0, evaluation.CurrentScoring)
}

func checkKnownResult(found SetResult) error {
	const off = "the canary is off, so this build cannot be trusted and no set was opened"
	near := func(found, known float64) bool { return math.Abs(found-known) < 1e-6 }
	result := found.Members[0].Result
	for _, arm := range result.Order {
		if known, ok := canaryScores[arm]; ok && !near(result.Arms[arm].Mean, known) {
			return fmt.Errorf("%s: %s scores %.6f, and is known to score %.6f", off, arm, result.Arms[arm].Mean, known)
		}
	}
	for i, known := range canaryVerdicts {
		j := found.Verdicts[i]
		if low := j.Findings[0].Estimates[0].Low; j.Verdict != known.verdict || !near(low, known.low) {
			return fmt.Errorf("%s: claim %s is %s with an interval from %.6f, and is known to be %s with one from %.6f",
				off, j.Name, j.Verdict, low, known.verdict, known.low)
		}
	}
	return nil
}
