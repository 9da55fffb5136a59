package workers

import (
	"fmt"
	"slices"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/model"
)

// A seating is the worker's side of a roster, whose members may be yet to arrive.
type seating struct {
	roster
	game  *game.Any
	shelf *shelf

	opened   []game.Player // as Players
	missing  []string      // hashes
	arriving []byte        // of missing[0]
	bytes    int
	weights  int
}

// newSeating opens the scripts, and the members that are on the shelf.
func newSeating(r roster, shelf *shelf) (_ *seating, err error) {
	s := &seating{roster: r, shelf: shelf}
	if err := r.validate(); err != nil {
		return nil, err
	}
	if s.game, err = game.Named(r.Game); err != nil {
		return nil, err
	}
	s.opened = make([]game.Player, len(r.Players))
	for at, p := range r.Players {
		if data, shelved := shelf.get(p.Hash); shelved || p.Hash == "" {
			if err := s.open(at, data); err != nil {
				return nil, err
			}
		} else if !slices.Contains(s.missing, p.Hash) {
			s.missing = append(s.missing, p.Hash)
		}
	}
	return s, nil
}

func (s *seating) open(at int, data []byte) (err error) {
	if s.bytes += len(data); s.bytes > mostBytes {
		return errTooLarge
	}
	if s.opened[at], err = s.Players[at].open(s.game, data); err != nil {
		return err
	}
	// Bytes are packed and compressed, so they say little of the memory that a model takes.
	if member, ok := s.opened[at].(interface{ Weights() model.Weights }); ok {
		if s.weights += len(member.Weights().Values); s.weights > mostWeights {
			return fmt.Errorf("the team's members are over the limit of %d weights", mostWeights)
		}
	}
	return nil
}

// add takes the next part of the first missing member.
func (s *seating) add(p part) error {
	if s.bytes+len(s.arriving)+len(p.Data) > mostBytes {
		return errTooLarge
	}
	if s.arriving = append(s.arriving, p.Data...); !p.Last {
		return nil
	}
	hash, data := s.missing[0], s.arriving
	s.missing, s.arriving = s.missing[1:], nil
	if hashOf(data) != hash {
		return fmt.Errorf("the member that arrived is not %.12s", hash)
	}
	// Even one that will not open is kept, or each new attempt would send it again.
	s.shelf.put(hash, data)
	for at, p := range s.Players {
		if p.Hash == hash {
			if err := s.open(at, data); err != nil {
				return err
			}
		}
	}
	return nil
}

// team is for when nobody is missing. Places with the same player share one copy of it.
func (s *seating) team() evaluation.Team {
	team := make(evaluation.Team, len(s.Team))
	for place, at := range s.Team {
		team[place] = s.opened[at]
	}
	return team
}
