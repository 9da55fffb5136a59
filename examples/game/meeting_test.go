package main

import (
	"math/rand/v2"
	"testing"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/game/gametest"
)

func TestLaws(t *testing.T) {
	redraw := func(b board, seat int, random *rand.Rand) board {
		for i := range seats * slots {
			// Some ratings stay, so that some statements are true of both boards.
			if i/slots != seat && random.IntN(2) == 0 {
				b[i/slots][i%slots] = random.IntN(10)
			}
		}
		return b
	}
	if err := gametest.Check(game.New(meeting{}), gametest.Options[board]{Redraw: redraw, Pooled: []string{"S-pooled"}}); err != nil {
		t.Error(err)
	}
}
