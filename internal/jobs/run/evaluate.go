package run

import (
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/frugal/frugal/agents/member/core"
	"github.com/frugal/frugal/agents/players"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/jobs/experiment"
)

// baselineFolder holds the full dialogue of the member that self-play began from.
const baselineFolder = "baseline"

// sealedFolder holds the seal, the registration and the log of openings.
const (
	sealedFolder     = "sealed"
	registrationFile = "registration.toml"
)

// evaluate plays the frozen member's arms on test boards, and the start's dialogue on the same ones.
// A run that can give no verdict is still played, unsealed.
func (p *programme) evaluate(ctx context.Context) error {
	arms, err := p.config.ArmsUnder(p.training.Rules)
	if err != nil {
		return err
	}
	if p.testBoards, err = p.training.Game.Boards.Draw(p.training.Boards, game.Test, p.config.Seed, p.config.Evaluation.Boards); err != nil {
		return err
	}
	var result evaluation.Result
	switch sealed, err := p.playSealed(ctx, arms); {
	case err == nil:
		p.Sealed, result = &sealed, sealed.Sets[0].Members[0].Result
	case errors.Is(err, experiment.ErrRefused):
		p.NoVerdicts = strings.TrimPrefix(err.Error(), experiment.ErrRefused.Error()+": ")
		if result, err = p.play(ctx, evaluation.Subfolder, p.frozen, FrozenFile, arms); err != nil {
			return err
		}
	default:
		return err
	}
	p.Result = &result
	if _, played := result.Arms[game.Treatment]; !played {
		return nil
	}
	dialogue := slices.DeleteFunc(slices.Clone(arms), func(arm evaluation.Arm) bool { return arm.Name != game.Treatment })
	if _, err := p.play(ctx, baselineFolder, p.start, p.History.Lineages[0].Generations[0].Member, dialogue); err != nil {
		return err
	}
	p.Lead, err = lead(p.training.Dir, result.Scoring)
	return err
}

// playSealed seals the test boards, registers E1's claims on them, and opens them.
func (p *programme) playSealed(ctx context.Context, arms []evaluation.Arm) (experiment.Result, error) {
	if p.config.Evaluation.HasPartner() {
		return experiment.Result{}, fmt.Errorf("%w: the claims are about a member in every seat, and this one has a partner", experiment.ErrRefused)
	}
	dir := filepath.Join(p.training.Dir, sealedFolder)
	seal, file := filepath.Join(dir, p.testBoards.Origin().Name+".toml"), filepath.Join(dir, registrationFile)
	if _, err := experiment.WriteSeal(seal, p.training.Game, p.testBoards, "the last step of a run"); err != nil {
		return experiment.Result{}, err
	}
	plan, err := experiment.DefaultPlan(p.training.Game, arms)
	if err != nil {
		return experiment.Result{}, err
	}
	plan.PlaySeed = p.config.Seed
	registration, err := experiment.Draft(file, plan, []string{filepath.Join(p.training.Dir, FrozenFile)}, []string{seal})
	if err != nil {
		return experiment.Result{}, err
	}
	if err := registration.Write(file); err != nil {
		return experiment.Result{}, err
	}
	return experiment.Run(ctx, filepath.Join(p.training.Dir, experiment.Subfolder), file, experiment.Options{
		Evaluation: p.options.Evaluation,
		Folder:     func(string, int) string { return path.Join("..", evaluation.Subfolder) },
	})
}

func (p *programme) play(ctx context.Context, folder string, m *core.Member, file string, arms []evaluation.Arm) (evaluation.Result, error) {
	team, seats, err := p.config.Evaluation.Team(p.training.Game, m.Player(), players.Stored+path.Join("..", file))
	if err != nil {
		return evaluation.Result{}, err
	}
	recipe := evaluation.Recipe{Game: p.training.Game, Boards: p.testBoards, Arms: arms, Seed: p.config.Seed, Players: seats}
	stored, err := evaluation.Run(ctx, filepath.Join(p.training.Dir, folder), recipe, team, p.options.Evaluation)
	if err != nil {
		return evaluation.Result{}, err
	}
	return stored.Result, nil
}

// lead works out [Outcome.Lead] from the stored episodes.
func lead(dir string, scoring evaluation.Scoring) (*evaluation.Estimate, error) {
	var scores [2][]float64
	for i, folder := range []string{evaluation.Subfolder, baselineFolder} {
		stored, err := evaluation.Open(filepath.Join(dir, folder))
		if err == nil {
			scores[i], err = stored.Scores(game.Treatment)
		}
		if err != nil {
			return nil, err
		}
	}
	estimate, err := scoring.On(nil).Paired(scores[0], scores[1])
	return &estimate, err
}
