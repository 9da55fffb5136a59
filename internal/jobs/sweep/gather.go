package sweep

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/internal/text/settings"
)

// Gather sets finished runs or evaluations of one game side by side, in an arm or else in their treatment.
// Those with one label are one condition, and a folder with no label goes by its path.
func Gather(dirs []string, arm string) (Table, error) {
	t := Table{Axes: []settings.Axis{{Name: "label"}}}
	for _, dir := range dirs {
		r, err := readRun(dir, arm)
		if err != nil {
			return t, err
		}
		label := cmp.Or(store.Label(dir), filepath.Clean(dir))
		r.condition = []any{label}
		r.Settings = named(t.Axes, r.condition)
		for _, earlier := range t.Runs {
			if first, this := earlier.stored.Recipe.Game.Name, r.stored.Recipe.Game.Name; first != this {
				return t, fmt.Errorf("%s is of the game %s and %s of %s, so their scores do not compare", earlier.Folder, first, dir, this)
			}
			if earlier.condition[0] == label && earlier.Digest == r.Digest {
				return t, fmt.Errorf("%s has the label and the episodes of %s, and would count twice", dir, earlier.Folder)
			}
		}
		if !slices.Contains(t.Axes[0].Values, any(label)) {
			t.Axes[0].Values = append(t.Axes[0].Values, label)
		}
		t.Runs = append(t.Runs, r)
	}
	return t, t.estimate()
}
