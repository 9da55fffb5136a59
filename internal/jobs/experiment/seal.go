package experiment

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/internal/store/seal"
	"github.com/frugal/frugal/internal/text/settings"
)

// mostBoards is far above real use, and catches a slip of the keys.
const mostBoards = 10_000_000

// A Seal fixes a set of test boards without holding them.
type Seal struct {
	Version seal.Version `json:"-" toml:"version"`
	Purpose string       `json:"purpose" toml:"purpose"`
	// Fingerprint is that of [boards.Set.Fingerprint].
	Fingerprint string `json:"fingerprint" toml:"fingerprint"`
	Boards      int    `json:"boards" toml:"boards"`
	Origin      Origin `json:"origin" toml:"origin"`
}

// An Origin says how to get a sealed set's boards again.
type Origin struct {
	// File is a board file, named from the seal's folder. Without one the boards are drawn.
	File         string               `json:"file,omitempty" toml:"file,omitempty"`
	Seed         uint64               `json:"seed,omitempty" toml:"seed,omitempty"`
	Distribution *boards.Distribution `json:"distribution,omitempty" toml:"distribution,omitempty"`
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
	return nil
}

// WriteSeal seals a set of test boards, or one that was loaded from a file.
func WriteSeal(path string, set boards.Set, purpose string) (s Seal, err error) {
	s = Seal{Version: seal.CurrentVersion, Purpose: purpose, Boards: set.Len()}
	switch set.Purpose {
	case boards.Test:
		s.Origin = Origin{Seed: set.Seed, Distribution: &set.Distribution}
	case "":
		s.Origin.File, err = seal.Relative(filepath.Dir(path), set.Name)
	default:
		err = fmt.Errorf("%s boards cannot be sealed: draw %s boards", set.Purpose, boards.Test)
	}
	if err := errors.Join(err, refused(s.Validate())); err != nil {
		return Seal{}, err
	}
	if s.Fingerprint, err = set.Fingerprint(); err != nil {
		return Seal{}, err
	}
	return s, seal.WriteOnce(path, "# A sealed set of boards. Each opening is logged beside it, in "+seal.LogFile+".", s)
}

// readSeal returns a seal and its boards, which must still have its fingerprint.
func readSeal(path string) (s Seal, set boards.Set, err error) {
	if err := settings.Read(path, &s); err != nil {
		return s, set, err
	}
	if drawn := s.Origin.Distribution; drawn != nil {
		set = boards.Drawn(*drawn, boards.Test, s.Origin.Seed, s.Boards)
	} else {
		if set, err = boards.Load(seal.Within(filepath.Dir(path), s.Origin.File)); err != nil {
			return s, set, err
		}
		set = boards.Listed(s.Origin.File, set.Boards[:min(s.Boards, set.Len())])
	}
	fingerprint, err := set.Fingerprint()
	if err == nil && fingerprint != s.Fingerprint {
		err = fmt.Errorf("the boards have changed since they were sealed: their fingerprint is %.12s, not %.12s", fingerprint, s.Fingerprint)
	}
	if err != nil {
		return s, set, fmt.Errorf("%s: %w", path, err)
	}
	return s, set, nil
}
