package export

import (
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/selfplay"
)

// A Source is one log of episodes.
type Source struct {
	// Head has the fields that start each line.
	Head map[string]any

	log      evaluation.Log
	boards   game.Origin
	players  []game.Seat
	playSeed uint64
	// place is for a log of self-play, which knows its episodes only by their order.
	place func(index int) selfplay.Place
}

// Of returns an evaluation's.
func Of(s *evaluation.Stored) Source {
	return Source{log: s.Log(), boards: s.Recipe.Boards.Origin(), players: s.Recipe.Players, playSeed: s.Recipe.Seed}
}

// OfRollouts returns that of one of self-play's logs.
func OfRollouts(r selfplay.Rollouts) Source {
	return Source{
		Head: map[string]any{"lineage": r.Lineage, "generation": r.Generation, "learner": r.Learner},
		log:  r.Log, boards: r.Boards, place: r.Place,
	}
}

// Names has that of each seat's player.
func (s Source) Names() (names []string) {
	for _, seat := range s.players {
		names = append(names, seat.String())
	}
	return names
}
