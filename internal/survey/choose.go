package survey

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/frugal/frugal/game"
)

// A Choice names boards as a user does: a built-in set, or a file.
type Choice struct {
	// Name is a built-in set's name, or else a path.
	Name string
	// Count is how many boards to draw, or to take from the start of a file.
	// Zero means DefaultCount drawn boards, or the whole file.
	Count, DefaultCount int
	Seed                uint64
}

// Set draws or reads the chosen boards. With no name, it draws from the source's default.
func (c Choice) Set(source game.Source, purpose string) (game.Boards, error) {
	names := source.Names()
	if name := cmp.Or(c.Name, names[0]); slices.Contains(names, name) {
		return source.Draw(name, purpose, c.Seed, cmp.Or(c.Count, c.DefaultCount))
	}

	set, err := source.Read(c.Name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("there is no such file, and no set of boards is named %q: the sets are %s", c.Name, strings.Join(names, ", "))
	case err != nil || c.Count == 0:
		return set, err
	case c.Count > set.Len():
		return nil, fmt.Errorf("%s holds %d boards, not the %d asked for: lower the count or leave it out", c.Name, set.Len(), c.Count)
	}
	first, err := set.Slice(0, c.Count)
	return source.List(c.Name, first), err
}
