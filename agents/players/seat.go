package players

import (
	"cmp"
	"context"
	"errors"
	"reflect"

	"github.com/frugal/frugal/agents/guest"
	"github.com/frugal/frugal/agents/transport"
	"github.com/frugal/frugal/game"
)

// Settings are for a guest: a player that is a chat endpoint or a program.
type Settings struct {
	transport.Options
	// Prompt is a template's file, or empty for the default.
	Prompt string
	// Bound, if set, shortens the transcript that the guest is sent.
	Bound *guest.Bound
}

// Seated is a team that may hold guests. Close it after play.
type Seated struct {
	Team []game.Player
	// Journal keeps the guests' replies, once it is given a folder.
	Journal transport.Journal

	transports []transport.Transport
}

// Seat opens the source of each seat, for the evaluation in dir. A seat can hold
// a guest only if it has settings: give them only for a source that the user
// named.
func Seat(g *game.Any, seats []game.Seat, dir string, settings []*Settings) (*Seated, error) {
	var (
		sources  []string
		distinct []*Settings
		lineup   = make([]int, len(seats))
	)
	for i, seat := range seats {
		if file, _ := MemberFile(seat, dir); file != "" {
			seat.Source = file
		}
		// Seats that are alike share a player, and so its limits.
		for lineup[i] < len(sources) && (sources[lineup[i]] != seat.Source || !reflect.DeepEqual(distinct[lineup[i]], settings[i])) {
			lineup[i]++
		}
		if lineup[i] == len(sources) {
			sources, distinct = append(sources, seat.Source), append(distinct, settings[i])
		}
	}
	roster, err := Enter(g, sources, dir, distinct)
	if err != nil {
		return &Seated{}, err
	}
	return roster.Seat(lineup...), nil
}

// Play calls play, which works in the first of the folders, and closes the seats. The guests' replies
// are kept there, and those in the others are used too. With no folder, none is kept.
func (s *Seated) Play(ctx context.Context, play func() error, dirs ...string) (err error) {
	if len(dirs) > 0 {
		err = s.Journal.KeepIn(ctx, dirs[0], dirs[1:]...)
	}
	if err == nil {
		err = s.Journal.Play(ctx, play)
	}
	if err == nil {
		err = s.Journal.Confirm(ctx)
	}
	return cmp.Or(err, s.Close())
}

// Guest returns the first of the players that is a guest.
func Guest(seats []game.Seat) (player game.Seat, found bool) {
	for _, player := range seats {
		if transport.Opens(player.Source) {
			return player, true
		}
	}
	return player, false
}

// HasGuests reports whether play would run a command or call an address.
func (s *Seated) HasGuests() bool { return len(s.transports) > 0 }

// Close ends the guests' processes, and makes their replies durable.
func (s *Seated) Close() error {
	var err error
	for _, t := range s.transports {
		err = errors.Join(err, t.Close())
	}
	return errors.Join(err, s.Journal.Close())
}
