package experiment

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"path/filepath"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/internal/store/seal"
	"github.com/frugal/frugal/internal/text/settings"
)

// mostBoards is far above real use, and catches a slip of the keys.
const mostBoards = 10_000_000

// A Seal fixes a set of test boards without holding them.
type Seal struct {
	Version seal.Version `json:"-" toml:"version"`
	// Game is empty for [game.First].
	Game    string `json:"game,omitempty" toml:"game,omitempty"`
	Purpose string `json:"purpose" toml:"purpose"`
	// Fingerprint is that of [game.Fingerprint].
	Fingerprint string `json:"fingerprint" toml:"fingerprint"`
	Boards      int    `json:"boards" toml:"boards"`
	Origin      Origin `json:"origin" toml:"origin"`
}

// An Origin says how to get a sealed set's boards again.
type Origin struct {
	// File is a board file, named from the seal's folder. Without one the boards are drawn.
	File         string `json:"file,omitempty" toml:"file,omitempty"`
	Seed         uint64 `json:"seed,omitempty" toml:"seed,omitempty"`
	Distribution any    `json:"distribution,omitempty" toml:"distribution,omitempty"`
}

// Validate reports the first setting that no seal can have.
func (s Seal) Validate() error {
	switch {
	case s.Purpose == "":
		return settings.Invalid("purpose", "must say what the boards are kept for")
	case s.Boards < 1 || s.Boards > mostBoards:
		return settings.Invalid("boards", fmt.Sprintf("is %d, and must be from 1 to %d", s.Boards, mostBoards))
	case (s.Origin.File == "") == (s.Origin.Distribution == nil):
		return settings.Invalid("origin", "needs either a file or a distribution")
	case s.Origin.Seed > math.MaxInt64:
		return settings.Invalid("origin.seed", fmt.Sprintf("must be at most %d", int64(math.MaxInt64)))
	}
	g, err := game.Named(s.Game)
	if err != nil || s.Origin.File != "" {
		return settings.At("game", err)
	}
	_, err = g.Boards.Draw(s.Origin.Distribution, game.Test, s.Origin.Seed, s.Boards)
	return settings.In("origin.distribution", err)
}

// WriteSeal seals a set of test boards, or one that was loaded from a file.
func WriteSeal(path string, g *game.Any, set game.Boards, purpose string) (s Seal, err error) {
	s = Seal{Version: seal.CurrentVersion, Game: g.StoredName(), Purpose: purpose, Boards: set.Len()}
	switch origin := set.Origin(); {
	case origin.Listed():
		s.Origin.File, err = seal.Relative(filepath.Dir(path), origin.Name)
	case origin.Purpose == game.Test:
		s.Origin.Seed = origin.Seed
		s.Origin.Distribution, err = store.Plain(origin.Distribution)
	default:
		err = fmt.Errorf("%s boards cannot be sealed: draw %s boards", origin.Purpose, game.Test)
	}
	if err := errors.Join(err, refused(s.Validate())); err != nil {
		return Seal{}, err
	}
	if s.Fingerprint, err = game.Fingerprint(set); err != nil {
		return Seal{}, err
	}
	return s, seal.WriteOnce(path, "# A sealed set of boards. Each opening is logged beside it, in "+seal.LogFile+".", s)
}

// GameOf returns the one game that some seals are for.
func GameOf(seals []string) (*game.Any, error) {
	var first Seal
	for i, path := range seals {
		var s Seal
		if err := settings.Read(path, &s); err != nil {
			return nil, err
		}
		if i == 0 {
			first = s
		} else if s.Game != first.Game {
			return nil, fmt.Errorf("%s is sealed for %s, and %s for %s: an experiment has one game",
				seals[0], cmp.Or(first.Game, game.First), path, cmp.Or(s.Game, game.First))
		}
	}
	return game.Named(first.Game)
}

// boards draws or reads the boards of the seal in dir.
func (s Seal) boards(dir string) (game.Boards, error) {
	g, err := game.Named(s.Game)
	if err != nil {
		return nil, err
	}
	if s.Origin.File == "" {
		return g.Boards.Draw(s.Origin.Distribution, game.Test, s.Origin.Seed, s.Boards)
	}
	file, err := g.Boards.Read(seal.Within(dir, s.Origin.File))
	if err != nil {
		return nil, err
	}
	first, err := file.Slice(0, min(s.Boards, file.Len()))
	return g.Boards.List(s.Origin.File, first), err
}

// readSeal returns a seal and its boards, which must still have its fingerprint.
func readSeal(path string) (s Seal, set game.Boards, err error) {
	if err := settings.Read(path, &s); err != nil {
		return s, nil, err
	}
	if set, err = s.boards(filepath.Dir(path)); err != nil {
		return s, nil, err
	}
	fingerprint, err := game.Fingerprint(set)
	if err == nil && fingerprint != s.Fingerprint {
		err = fmt.Errorf("the boards have changed since they were sealed: their fingerprint is %.12s, not %.12s", fingerprint, s.Fingerprint)
	}
	if err != nil {
		return s, set, fmt.Errorf("%s: %w", path, err)
	}
	return s, set, nil
}
