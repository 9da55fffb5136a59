package experiment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/frugal/frugal/agents/players"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/internal/store/seal"
	"github.com/frugal/frugal/internal/text/settings"
)

// leastBoards is the sample below which an interval on skewed scores is not to be trusted.
const leastBoards = 30

// A Registration fixes an experiment before its boards are opened. Files are
// named from its own folder.
type Registration struct {
	seal.Stamp
	// Game is empty for [game.First].
	Game string `json:"game,omitempty" toml:"game,omitempty"`
	// Members has one for each training seed, team by team. Each plays every seat.
	Members []Member `json:"members" toml:"members,inline,multiline"`
	Sets    []Set    `json:"sets" toml:"sets,inline,multiline"`
	Plan
}

// A Member is a registered player.
type Member struct {
	Source string `json:"source" toml:"source"`
	// Identity is the member's own, or the name of a player that has none.
	Identity string `json:"identity" toml:"identity"`
}

// Label names the member in a table.
func (m Member) Label() string {
	return strings.TrimLeft(strings.TrimPrefix(m.Source, players.Stored), "./")
}

// A Set is a registered seal.
type Set struct {
	Name        string `json:"name" toml:"name"`
	Boards      int    `json:"boards" toml:"boards"`
	Seal        string `json:"seal" toml:"seal"`
	Fingerprint string `json:"fingerprint" toml:"fingerprint"`
}

// ErrRefused is wrapped by the error for an experiment that could give no sound verdict.
var ErrRefused = errors.New("refused")

func refused(cause error) error {
	if cause == nil {
		return nil
	}
	return fmt.Errorf("%w: %w", ErrRefused, cause)
}

// Draft returns the registration that is to be written at path. sources name
// the members, and seals the files of the sets.
func Draft(path string, plan Plan, sources, seals []string) (Registration, error) {
	g, err := GameOf(seals)
	if err != nil {
		return Registration{}, err
	}
	roster, err := players.Enter(g, sources, "", nil)
	if err != nil {
		return Registration{}, err
	}
	return draft(path, plan, roster, seals)
}

func draft(path string, plan Plan, roster *players.Roster, seals []string) (r Registration, err error) {
	g, err := GameOf(seals)
	if err != nil {
		return r, err
	}
	r.Game, r.Plan = g.StoredName(), plan
	dir := filepath.Dir(path)
	for _, entrant := range roster.Entrants {
		source := entrant.Source
		if _, missing := os.Stat(source); missing == nil {
			if source, err = seal.Relative(dir, source); err != nil {
				return r, err
			}
			source = players.Stored + source
		}
		r.Members = append(r.Members, Member{source, entrant.Key()})
	}
	for _, file := range seals {
		sealed, _, err := readSeal(file)
		if err != nil {
			return r, err
		}
		name, _, _ := strings.Cut(filepath.Base(file), ".")
		if file, err = seal.Relative(dir, file); err != nil {
			return r, err
		}
		r.Sets = append(r.Sets, Set{name, sealed.Boards, file, sealed.Fingerprint})
	}
	if r.Stamp, err = seal.Sign(r); err != nil {
		return r, err
	}
	return r, refused(r.Validate())
}

// Register drafts a registration, and writes it if [Run] would accept it.
func Register(ctx context.Context, path string, plan Plan, roster *players.Roster, seals []string, options evaluation.Options) (Registration, error) {
	r, err := draft(path, plan, roster, seals)
	if err != nil {
		return r, err
	}
	if _, err := r.admit(ctx, filepath.Dir(path), roster, options); err != nil {
		return r, err
	}
	return r, r.Write(path)
}

// Write saves the registration, unless path holds another.
func (r Registration) Write(path string) (err error) {
	r.Arms = slices.Clone(r.Arms)
	for i, arm := range r.Arms {
		// A game's rules need only their stored names, and no tags for TOML.
		if r.Arms[i].Rules, err = store.Plain(arm.Rules); err != nil {
			return err
		}
	}
	return seal.Register(path, "experiment", "e1", r)
}

// ReadRegistration reads a registration that has not been edited.
func ReadRegistration(path string) (r Registration, err error) {
	err = settings.Read(path, &r)
	return r, err
}

// UnmarshalMsgpack decodes a stored registration, with its game's own type of rules.
func (r *Registration) UnmarshalMsgpack(data []byte) error {
	type fields Registration // without this method
	if err := store.Unmarshal(data, (*fields)(r)); err != nil {
		return err
	}
	_, err := r.typeArms()
	return err
}

func (r *Registration) typeArms() (*game.Any, error) {
	g, err := game.Named(r.Game)
	if err != nil {
		return nil, settings.At("game", err)
	}
	return g, settings.At("arms", evaluation.TypeArms(g, r.Arms))
}

// Validate gives the arms their game's type of rules. It reports an edit, or else the first setting that could give no verdict.
func (r *Registration) Validate() error {
	g, err := r.typeArms()
	if err := cmp.Or(err, seal.CheckUnedited(*r)); err != nil {
		return err
	}
	if len(r.Members) == 0 || len(r.Sets) == 0 {
		return errors.New("a registration needs at least one member and one sealed set")
	}
	if len(r.Teams) > 0 && len(r.Members)%len(r.Teams) != 0 {
		return fmt.Errorf("%d members cannot be shared equally among %d teams", len(r.Members), len(r.Teams))
	}
	for i, m := range r.Members {
		if first := slices.IndexFunc(r.Members, func(other Member) bool { return other.Identity == m.Identity }); first != i {
			return fmt.Errorf("%s and %s are the same member: give one for each training seed", r.Members[first].Label(), m.Label())
		}
	}
	for i, set := range r.Sets {
		switch {
		case set.Boards < leastBoards:
			return fmt.Errorf("a verdict needs at least %d boards, and %s has %d", leastBoards, set.Name, set.Boards)
		case !filepath.IsLocal(set.Name) || strings.ContainsAny(set.Name, `./\`):
			return fmt.Errorf("%q cannot name a set: rename the seal %s", set.Name, set.Seal)
		case slices.ContainsFunc(r.Sets[:i], func(other Set) bool { return other.Name == set.Name || other.Fingerprint == set.Fingerprint }):
			return fmt.Errorf("the seal %s has the name or the boards of an earlier one", set.Seal)
		}
	}
	return r.validate(g)
}
