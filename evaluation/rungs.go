package evaluation

import (
	"context"
	"slices"

	"github.com/frugal/frugal/game"
)

// AddRungs sets a finished evaluation beside its rungs, unless it has them or its game has no solver.
// A folder lacks them if the program that made it had only the game's core. Nothing is written.
func (s *Stored) AddRungs(ctx context.Context, options Options) (err error) {
	solver, set := s.Recipe.Game.Solver, s.Recipe.Boards
	if solver == nil || s.Rungs != nil {
		return nil
	}
	// The usual numbers of statements, and any others that the arms' efficiencies need.
	s.Statements = []int{1, 4, 8}
	for _, arm := range s.Recipe.Arms {
		if seat, team := solver.Affordable(arm.Rules); seat > 0 {
			s.Statements = append(s.Statements, seat, team)
		}
	}
	slices.Sort(s.Statements)
	s.Statements = slices.Compact(s.Statements)
	s.Rungs, err = solver.Ceilings(ctx, set, game.Survey{
		Statements: s.Statements, Seed: set.Origin().Seed, FirstTies: s.Scoring.FirstTies(),
		Workers: options.Workers, Progress: options.Stage("rungs", 0, set.Len()),
	})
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
