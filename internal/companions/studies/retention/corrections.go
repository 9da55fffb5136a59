package retention

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/frugal/frugal/internal/companions/studies"
	"github.com/frugal/frugal/internal/text/settings"
)

// corrections declare each time that a person stepped in. They are a file in the
// study's folder, and no part of the registration, since none can be known beforehand.
type corrections struct {
	Corrections []struct{ Arm, Note string }
}

func readCorrections(dir string) (c corrections, err error) {
	if err = settings.Read(filepath.Join(dir, "corrections.toml"), &c); errors.Is(err, fs.ErrNotExist) {
		return c, nil
	}
	return c, err
}

// Validate reports a correction that does not say what was done to which arm.
func (c corrections) Validate() error {
	for i, each := range c.Corrections {
		if !slices.Contains(armNames(), each.Arm) || each.Note == "" {
			return settings.Invalid(fmt.Sprintf("corrections[%d]", i), fmt.Sprintf("needs a note, and one of the arms %q", armNames()))
		}
	}
	return nil
}

func (c corrections) count(arm string) (count float64) {
	for _, each := range c.Corrections {
		count += studies.OneIf(each.Arm == arm)
	}
	return count
}
