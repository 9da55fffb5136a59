package assignment

import (
	"context"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/ceilings"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/random"
	"github.com/frugal/frugal/internal/survey"
)

// Rungs lists the names of the rungs in package ceilings.
func (Rulebook) Rungs() (names []string) {
	for rung := range ceilings.Rungs {
		names = append(names, rung.String())
	}
	return names
}

// Ceilings returns each rung's mean score after each number of statements.
func (Rulebook) Ceilings(ctx context.Context, set game.Boards, s game.Survey) (map[string][]float64, error) {
	ties := ceilings.RandomTies
	if s.FirstTies {
		ties = ceilings.FirstTies
	}
	var total ceilings.Tally
	err := survey.InChunks(ctx, set, survey.Options{Workers: s.Workers, Progress: s.Progress},
		func(tally *ceilings.Tally, index int, board any) error {
			tally.Add(ties.Measure(board.(boards.Board), s.Statements, s.Seed, index))
			return nil
		},
		func(tally ceilings.Tally) error {
			total.Merge(tally)
			return nil
		})
	rungs := map[string][]float64{}
	for _, scores := range total.Means() {
		for rung := range ceilings.Rungs {
			rungs[rung.String()] = append(rungs[rung.String()], scores[rung])
		}
	}
	return rungs, err
}

// Affordable returns how many statements one seat, and both, can make to a
// partner that does not know them already.
func (Rulebook) Affordable(rules conductor.Rules) (seat, team int) {
	if rules.NoStatements || rules.Pooled || rules.Schedule == conductor.Solo {
		return 0, 0
	}
	seat = min(rules.Budget/rules.Prices.Statement, boards.Cells)
	return seat, min(2*seat, boards.Cells)
}

// Bounds scores a random matching, and the exact solver on one view and on both.
func (Rulebook) Bounds(m game.Match[boards.Board, conductor.Rules], firstTies bool) game.Bounds {
	board := m.Board
	if !firstTies {
		board = boards.Relabel(random.Stream(m.Seed, "ties")).Board(board)
	}
	solved := func(known boards.CellSet) float64 {
		matching, _ := board.Known(known).Best()
		return board.Score(matching)
	}
	return game.Bounds{Floor: meanOfAllMatchings(board), ExactAlone: solved(board.Seen[m.Opener]), ExactPooled: solved(board.Seen[0] | board.Seen[1])}
}

// meanOfAllMatchings needs only the eight rotations: like all the matchings
// together, they use each cell equally often.
func meanOfAllMatchings(board boards.Board) float64 {
	sum := 0.0
	for shift := range boards.Size {
		var matching boards.Matching
		for reviewer := range matching {
			matching[reviewer] = uint8((reviewer + shift) % boards.Size)
		}
		sum += board.Score(matching)
	}
	return sum / boards.Size
}
