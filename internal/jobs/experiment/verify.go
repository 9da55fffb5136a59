package experiment

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/frugal/frugal/agents/players"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/internal/store/seal"
)

// Verify checks that the evaluations are the registered ones, and works every
// verdict and figure out again from them. It returns their folders, whose
// transcripts are left to the caller to verify.
func (s *Stored) Verify() (evaluations []string, err error) {
	x := experiment{dir: s.Dir}
	if err := store.ReadRecipe(s.Dir, folderFormat, &x); err != nil {
		return nil, err
	}
	r := x.Registration
	if err := r.Validate(); err != nil {
		return nil, fmt.Errorf("%s: %w", s.Dir, err)
	}
	if len(x.Folders) != len(r.Sets) || slices.ContainsFunc(x.Folders, func(folders []string) bool { return len(folders) != len(r.Members) }) {
		return nil, fmt.Errorf("%s: does not list an evaluation for each registered member and set", s.Dir)
	}
	var sealed []string
	for _, set := range r.Sets {
		sealed = append(sealed, set.Fingerprint)
	}
	openings, err := seal.Openings(s.Dir, r.Fingerprint, sealed...)
	if err != nil {
		return nil, err
	}
	if sets := s.Result.Sets; len(sets) == 0 || len(sets[0].Members) == 0 {
		return nil, fmt.Errorf("%s: reports no evaluation", filepath.Join(s.Dir, resultFile))
	}
	derived, err := x.judge(openings, s.Result.Sets[0].Members[0].Result.Scoring)
	if err != nil {
		return nil, err
	}
	if err := store.CheckFigures(s.Result, derived); err != nil {
		return nil, fmt.Errorf("%s: %w", filepath.Join(s.Dir, resultFile), err)
	}
	g, err := game.Named(r.Game)
	if err != nil {
		return nil, err
	}
	for i, m := range r.Members {
		if !strings.HasPrefix(m.Source, players.Stored) {
			continue
		}
		if kept, err := players.Open(g, x.memberFile(i)); err != nil || game.SeatOf(kept).Key() != m.Identity {
			return nil, cmp.Or(err, fmt.Errorf("%s: it is not the member that was registered", x.memberFile(i)))
		}
	}
	for _, folder := range slices.Concat(x.Folders...) {
		evaluations = append(evaluations, seal.Within(s.Dir, folder))
	}
	return evaluations, nil
}

// VerifySeals checks, from the folder of the registration, that each seal still gives
// the registered boards and that the log beside it holds this experiment's opening.
func (s *Stored) VerifySeals(registrationDir string) error {
	for i, set := range s.Result.Registration.Sets {
		file := seal.Within(registrationDir, set.Seal)
		if found, _, err := readSeal(file); err != nil || found.Fingerprint != set.Fingerprint {
			return cmp.Or(err, fmt.Errorf("%s: it is not the seal that was registered", file))
		}
		if err := s.Result.Sets[i].Opening.CheckLogged(filepath.Dir(file)); err != nil {
			return err
		}
	}
	return nil
}
