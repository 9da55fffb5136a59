// Package village has, for tests, a made-up game of five sites that can be scored by hand.
package village

import (
	_ "embed" // the game

	"github.com/frugal/frugal/games/planning/trip"
)

// Line is the board and a conversation on it, in DialOp's format.
//
//go:embed village.jsonl
var Line string

// Board returns the board.
func Board() trip.Board {
	board, err := trip.Parse([]byte(Line))
	if err != nil {
		panic(err)
	}
	return board
}
