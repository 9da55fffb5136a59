package players

import (
	"cmp"
	"errors"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/frugal/frugal/agents/guest"
	"github.com/frugal/frugal/agents/transport"
	"github.com/frugal/frugal/game"
)

// Settings are for a guest: a player that is a chat endpoint or a program.
type Settings struct {
	transport.Options
	// Prompt is a template's file, or empty for the default.
	Prompt string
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
func Seat(g *game.Any, seats []game.Seat, dir string, settings []*Settings) (s *Seated, err error) {
	s = &Seated{Team: make([]game.Player, len(seats))}
	for first, seat := range seats {
		if s.Team[first] != nil {
			continue
		}
		// Seats that are alike share a player, and so its limits.
		var alike []int
		for i, other := range seats {
			if other.Source == seat.Source && reflect.DeepEqual(settings[i], settings[first]) {
				alike = append(alike, i)
			}
		}
		var player game.Player
		if file, ok := strings.CutPrefix(seat.Source, Stored); ok {
			player, err = Open(g, filepath.Join(dir, file))
		} else if settings[first] == nil || !transport.Opens(seat.Source) {
			player, err = Open(g, seat.Source)
		} else {
			player, err = s.invite(g, seat.Source, withholding(*settings[first], seats, settings, alike), alike)
		}
		if err != nil {
			return s, err
		}
		for _, i := range alike {
			s.Team[i] = player
		}
	}
	return s, nil
}

// withholding returns settings that keep the keys of endpoints in other seats from a program.
func withholding(own Settings, seats []game.Seat, settings []*Settings, ownSeats []int) Settings {
	for i, other := range seats {
		if !slices.Contains(ownSeats, i) && settings[i] != nil && transport.IsEndpoint(other.Source) {
			own.Withheld = append(slices.Clip(own.Withheld), transport.DefaultKeyVariable, cmp.Or(settings[i].KeyVariable, transport.DefaultKeyVariable))
		}
	}
	return own
}

func (s *Seated) invite(g *game.Any, source string, settings Settings, seats []int) (game.Player, error) {
	prompt, err := guest.ReadPrompt(g, settings.Prompt)
	if err != nil {
		return nil, err
	}
	t, err := transport.Open(source, settings.Options)
	if err != nil {
		return nil, err
	}
	s.transports = append(s.transports, t)
	name := transport.Public(source)
	if transport.IsEndpoint(source) {
		name = "chat:" + settings.Model
	}
	return guest.New(name, s.Journal.Wrap(t, seats...), prompt)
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
