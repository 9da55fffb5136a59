package crossplay

import (
	"fmt"
	"slices"
	"strings"

	"github.com/frugal/frugal/agents/players"
	"github.com/frugal/frugal/agents/transport"
	"github.com/frugal/frugal/game"
)

// An Entrant is a player, and the source that seats it again.
type Entrant struct {
	Source string
	Player game.Player
}

// Enter opens two or more different players, none of them outside the process.
func Enter(g *game.Any, sources []string) ([]Entrant, error) {
	if len(sources) < 2 {
		return nil, fmt.Errorf("cross-play needs at least two players: %s has %s", g.Name, strings.Join(players.Names(g), " "))
	}
	entrants := make([]Entrant, len(sources))
	for i, source := range sources {
		switch {
		case slices.Contains(sources[:i], source):
			return nil, fmt.Errorf("%s is listed twice: each player meets itself anyway", source)
		case transport.Opens(source):
			return nil, fmt.Errorf("cross-play seats members and scripted players: pair %q with one by 'frugal eval --player --partner'", transport.Public(source))
		}
		player, err := players.Open(g, source)
		if err != nil {
			return nil, err
		}
		entrants[i] = Entrant{source, player}
	}
	return entrants, nil
}
