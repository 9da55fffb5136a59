package players

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"strings"

	"github.com/frugal/frugal/agents"
	"github.com/frugal/frugal/agents/guest"
	"github.com/frugal/frugal/agents/member"
	"github.com/frugal/frugal/agents/transport"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/games/dialop"
)

// Settings are for a guest: a player that is a chat endpoint or a program.
type Settings struct {
	transport.Options
	// Prompt is a template's file, or empty for the default.
	Prompt string
}

// Seated is a team that may hold guests. Close it after play.
type Seated struct {
	Team evaluation.Team
	// Journal keeps the guests' replies, once it is given a folder.
	Journal transport.Journal

	transports []transport.Transport
}

// Seat opens the source of each seat, for the evaluation in dir. A seat can hold
// a guest only if it has settings: give them only for a source that the user
// named.
func Seat(seats [2]evaluation.Player, dir string, settings [2]*Settings) (s *Seated, err error) {
	s = &Seated{}
	s.Team, err = openBoth(seats, settings, func(source string, settings *Settings, seats ...int) (agents.Agent, error) {
		if file, ok := strings.CutPrefix(source, Stored); ok {
			return Open(filepath.Join(dir, file))
		}
		if settings == nil || !transport.Opens(source) {
			return Open(source)
		}
		return s.invite(source, settings, seats, guest.ReadPrompt)
	})
	return s, err
}

// SeatDialOp is [Seat] under DialOp's own rules. It leaves Seated's team empty.
func SeatDialOp(seats [2]evaluation.Player, settings [2]*Settings) (*Seated, dialop.Team, error) {
	s := &Seated{}
	team, err := openBoth(seats, settings, func(source string, settings *Settings, seats ...int) (dialop.Player, error) {
		if transport.Opens(source) {
			invited, err := s.invite(source, settings, seats, guest.ReadDialOpPrompt)
			return guest.DialOp{Guest: invited}, err
		}
		agent, err := Open(source)
		if _, isMember := agent.(*member.Member); isMember && err == nil {
			err = fmt.Errorf("%s is a Frugal member, which writes records and cannot speak DialOp's free text: "+
				"use a scripted:, chat: or exec: player, or %q with a file of games", source, dialop.RecordedPlayer)
		}
		return dialop.Scripted(agent), err
	})
	return s, team, err
}

// openBoth has seats that are alike share a player, and so its limits.
func openBoth[P any](seats [2]evaluation.Player, settings [2]*Settings, open func(string, *Settings, ...int) (P, error)) (team [2]P, err error) {
	if seats[0].Source == seats[1].Source && reflect.DeepEqual(settings[0], settings[1]) {
		both, err := open(seats[0].Source, settings[0], 0, 1)
		return [2]P{both, both}, err
	}
	for seat := range seats {
		if team[seat], err = open(seats[seat].Source, withholding(settings[seat], seats[1-seat], settings[1-seat]), seat); err != nil {
			break
		}
	}
	return team, err
}

// withholding returns settings that keep the key of an endpoint in the other seat from a program.
func withholding(own *Settings, other evaluation.Player, others *Settings) *Settings {
	if own == nil || others == nil || !transport.IsEndpoint(other.Source) {
		return own
	}
	settings := *own
	settings.Withheld = []string{transport.DefaultKeyVariable, cmp.Or(others.KeyVariable, transport.DefaultKeyVariable)}
	return &settings
}

func (s *Seated) invite(source string, settings *Settings, seats []int, readPrompt func(string) (*guest.Prompt, error)) (*guest.Guest, error) {
	prompt, err := readPrompt(settings.Prompt)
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
func Guest(seats [2]evaluation.Player) (player evaluation.Player, found bool) {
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
