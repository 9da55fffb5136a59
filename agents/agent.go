package agents

import (
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/game"
)

// An Agent writes Assignment's records: it has the methods
//
//	Name() string
//	Act(ctx context.Context, seen conductor.Observation, random *rand.Rand) (conductor.Reply, error)
//
// A player of another game is a [game.Agent] of that game's observation.
type Agent interface {
	game.Agent[conductor.Observation]
}
