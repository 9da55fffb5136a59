package crossplay

import (
	"fmt"
	"slices"
	"strings"

	"github.com/frugal/frugal/agents/players"
	"github.com/frugal/frugal/agents/transport"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
)

// checkEntrants requires two or more different players.
func checkEntrants(g *game.Any, entrants []players.Entrant) error {
	if len(entrants) < 2 {
		return fmt.Errorf("cross-play needs at least two players: %s has %s", g.Name, strings.Join(players.Names(g), " "))
	}
	for i, e := range entrants {
		if slices.ContainsFunc(entrants[:i], func(other players.Entrant) bool { return other.Source == e.Source && other.Key() == e.Key() }) {
			return fmt.Errorf("%s is listed twice: each player meets itself anyway", e.Source)
		}
	}
	return nil
}

// seatsIn returns the entrants as pairs in dir are to name them. A server may move, so
// an endpoint keeps the address at which it was begun, unless another entrant is there.
func seatsIn(dir string, entrants []players.Entrant) ([]game.Seat, error) {
	seats := make([]game.Seat, len(entrants))
	for i, e := range entrants {
		seats[i] = game.Seat{Source: e.Source, Identity: e.Key()}
	}
	pairs, _, err := Progress(dir)
	var begun []game.Seat
	for _, pair := range pairs {
		if stored, err := evaluation.Open(pair); err == nil { // playing the pair reports any damage
			begun = append(begun, game.Seat{Source: stored.Recipe.Players[0].Source, Identity: stored.Recipe.Players[0].Key()})
		}
	}
	for i, seat := range seats {
		at := slices.IndexFunc(begun, func(then game.Seat) bool { return then.Identity == seat.Identity && !slices.Contains(seats, then) })
		if at >= 0 && transport.IsEndpoint(seat.Source) && !slices.Contains(begun, seat) {
			seats[i] = begun[at]
		}
	}
	return seats, err
}
