package game

import (
	"context"
	"fmt"
)

// Solver is a game whose exact solver says how good any conversation could be. A rung is
// the mean score of an exact listener that has learned some facts by a fixed rule.
type Solver[B, R any] interface {
	// Rungs lists the rungs' names, in the order in which tables show them.
	Rungs() []string
	// Ceilings returns each rung's score on a set, after each number of statements.
	Ceilings(ctx context.Context, set Boards, survey Survey) (map[string][]float64, error)
	// Affordable returns how many statements one seat can make to a partner that
	// does not know them already, and how many the whole team can.
	Affordable(rules R) (seat, team int)
	// Bounds returns the reference scores of one match, which need no player. firstTies is as in [Survey].
	Bounds(match Match[B, R], firstTies bool) Bounds
}

// A Survey says how to measure the rungs on a set of boards.
type Survey struct {
	// Statements lists the numbers of statements after which the rungs are wanted. None is negative.
	Statements []int
	// Seed fixes the random rungs, and the ties.
	Seed uint64
	// FirstTies has the solver take the first of equal decisions, and not one at random.
	FirstTies bool
	// Workers is 0 for one a core. Progress, if not nil, is told each number of further boards done.
	Workers  int
	Progress func(boards int)
	// Measured, if not nil, is handed the rungs in any measure that the solver has beside the score.
	Measured func(measure Measure, rungs map[string][]float64)
}

// Bounds are reference scores, which need no player.
type Bounds struct {
	// Floor is the mean over all decisions: what is scored with no skill at all.
	Floor float64 `json:"random_matching"`
	// ExactAlone is the exact solver's score on the opener's view, and ExactPooled on all views.
	ExactAlone  float64 `json:"exact_alone"`
	ExactPooled float64 `json:"exact_pooled"`
}

// The rungs between which [Efficiency] is read.
const (
	RandomRung = "random"
	FairRung   = "fair"
)

// Efficiency returns a team's selection efficiency: the share of the distance from the
// random rung to the fair one that its score covers. It is undefined, and ok is false,
// where the two lie within 0.02, since it would then magnify small differences beyond any meaning.
func Efficiency(random, fair, team float64) (efficiency float64, ok bool) {
	if fair-random < 0.02 {
		return 0, false
	}
	return (team - random) / (fair - random), true
}

type erasedSolver[B, R any] struct{ Solver[B, R] }

func (s erasedSolver[B, R]) Ceilings(ctx context.Context, set Boards, survey Survey) (map[string][]float64, error) {
	for _, count := range survey.Statements {
		if count < 0 {
			return nil, fmt.Errorf("a number of statements must be at least 0, not %d", count)
		}
	}
	return s.Solver.Ceilings(ctx, set, survey)
}

func (s erasedSolver[B, R]) Affordable(rules any) (seat, team int) {
	return s.Solver.Affordable(rules.(R))
}

func (s erasedSolver[B, R]) Bounds(match Match[any, any], firstTies bool) Bounds {
	m, _ := typed[B, R](match) // it was played
	return s.Solver.Bounds(m, firstTies)
}
