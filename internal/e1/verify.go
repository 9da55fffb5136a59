package e1

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/frugal/frugal/internal/seal"
	"github.com/frugal/frugal/internal/store"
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
	derived, err := x.judge(openings)
	if err != nil {
		return nil, err
	}
	if err := store.CheckFigures(s.Result, derived); err != nil {
		return nil, fmt.Errorf("%s: %w", filepath.Join(s.Dir, resultFile), err)
	}
	for _, folder := range slices.Concat(x.Folders...) {
		evaluations = append(evaluations, seal.Within(s.Dir, folder))
	}
	return evaluations, nil
}
