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

// begunIn returns the players of the pairs that were begun in dir.
func begunIn(dir string) (begun []game.Seat, err error) {
	pairs, _, err := Progress(dir)
	for _, pair := range pairs {
		if stored, err := evaluation.Open(pair); err == nil { // playing the pair reports any damage
			for _, seat := range stored.Recipe.Players {
				begun = append(begun, game.Seat{Source: seat.Source, Identity: seat.Key()})
			}
		}
	}
	return begun, err
}

// seatAgain makes each entrant the player that it was in the pairs begun, and returns them as pairs are to name them.
// A server may move, so an endpoint keeps the address at which it was begun, unless another entrant is there.
func seatAgain(entrants []players.Entrant, begun []game.Seat) []game.Seat {
	seats := make([]game.Seat, len(entrants))
	for i := range entrants {
		e := &entrants[i]
		for _, then := range begun {
			e.Player = players.As(e.Player, then.Identity)
		}
		seats[i] = game.Seat{Source: e.Source, Identity: e.Key()}
	}
	for i, seat := range seats {
		at := slices.IndexFunc(begun, func(then game.Seat) bool { return then.Identity == seat.Identity && !slices.Contains(seats, then) })
		if at >= 0 && transport.IsEndpoint(seat.Source) && !slices.Contains(begun, seat) {
			seats[i] = begun[at]
		}
	}
	return seats
}
