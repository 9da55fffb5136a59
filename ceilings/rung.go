package ceilings

import "github.com/frugal/frugal/game"

// A Rung is a rule for what a listener learns.
type Rung int

// The rungs, in the order in which tables show them.
const (
	// Alone learns nothing.
	Alone Rung = iota
	// Random learns the partner's cells that it lacks, in random order.
	Random
	// Tell learns those same cells, highest first.
	Tell
	// Ask asks for the first cell of its current matching that it has neither
	// seen nor asked for, or else the lowest such cell. A question counts as a
	// statement even if the partner cannot answer it.
	Ask
	// Fair is the better of Tell and Ask, for each board and listener.
	Fair
	// Omniscient learns, of the partner's cells that it lacks, the one that
	// leaves the highest true score.
	Omniscient
	// RandomBlind hears any of the partner's cells, in random order.
	RandomBlind
	// TellBlind hears any of the partner's cells, highest first.
	TellBlind

	// Rungs is the number of rungs: range over it to visit each.
	Rungs
)

var rungNames = [Rungs]string{"alone", "random", "tell", "ask", "fair", "omniscient", "random-blind", "tell-blind"}

// String returns the rung's name in tables and JSON, such as "tell-blind".
func (r Rung) String() string { return rungNames[r] }

// Scores holds each rung's score after some number of statements.
type Scores [Rungs]float64

// Efficiency returns a team's [game.Efficiency] between [Random] and [Fair], on the same boards.
func (s Scores) Efficiency(team float64) (efficiency float64, ok bool) {
	return game.Efficiency(s[Random], s[Fair], team)
}
