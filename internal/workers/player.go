package workers

import (
	"crypto/sha256"
	"encoding"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/frugal/frugal/agents/players"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
)

// A player tells a worker who someone is: one of the game's scripts, or else a member.
type player struct {
	Script string `json:"script,omitempty"`
	// Hash is the SHA-256 of a member's bytes.
	Hash string `json:"hash,omitempty"`
	// Is says whom the worker must arrive at.
	Is likeness `json:"is"`
}

// A likeness is equal for players that play alike. It has the Go type, because a player
// that wraps another may take over its name, identity and bytes, and yet act otherwise.
type likeness struct {
	Seat game.Seat `json:"seat"`
	Type string    `json:"type"`
}

func likenessOf(p game.Player) likeness { return likeness{game.SeatOf(p), fmt.Sprintf("%T", p)} }

func (l likeness) String() string { return fmt.Sprintf("%v, a %s", l.Seat, l.Type) }

// A roster is a game and a team, in which each player is listed once.
type roster struct {
	Game    string   `json:"game"`
	Players []player `json:"players"`
	// Team has an index into Players for each of its places.
	Team []int `json:"team"`
}

func (r roster) validate() error {
	switch {
	case len(r.Players) > mostPlayers || len(r.Team) > mostPlaces:
		return fmt.Errorf("the team has %d players in %d places, and a worker seats %d in %d", len(r.Players), len(r.Team), mostPlayers, mostPlaces)
	case slices.ContainsFunc(r.Team, func(at int) bool { return at < 0 || at >= len(r.Players) }):
		return fmt.Errorf("the team has a place for none of its %d players", len(r.Players))
	}
	return nil
}

// A lineup is the coordinator's side of a roster, or of a training, which has no game.
type lineup struct {
	roster
	game     *game.Any
	members  map[string][]byte // by hash
	training *training
}

func lineUp(g *game.Any, team evaluation.Team) (lineup, error) {
	l := lineup{roster: roster{Game: g.Name}, game: g, members: map[string][]byte{}}
	// A worker has only the name, and would take a variant for the game that it knows.
	if known, _ := game.Named(g.Name); known == nil || known != g && !reflect.DeepEqual(known.Typed, g.Typed) {
		return l, fmt.Errorf("workers play only registered games, and this %s is not one", g.Name)
	}
	listed, size := map[likeness]int{}, 0
	for _, p := range team {
		is := likenessOf(p)
		at, known := listed[is]
		if !known {
			sent, data, err := describe(g, p, is)
			if err != nil {
				return l, err
			}
			if size += len(data); size > mostBytes {
				return l, errTooLarge
			}
			at, l.Players = len(l.Players), append(l.Players, sent)
			if listed[is] = at; sent.Hash != "" {
				l.members[sent.Hash] = data
			}
		}
		l.Team = append(l.Team, at)
	}
	return l, l.validate()
}

// describe returns a player as it travels, and a member's bytes.
func describe(g *game.Any, p game.Player, is likeness) (_ player, data []byte, err error) {
	for _, key := range slices.Sorted(maps.Keys(g.Scripts)) {
		if likenessOf(players.As(g.Scripts[key], is.Seat.Key())) == is {
			return player{Script: key, Is: is}, nil, nil
		}
	}
	member, ok := p.(encoding.BinaryMarshaler)
	if !ok || g.Members == nil {
		return player{}, nil, fmt.Errorf("workers seat only members and scripted players, and %s is neither", p.Name())
	}
	data, err = member.MarshalBinary()
	return player{Hash: hashOf(data), Is: is}, data, err
}

func hashOf(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

// open returns the player, given a member's bytes.
func (p player) open(g *game.Any, data []byte) (opened game.Player, err error) {
	switch script := g.Scripts[p.Script]; {
	case p.Hash == "" && script == nil:
		err = fmt.Errorf("%s has no scripted player %.100q", g.Name, p.Script)
	case p.Hash == "":
		opened = players.As(script, p.Is.Seat.Key())
	case g.Members == nil:
		err = fmt.Errorf("%s has no members", g.Name)
	default:
		opened, err = g.Members.Decode(data)
	}
	if err == nil && likenessOf(opened) != p.Is {
		err = fmt.Errorf("%v, would be %v on this worker", p.Is, likenessOf(opened))
	}
	return opened, err
}
