package gametest_test

import (
	"math/rand/v2"
	"testing"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/game/gametest"
	"github.com/frugal/frugal/games/assignment"
	"github.com/frugal/frugal/games/dialop"
)

// redrawTable often leaves the partner its scale, since no statement would otherwise be true of both boards.
func redrawTable(b boards.Board, seat int, random *rand.Rand) boards.Board {
	for cell := range (^b.Seen[seat]).All() {
		b.Table[cell] = uint8(random.IntN(100))
	}
	if b.Seen[1-seat] = boards.CellSet(random.Uint64()); random.IntN(2) == 0 {
		b.Scale[1-seat] = 1 + 9*random.Float64()
	}
	return b
}

func TestTheBuiltInGamesKeepTheLaws(t *testing.T) {
	for g, pooled := range map[*game.Any][]string{assignment.Game: {"S-pooled", "S-pooled-reflect"}, dialop.Game: nil} {
		t.Run(g.Name, func(t *testing.T) {
			t.Parallel()
			if err := gametest.Check(g, gametest.Options[boards.Board]{Redraw: redrawTable, Pooled: pooled, Seed: 1}); err != nil {
				t.Error(err)
			}
		})
	}
}
