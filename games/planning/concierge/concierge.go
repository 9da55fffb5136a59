package concierge

import (
	"math/rand/v2"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/planning/booking"
)

// A Policy plays either seat.
type Policy struct {
	// Replies is set for a team that goes back and forth. Otherwise the user says at once all
	// that it can afford, and accepts the one proposal.
	Replies bool
}

// Policies has each policy under its player's name.
var Policies = map[string]Policy{"exact": {Replies: true}, "tell": {}}

// Record returns the policy's record for an observation. It is always legal.
func (p Policy) Record(seen *booking.Observation) booking.Record {
	if seen.Seat == booking.Assistant {
		return p.assist(seen)
	}
	return p.respond(seen)
}

// Players returns the policies as players of the priced rules.
func Players() map[string]game.Player {
	players := map[string]game.Player{}
	for name, policy := range Policies {
		players[name] = game.Script(name, func(seen booking.Observation, _ *rand.Rand) string { return policy.Record(&seen).String() })
	}
	return players
}
