package planning

import (
	"context"
	"math/rand/v2"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/planning/booking"
	"github.com/frugal/frugal/games/planning/route"
	"github.com/frugal/frugal/games/planning/trip"
	"github.com/frugal/frugal/internal/random"
	"github.com/frugal/frugal/internal/survey"
)

// fewBoards is the size of a file up to which one random draw a board would leave the rung too noisy to compare with.
const fewBoards = 200

// Rungs lists the names of the rungs in package route.
func (Rulebook) Rungs() (names []string) {
	for rung := range route.Rungs {
		names = append(names, rung.String())
	}
	return names
}

// Ceilings returns each rung's mean norm, and hands on its regret, after each number of statements.
func (Rulebook) Ceilings(ctx context.Context, set game.Boards, s game.Survey) (map[string][]float64, error) {
	scores, regrets := map[string][]float64{}, map[string][]float64{}
	for rung := range route.Rungs {
		scores[rung.String()], regrets[rung.String()] = make([]float64, len(s.Statements)), make([]float64, len(s.Statements))
	}
	type reading struct {
		norms [route.Rungs][]float64
		scale route.Scale
	}
	few, count := set.Origin().Listed() && set.Len() <= fewBoards, float64(set.Len())
	err := survey.InChunks(ctx, set, survey.Options{Workers: s.Workers, Progress: s.Progress},
		func(chunk *[]reading, index int, one any) error {
			board := one.(trip.Board)
			var stream *rand.Rand
			if !few || len(board.Preferences) > trip.MaxDrawn+1 { // any more have too many choices to try
				stream = random.Stream(s.Seed, "rungs", uint64(index))
			}
			judge := route.NewJudge(board, s.FirstTies)
			*chunk = append(*chunk, reading{judge.Measure(s.Statements, stream), judge.Scale()})
			return nil
		},
		func(chunk []reading) error {
			for _, r := range chunk {
				for rung := range route.Rungs {
					for i, norm := range r.norms[rung] {
						scores[rung.String()][i] += norm / count
						regrets[rung.String()][i] += (1 - norm) * float64(r.scale.Best-r.scale.Worst) / count
					}
				}
			}
			return nil
		})
	if s.Measured != nil {
		s.Measured(booking.Regret, regrets)
	}
	return scores, err
}

// Affordable returns how many preferences the user can tell. The assistant tells none.
func (Rulebook) Affordable(rules booking.Rules) (seat, team int) {
	if rules.NoStatements || rules.Pooled || rules.Schedule == game.Solo {
		return 0, 0
	}
	seat = min(rules.Budget/rules.Prices.Statement, trip.MaxDrawn)
	return seat, seat
}

// Bounds scores a random itinerary, and the exact solver with no preference and with all, but no weights.
func (Rulebook) Bounds(m match, firstTies bool) game.Bounds {
	judge := route.NewJudge(m.Board, firstTies)
	return game.Bounds{Floor: judge.Floor(), ExactAlone: judge.Told(nil), ExactPooled: judge.Told(trip.Unweighted(m.Board.Shown()))}
}
