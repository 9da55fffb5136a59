package crossplay

import (
	"errors"
	"fmt"
	"slices"

	"github.com/frugal/frugal/agents"
	"github.com/frugal/frugal/agents/players"
	"github.com/frugal/frugal/agents/transport"
)

// An Entrant is an agent, and the source that seats it again.
type Entrant struct {
	Source string
	Agent  agents.Agent
}

// Enter opens two or more different players, none of them outside the process.
func Enter(sources []string) ([]Entrant, error) {
	if len(sources) < 2 {
		return nil, errors.New("cross-play needs at least two players, such as builtin:frozen scripted:exact")
	}
	entrants := make([]Entrant, len(sources))
	for i, source := range sources {
		switch {
		case slices.Contains(sources[:i], source):
			return nil, fmt.Errorf("%s is listed twice: each player meets itself anyway", source)
		case transport.Opens(source):
			return nil, fmt.Errorf("cross-play seats members and scripted players: pair %q with one by 'frugal eval --player --partner'", transport.Public(source))
		}
		agent, err := players.Open(source)
		if err != nil {
			return nil, err
		}
		entrants[i] = Entrant{source, agent}
	}
	return entrants, nil
}
