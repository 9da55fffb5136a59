package experiment

import (
	"context"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/frugal/frugal/actors"
	"github.com/frugal/frugal/agents/players"
	"github.com/frugal/frugal/agents/transport"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/store/seal"
)

// A gated player had tests to pass in training. Any other passes that guard.
type gated interface {
	CheckGates(stages []string) error
}

// A schooled player lists the boards that it was trained or chosen on. Any other has met none.
type schooled interface {
	Met() []game.Boards
}

// A team seats one member in every seat, afresh for each evaluation.
type team func() *players.Seated

func always(seats evaluation.Team) team {
	return func() *players.Seated { return &players.Seated{Team: seats} }
}

// guestTeam finds a chat: or exec: member among the players that the user named. A registration may be anyone's.
func guestTeam(g *game.Any, m Member, named *players.Roster) (team, error) {
	if named != nil {
		if at := slices.IndexFunc(named.Entrants, func(e players.Entrant) bool { return e.Key() == m.Identity }); at >= 0 {
			return func() *players.Seated { return named.Seat(slices.Repeat([]int{at}, g.Seats)...) }, nil
		}
		if slices.ContainsFunc(named.Entrants, func(e players.Entrant) bool { return e.Source == m.Source }) {
			return nil, refused(fmt.Errorf("the player %q has changed: its script, model, prompt or request fields are not those that were registered", m.Source))
		}
	}
	return nil, fmt.Errorf("%q is registered: to allow the calls, name it with --players and give its settings again", m.Source)
}

// admitted is what a registration names, once every guard has passed it.
type admitted struct {
	game  *game.Any
	teams []team
	sets  []game.Boards
	// dir is the registration's folder.
	dir string
	// files are those of the members, and of the sets that are listed.
	files []string
}

// admit finds the members and sets from the registration's folder, and applies the guards.
func (r Registration) admit(ctx context.Context, dir string, named *players.Roster, options evaluation.Options) (a admitted, err error) {
	a.dir = dir
	if a.game, err = game.Named(r.Game); err != nil {
		return a, err
	}
	sealed := places{}
	for _, registered := range r.Sets {
		found, set, err := readSeal(seal.Within(dir, registered.Seal))
		switch {
		case err != nil:
			return a, err
		case found.Game != r.Game:
			return a, refused(fmt.Errorf("the set %s is sealed for another game than %s", registered.Name, a.game.Name))
		case found.Fingerprint != registered.Fingerprint:
			return a, refused(fmt.Errorf("the set %s has changed: its fingerprint is %.12s, and %.12s was registered", registered.Name, found.Fingerprint, registered.Fingerprint))
		}
		all, err := set.Slice(0, set.Len())
		if err != nil {
			return a, err
		}
		if err := r.checkRules(a.game, all); err != nil {
			return a, refused(err)
		}
		if err := sealed.add(registered.Name, set.Origin(), all); err != nil {
			return a, err
		}
		if a.sets = append(a.sets, set); found.Origin.File != "" {
			a.files = append(a.files, seal.Within(filepath.Dir(seal.Within(dir, registered.Seal)), found.Origin.File))
		}
	}

	for i := 0; named != nil && i < len(named.Entrants); i++ {
		if e := named.Entrants[i]; !slices.ContainsFunc(r.Members, func(m Member) bool { return m.Identity == e.Key() || m.Source == e.Source }) {
			return a, refused(fmt.Errorf("%q, with these settings, is not among the registered players", e.Source))
		}
	}
	var past []meeting
	for _, m := range r.Members {
		if transport.Opens(m.Source) {
			guests, err := guestTeam(a.game, m, named)
			if err != nil {
				return a, err
			}
			a.teams = append(a.teams, guests)
			continue
		}
		team, err := players.Team(a.game, slices.Repeat([]game.Seat{{Source: m.Source, Identity: m.Identity}}, a.game.Seats), dir)
		if err != nil {
			return a, err
		}
		if now := game.SeatOf(team[0]).Key(); now != m.Identity {
			return a, refused(fmt.Errorf("the member %s has changed: its identity is %.12s, and %.12s was registered", m.Label(), now, m.Identity))
		}
		a.teams = append(a.teams, always(team))
		if file, stored := strings.CutPrefix(m.Source, players.Stored); stored {
			a.files = append(a.files, seal.Within(dir, file))
		}
		if player, ok := team[0].(gated); ok {
			if err := player.CheckGates(r.Gates); err != nil {
				return a, refused(fmt.Errorf("%s %w", m.Label(), err))
			}
		}
		if player, ok := team[0].(schooled); ok {
			past = addMeetings(past, m.Label(), player.Met())
		}
	}
	return a, sealed.checkUnseen(ctx, past, options)
}

// checkRules applies the game's own guard, such as the bandwidth rule, to each arm about which a claim is made.
func (p Plan) checkRules(g *game.Any, boards []any) error {
	for _, arm := range p.Arms {
		claimed := func(c evaluation.Comparison) bool {
			_, name := p.side(c.Arm)
			return name == arm.Name
		}
		if g.Admit == nil || !slices.ContainsFunc(p.Comparisons(), claimed) {
			continue
		}
		if err := g.Admit(arm.Rules, boards); err != nil {
			return fmt.Errorf("%s: %w", arm.Name, err)
		}
	}
	return nil
}

// A place is where a board is sealed.
type place struct {
	set    string
	origin *game.Origin
	index  int
}

func (p place) String() string { return fmt.Sprintf("board %d of %s", p.index, p.set) }

// places has every place of each sealed board, by its [game.Key].
type places map[string][]place

// add refuses a double. Two independent draws that come out alike, as they do in a small game, are none.
func (sealed places) add(set string, origin game.Origin, boards []any) error {
	for i, board := range boards {
		key, err := game.Key(board)
		if err != nil {
			return err
		}
		here, known := place{set, &origin, i}, sealed[key]
		for _, first := range known {
			if origin.Listed() || first.origin.Listed() || first.index == i && reflect.DeepEqual(*first.origin, origin) {
				return refused(fmt.Errorf("%v is also %v, and would count twice", here, first))
			}
		}
		if len(known) == 0 || known[len(known)-1].set != set {
			sealed[key] = append(known, here)
		}
	}
	return nil
}

// A meeting is a stretch of the boards that a member or an ancestor met.
type meeting struct {
	member       string
	set          game.Boards
	first, count int
}

// addMeetings cuts a member's sets into stretches. It leaves out drawn sets that
// are already there, because members share their ancestors.
func addMeetings(past []meeting, label string, met []game.Boards) []meeting {
	const stretch = 2048
	for _, set := range met {
		if origin := set.Origin(); !origin.Listed() && slices.ContainsFunc(past, func(m meeting) bool {
			return m.set.Len() >= set.Len() && reflect.DeepEqual(m.set.Origin(), origin)
		}) {
			continue
		}
		for first := 0; first < set.Len(); first += stretch {
			past = append(past, meeting{label, set, first, min(stretch, set.Len()-first)})
		}
	}
	return past
}

// checkUnseen draws every board of the past again.
func (sealed places) checkUnseen(ctx context.Context, past []meeting, options evaluation.Options) error {
	search := func(_ context.Context, index int) (none struct{}, _ error) {
		m := past[index]
		met, err := m.set.Slice(m.first, m.count)
		if err != nil {
			return none, err
		}
		for i, board := range met {
			key, err := game.Key(board)
			if err != nil {
				return none, err
			}
			if leaked := sealed[key]; leaked != nil {
				origin := m.set.Origin()
				return none, refused(fmt.Errorf("%v has leaked: %s or an ancestor met it as board %d of %s; seal other boards",
					leaked[0], m.member, m.first+i, strings.TrimSpace(origin.Name+" "+origin.Purpose)))
			}
		}
		return none, nil
	}
	return actors.Map(ctx, actors.Job{Count: len(past), Workers: options.Workers}, search, func(index int, _ struct{}) error {
		if options.Progress != nil {
			options.Progress("looking for leaks", index+1, len(past))
		}
		return nil
	})
}
