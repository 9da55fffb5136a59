package experiment

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/frugal/frugal/actors"
	"github.com/frugal/frugal/agents/member"
	"github.com/frugal/frugal/agents/players"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/store/seal"
)

// admitted is what a registration names, once every guard has passed it.
type admitted struct {
	teams []evaluation.Team
	sets  []boards.Set
}

// admit finds the members and sets from the registration's folder, and applies the guards.
func (r Registration) admit(ctx context.Context, dir string, options evaluation.Options) (a admitted, err error) {
	sealed := map[string]string{}
	for _, registered := range r.Sets {
		found, set, err := readSeal(seal.Within(dir, registered.Seal))
		if err != nil {
			return a, err
		}
		if found.Fingerprint != registered.Fingerprint {
			return a, refused(fmt.Errorf("the set %s has changed: its fingerprint is %.12s, and %.12s was registered", registered.Name, found.Fingerprint, registered.Fingerprint))
		}
		all := make([]boards.Board, set.Len())
		if err := set.Fill(all, 0); err != nil {
			return a, err
		}
		if err := r.checkBandwidth(all); err != nil {
			return a, refused(err)
		}
		for i, board := range all {
			place := fmt.Sprintf("board %d of %s", i, registered.Name)
			if first, twice := sealed[board.Key()]; twice {
				return a, refused(fmt.Errorf("%s is also %s, and would count twice", place, first))
			}
			sealed[board.Key()] = place
		}
		a.sets = append(a.sets, set)
	}

	var past []meeting
	for _, m := range r.Members {
		team, err := players.Team([2]game.Seat{{Source: m.Source, Identity: m.Identity}, {Source: m.Source, Identity: m.Identity}}, dir)
		if err != nil {
			return a, err
		}
		if now := players.Identity(team[0]); now != m.Identity {
			return a, refused(fmt.Errorf("the member %s has changed: its identity is %.12s, and %.12s was registered", m.Label(), now, m.Identity))
		}
		a.teams = append(a.teams, team)
		if trained, ok := team[0].(*member.Member); ok {
			if err := r.checkGates(trained.Card().Gates); err != nil {
				return a, refused(fmt.Errorf("%s %w", m.Label(), err))
			}
			past = addMeetings(past, m.Label(), trained.Card().Boards)
		}
	}
	return a, checkUnseen(ctx, sealed, past, options)
}

func (p Plan) checkGates(gates []member.Gate) error {
	for _, stage := range p.Gates {
		if !slices.ContainsFunc(gates, func(gate member.Gate) bool { return strings.HasPrefix(gate.Name, stage) }) {
			return fmt.Errorf("has not passed the gates of %s: teach it until it does", stage)
		}
	}
	for _, gate := range gates {
		if !(gate.Measured >= gate.Required) {
			return fmt.Errorf("has not passed the gate %q: it measured %.4f, and needs %g", gate.Name, gate.Measured, gate.Required)
		}
	}
	return nil
}

// A meeting is a stretch of the boards that a member or an ancestor met.
type meeting struct {
	member       string
	set          boards.Set
	first, count int
}

// addMeetings cuts a member's sets into stretches. It leaves out drawn sets that
// are already there, because members share their ancestors.
func addMeetings(past []meeting, label string, met []boards.Set) []meeting {
	const stretch = 2048
	for _, set := range met {
		if len(set.Boards) == 0 && slices.ContainsFunc(past, func(m meeting) bool {
			return m.set.Distribution == set.Distribution && m.set.Purpose == set.Purpose && m.set.Seed == set.Seed && m.set.Count >= set.Count
		}) {
			continue
		}
		for first := 0; first < set.Len(); first += stretch {
			past = append(past, meeting{label, set, first, min(stretch, set.Len()-first)})
		}
	}
	return past
}

// checkUnseen draws every board of the past again. It goes by the true table,
// which neither a scale nor the order of seats, reviewers or papers can change.
func checkUnseen(ctx context.Context, sealed map[string]string, past []meeting, options evaluation.Options) error {
	search := func(_ context.Context, index int) (struct{}, error) {
		m := past[index]
		met := make([]boards.Board, m.count)
		if err := m.set.Fill(met, m.first); err != nil {
			return struct{}{}, err
		}
		for i := range met {
			if place, leaked := sealed[met[i].Key()]; leaked {
				return struct{}{}, refused(fmt.Errorf("%s has leaked: %s or an ancestor met it as board %d of %s; seal other boards",
					place, m.member, m.first+i, strings.TrimSpace(m.set.Name+" "+string(m.set.Purpose))))
			}
		}
		return struct{}{}, nil
	}
	return actors.Map(ctx, actors.Job{Count: len(past), Workers: options.Workers}, search, func(index int, _ struct{}) error {
		if options.Progress != nil {
			options.Progress("looking for leaks", index+1, len(past))
		}
		return nil
	})
}
