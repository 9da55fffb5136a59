package evaluation

import (
	"context"
	"slices"
	"sync"

	"github.com/frugal/frugal/game"
)

// AddRungs sets a finished evaluation beside its rungs, unless it has them or its game has no solver.
// A folder lacks them if the program that made it had only the game's core. Nothing is written.
func (s *Stored) AddRungs(ctx context.Context, options Options) error {
	if s.Recipe.Game.Solver == nil || s.Rungs != nil {
		return nil
	}
	return s.setRungs(s.Recipe.rungs(ctx, s.Scoring, options))
}

// rungsBeside starts on the rungs, which no machine can help with, so that machines play meanwhile.
// It returns what takes the place of AddRungs, and what stops the work if that is not called.
func (s *Stored) rungsBeside(ctx context.Context, workers int) (add func() error, stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var (
		surveying sync.WaitGroup
		rungs     map[string][]float64
		err       error
	)
	surveying.Go(func() { rungs, err = s.Recipe.rungs(ctx, CurrentScoring, Options{Workers: workers}) })
	return func() error { surveying.Wait(); return s.setRungs(rungs, err) }, func() { cancel(); surveying.Wait() }
}

// statements returns the usual numbers of statements, and any others that the arms' efficiencies need.
func (r Recipe) statements() []int {
	statements := []int{1, 4, 8}
	for _, arm := range r.Arms {
		if seat, team := r.Game.Solver.Affordable(arm.Rules); seat > 0 {
			statements = append(statements, seat, team)
		}
	}
	slices.Sort(statements)
	return slices.Compact(statements)
}

func (r Recipe) rungs(ctx context.Context, scoring Scoring, options Options) (map[string][]float64, error) {
	return r.Game.Solver.Ceilings(ctx, r.Boards, game.Survey{
		Statements: r.statements(), Seed: r.Boards.Origin().Seed, FirstTies: scoring.FirstTies(),
		Workers: options.Workers, Progress: options.Stage("rungs", 0, r.Boards.Len()),
	})
}

// setRungs also gives the arms their efficiencies.
func (s *Stored) setRungs(rungs map[string][]float64, err error) error {
	solver := s.Recipe.Game.Solver
	s.Statements, s.Rungs = s.Recipe.statements(), rungs
	if err != nil || s.Rungs[game.RandomRung] == nil || s.Rungs[game.FairRung] == nil {
		return err
	}
	for _, arm := range s.Recipe.Arms {
		summary := s.Arms[arm.Name]
		after := func(statements int) *float64 {
			at := slices.Index(s.Statements, statements)
			return s.Scoring.efficiency(s.Rungs[game.RandomRung][at], s.Rungs[game.FairRung][at], summary.Score.Mean)
		}
		if seat, team := solver.Affordable(arm.Rules); seat > 0 && summary.Episodes > 0 {
			summary.Efficiency, summary.TeamEfficiency = after(seat), after(team)
			s.Arms[arm.Name] = summary
		}
	}
	return nil
}
