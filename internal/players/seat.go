package players

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/frugal/frugal/agents"
	"github.com/frugal/frugal/internal/dialop"
	"github.com/frugal/frugal/internal/evaluation"
	"github.com/frugal/frugal/internal/member"
	"github.com/frugal/frugal/internal/players/guest"
	"github.com/frugal/frugal/internal/transport"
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
	s.Team, err = openBoth(seats, settings, func(source string, settings *Settings) (agents.Agent, error) {
		if file, ok := strings.CutPrefix(source, Stored); ok {
			return Open(filepath.Join(dir, file))
		}
		if settings == nil || !transport.Opens(source) {
			return Open(source)
		}
		return s.invite(source, settings, guest.ReadPrompt)
	})
	return s, err
}

// SeatDialOp is [Seat] under DialOp's own rules. It leaves Seated's team empty.
func SeatDialOp(seats [2]evaluation.Player, settings [2]*Settings) (*Seated, dialop.Team, error) {
	s := &Seated{}
	team, err := openBoth(seats, settings, func(source string, settings *Settings) (dialop.Player, error) {
		if transport.Opens(source) {
			invited, err := s.invite(source, settings, guest.ReadDialOpPrompt)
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
func openBoth[P any](seats [2]evaluation.Player, settings [2]*Settings, open func(string, *Settings) (P, error)) (team [2]P, err error) {
	if team[0], err = open(seats[0].Source, settings[0]); err != nil {
		return team, err
	}
	team[1] = team[0]
	sameSettings := settings[0] == settings[1] || (settings[0] != nil && settings[1] != nil && *settings[0] == *settings[1])
	if seats[1].Source != seats[0].Source || !sameSettings {
		team[1], err = open(seats[1].Source, settings[1])
	}
	return team, err
}

func (s *Seated) invite(source string, settings *Settings, readPrompt func(string) (*guest.Prompt, error)) (*guest.Guest, error) {
	prompt, err := readPrompt(settings.Prompt)
	if err != nil {
		return nil, err
	}
	t, err := transport.Open(source, settings.Options)
	if err != nil {
		return nil, err
	}
	s.transports = append(s.transports, t)
	name := source
	if strings.HasPrefix(source, "chat:") {
		name = "chat:" + settings.Model
	}
	return guest.New(name, s.Journal.Wrap(t), prompt)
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
	err := s.Journal.Close()
	for _, t := range s.transports {
		err = errors.Join(err, t.Close())
	}
	return err
}
