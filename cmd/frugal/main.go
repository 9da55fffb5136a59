// Frugal studies how well small models solve a problem by talking within a
// budget. Run "frugal --help" for its commands.
package main

import (
	"github.com/frugal/frugal/cli"
	"github.com/frugal/frugal/games/assignment"
	"github.com/frugal/frugal/games/dialop"
	"github.com/frugal/frugal/games/mediation"
	"github.com/frugal/frugal/games/planning"
)

func main() {
	cli.Main(assignment.Game, dialop.Game, planning.Game, planning.FreeText, mediation.Game, mediation.FreeText)
}
