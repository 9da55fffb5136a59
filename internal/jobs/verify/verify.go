package verify

import (
	"context"
	"errors"
	"fmt"

	"github.com/frugal/frugal/agents/players"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/games/dialop"
	"github.com/frugal/frugal/internal/companions/studies"
	"github.com/frugal/frugal/internal/companions/studies/all"
	"github.com/frugal/frugal/internal/companions/task"
	"github.com/frugal/frugal/internal/jobs/crossplay"
	"github.com/frugal/frugal/internal/jobs/experiment"
	"github.com/frugal/frugal/internal/jobs/run"
)

// Verified is a folder of episodes that passed every check.
type Verified struct {
	Folder   string `json:"folder"`
	Digest   string `json:"digest"`
	Episodes int    `json:"episodes"`
	Failed   int    `json:"failed"`
}

// Folder checks dir, and each evaluation that is part of it. With play, the members also play everything again.
func Folder(ctx context.Context, dir string, play bool, options evaluation.Options) (verified []Verified, err error) {
	evaluations := []string{dir}
	switch {
	case play && dialop.Is(dir):
		return nil, errors.New("--play is for members, which do not play DialOp's rules")
	case play && studies.Is(dir):
		return nil, errors.New("--play does not go with a study: run it into another folder, and compare the digests")
	case dialop.Is(dir):
		return games(ctx, dir)
	case studies.Is(dir):
		return study(ctx, dir)
	case play && task.Is(dir):
		return nil, errors.New("--play does not go with a task: 'frugal task test' works every figure out afresh")
	case task.Is(dir):
		folder, err := task.Open(dir)
		if err != nil {
			return nil, err
		}
		return []Verified{}, folder.Verify()
	case run.Is(dir):
		evaluations, err = run.Verify(ctx, dir)
	case crossplay.Is(dir):
		evaluations, err = crossplay.Verify(dir)
	case experiment.Is(dir):
		var stored *experiment.Stored
		if stored, err = experiment.Open(dir); err == nil {
			evaluations, err = stored.Verify()
		}
	}
	for i := 0; err == nil && i < len(evaluations); i++ {
		var more []Verified
		more, err = withLadders(ctx, evaluations[i], play, options)
		verified = append(verified, more...)
	}
	return verified, err
}

func games(ctx context.Context, dir string) ([]Verified, error) {
	stored, err := dialop.Open(dir)
	if err != nil {
		return nil, err
	}
	result, err := stored.Verify(ctx)
	if err == nil {
		_, guest := players.Guest(stored.Recipe.Players)
		err = replies(dir, guest && result.Episodes > 0)
	}
	return []Verified{{dir, result.Digest, result.Episodes, result.Failed}}, err
}

func study(ctx context.Context, dir string) ([]Verified, error) {
	s, err := all.In(dir)
	if err != nil {
		return nil, err
	}
	result, err := s.Verify(ctx, dir)
	if err == nil {
		err = replies(dir, false)
	}
	return []Verified{{dir, result.Digest, result.Boards * len(result.Order), 0}}, err
}

// withLadders checks the evaluation in dir, and then its finished ladders.
func withLadders(ctx context.Context, dir string, play bool, options evaluation.Options) ([]Verified, error) {
	stored, err := evaluation.Open(dir)
	if err != nil {
		return nil, err
	}
	ladders, err := stored.Ladders()
	if err != nil {
		return nil, err
	}
	var team evaluation.Team
	if play {
		if guest, found := players.Guest(stored.Recipe.Players); found {
			return nil, fmt.Errorf("%s: --play would call %q, which need not repeat itself: verify without it", stored.Dir, guest.Source)
		}
		if team, err = players.Team(stored.Recipe.Players, stored.Dir); err != nil {
			return nil, err
		}
	}
	var verified []Verified
	for _, each := range append([]*evaluation.Stored{stored}, ladders...) {
		result, err := each.Verify(ctx, options)
		if err == nil {
			err = repliesOf(each)
		}
		if err == nil && play {
			err = each.PlayAgain(ctx, team, options)
		}
		if err != nil {
			return nil, err
		}
		verified = append(verified, Verified{each.Dir, result.Digest, each.Recipe.Episodes() - result.Failed(), result.Failed()})
	}
	return verified, nil
}
