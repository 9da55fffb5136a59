package mediation

import (
	"context"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/mediation/flights"
	"github.com/frugal/frugal/games/mediation/rooms"
	"github.com/frugal/frugal/internal/random"
	"github.com/frugal/frugal/internal/survey"
)

func (priced) Rungs() (names []string) {
	for _, rung := range flights.Rungs {
		names = append(names, rung.Name)
	}
	return names
}

// Ceilings counts the statements of each user, and also gives the rungs' regret.
func (priced) Ceilings(ctx context.Context, set game.Boards, s game.Survey) (map[string][]float64, error) {
	scores, regrets := map[string][]float64{}, map[string][]float64{}
	for _, rung := range flights.Rungs {
		scores[rung.Name], regrets[rung.Name] = make([]float64, len(s.Statements)), make([]float64, len(s.Statements))
	}
	err := survey.InChunks(ctx, set, survey.Options{Workers: s.Workers, Progress: s.Progress},
		func(chunk *[]reading, index int, board any) error {
			*chunk = append(*chunk, measure(board.(flights.Board), index, s)...)
			return nil
		},
		func(chunk []reading) error {
			for _, r := range chunk {
				scores[r.rung][r.column] += r.score
				regrets[r.rung][r.column] += r.regret
			}
			return nil
		})
	for name := range scores {
		for column := range s.Statements {
			scores[name][column] /= float64(set.Len())
			regrets[name][column] /= float64(set.Len())
		}
	}
	if s.Measured != nil {
		s.Measured(flights.Regret, regrets)
	}
	return scores, err
}

// A reading is one rung on one board, after one of a survey's numbers of statements.
type reading struct {
	rung          string
	column        int
	score, regret float64
}

func measure(board flights.Board, index int, s game.Survey) (readings []reading) {
	_, scale := board.Solve()
	for _, rung := range flights.Rungs {
		var points float64
		for column, statements := range s.Statements {
			if column == 0 || !rung.Fixed {
				// Each column starts the same stream, so that more statements add to fewer.
				points = rung.Points(board, statements, s.FirstTies, random.Stream(s.Seed, "rungs", uint64(index)))
			}
			readings = append(readings, reading{rung.Name, column, scale.Norm(points), float64(scale.Best) - points})
		}
	}
	return readings
}

// Affordable gives one number twice, since a rung counts the statements of each user.
func (priced) Affordable(r rooms.Rules) (seat, team int) {
	const everyEvent = 64
	if r.NoStatements || r.Pooled || r.Schedule == game.Solo {
		return 0, 0
	}
	each := min(r.Budget/r.Prices.Statement, everyEvent)
	return each, each
}

func (priced) Bounds(m game.Match[flights.Board, rooms.Rules], firstTies bool) game.Bounds {
	_, scale := m.Board.Solve()
	score := func(rung flights.Rung) float64 { return scale.Norm(rung.Points(m.Board, 0, firstTies, nil)) }
	return game.Bounds{Floor: score(flights.AnyPair), ExactAlone: score(flights.Alone), ExactPooled: score(flights.Pooled)}
}
