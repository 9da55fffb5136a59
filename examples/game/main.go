// This program is the whole frugal command line, with one more game: three people choose
// a time to meet. Each knows only how well the twelve slots suit itself, and can afford
// to tell of three. docs/games.md walks through it.
package main

import (
	"github.com/frugal/frugal/cli"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/assignment"
	"github.com/frugal/frugal/games/dialop"
)

func main() { cli.Main(assignment.Game, dialop.Game, game.New(meeting{})) }
