package task

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/frugal/frugal/internal/store/seal"
)

// Verify checks both splits against their fingerprints, and that each model that was
// trained or tested opens. It grades nothing, and so is no opening of the test split.
func (f *Folder) Verify() error {
	_, splitsErr := f.splits()
	_, testErr := readFixed[[]example](f.path(sealedFile), sealedFormat, f.recipe.Test)
	visits, err := seal.Visits(f.Dir)
	if err := cmp.Or(splitsErr, testErr, err); err != nil {
		return err
	}
	for _, v := range []Variant{Supervised, Control} {
		switch _, err := f.Predictor(v); {
		case err == nil:
		case !errors.Is(err, ErrUntrained):
			return err
		case slices.ContainsFunc(visits, func(visit seal.Visit) bool { return visit.Ticket == string(v) }):
			return fmt.Errorf("%s: was tested, and is gone; restore it, or train it again", f.path(v.File()))
		}
	}
	return nil
}
