package players

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/frugal/frugal/agents/guest"
	"github.com/frugal/frugal/agents/transport"
	"github.com/frugal/frugal/game"
)

// A Roster is players that sit in one team after another. A guest's limits hold for all its teams together.
type Roster struct {
	Entrants []Entrant

	journals []*transport.Journal
}

// An Entrant is a player on a roster.
type Entrant struct {
	// Source holds no key, so it may be stored.
	Source string
	// Player gives the name and identity. [Roster.Seat] gives one whose replies are kept.
	Player game.Player

	transport *transport.Limited // nil but for a guest
}

// Key is equal for entrants that play alike.
func (e Entrant) Key() string { return game.SeatOf(e.Player).Key() }

// Enter opens each source, and looks in dir for one that is [Stored]. A source can be
// a guest only if it has settings: give them only for a source that the user named.
func Enter(g *game.Any, sources []string, dir string, settings []*Settings) (*Roster, error) {
	settings = append(slices.Clip(settings), make([]*Settings, len(sources))...)
	// No player is shown the key of an endpoint beside it.
	withheld := func(own int) (variables []string) {
		for i, other := range sources {
			if i != own && settings[i] != nil && transport.IsEndpoint(other) {
				variables = append(variables, transport.DefaultKeyVariable, cmp.Or(settings[i].KeyVariable, transport.DefaultKeyVariable))
			}
		}
		return variables
	}
	entrants := make([]Entrant, len(sources))
	for i, source := range sources {
		var err error
		entrants[i].Source = source
		if file, ok := strings.CutPrefix(source, Stored); ok {
			entrants[i].Player, err = Open(g, filepath.Join(dir, file))
		} else if settings[i] == nil || !transport.Opens(source) {
			entrants[i].Player, err = Open(g, source)
		} else {
			own := *settings[i]
			own.Withheld = slices.Concat(own.Withheld, withheld(i))
			entrants[i], err = invite(g, source, own)
		}
		if err != nil {
			return nil, err
		}
	}
	return &Roster{Entrants: entrants}, nil
}

func invite(g *game.Any, source string, settings Settings) (e Entrant, err error) {
	e.Source = transport.Public(source)
	prompt, err := guest.ReadPrompt(g, settings.Prompt)
	if err == nil && settings.Bound != nil {
		prompt, err = prompt.Within(settings.Bound)
	}
	if err != nil {
		return e, err
	}
	if e.transport, err = transport.Open(source, settings.Options); err != nil {
		return e, err
	}
	name := e.Source
	if transport.IsEndpoint(source) {
		name = "chat:" + settings.Model
	}
	e.Player, err = guest.New(name, e.transport, prompt)
	return e, err
}

// Players returns each entrant's player.
func (r *Roster) Players() (all []game.Player) {
	for _, e := range r.Entrants {
		all = append(all, e.Player)
	}
	return all
}

// Seat makes a team, given the index of the entrant for each seat.
func (r *Roster) Seat(lineup ...int) *Seated {
	s := &Seated{Team: make([]game.Player, len(lineup))}
	for index, e := range r.Entrants {
		var seats []int
		for seat, seated := range lineup {
			if seated == index {
				seats = append(seats, seat)
			}
		}
		if seats != nil && e.transport != nil {
			s.transports = append(s.transports, e.transport)
			e.Player = e.Player.(*guest.Guest).Through(s.Journal.Wrap(e.transport, seats...))
		}
		for _, seat := range seats {
			s.Team[seat] = e.Player
		}
	}
	if s.HasGuests() {
		r.journals = append(r.journals, &s.Journal)
	}
	return s
}

// Journals returns the journal of each team so far that had a guest.
func (r *Roster) Journals() []*transport.Journal { return r.journals }
