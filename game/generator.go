package game

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/frugal/frugal/internal/random"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/internal/text/textfile"
)

// A Generator is the [Source] of a game that draws each board B from a random stream. It
// has a function for each distribution, of which "main" is the default.
//
// Its files are JSON Lines of B, with every field that is not omitempty. If B has the
// method Validate() error, a file's boards must pass it.
type Generator[B any] map[string]func(random *rand.Rand) B

// A generated set is drawn, or else holds its boards.
type generated[B any] struct {
	Name    string `json:"name"`
	Count   int    `json:"count"`
	Purpose string `json:"purpose,omitempty"`
	Seed    uint64 `json:"seed,omitempty"`
	Boards  []B    `json:"boards,omitempty"`

	draw func(*rand.Rand) B
}

func (s generated[B]) Len() int { return s.Count }

func (s generated[B]) Origin() Origin {
	if s.draw == nil {
		return Origin{Name: s.Name}
	}
	return Origin{s.Name, s.Name, s.Purpose, s.Seed}
}

func (s generated[B]) Slice(first, count int) ([]any, error) {
	if first < 0 || first+count > s.Count {
		return nil, fmt.Errorf("boards %q: no board %d in a set of %d", s.Name, first+count-1, s.Count)
	}
	some := make([]any, count)
	for i := range some {
		if s.draw == nil {
			some[i] = s.Boards[first+i]
		} else {
			some[i] = s.draw(random.Stream(random.Key(s.Seed, s.Name), s.Purpose, uint64(first+i)))
		}
	}
	return some, nil
}

// Names lists the distributions.
func (g Generator[B]) Names() []string {
	names := slices.Sorted(maps.Keys(g))
	if at := slices.Index(names, "main"); at > 0 {
		names = slices.Insert(slices.Delete(names, at, at+1), 0, "main")
	}
	return names
}

// Draw returns a set whose boards depend only on its name, purpose and seed, and on their index.
func (g Generator[B]) Draw(distribution any, purpose string, seed uint64, count int) (Boards, error) {
	name, _ := distribution.(string)
	switch {
	case g[name] == nil:
		return nil, fmt.Errorf("no set of boards is named %q: the sets are %s", fmt.Sprint(distribution), strings.Join(g.Names(), ", "))
	case purpose != Test && purpose != "training" && purpose != "validation":
		return nil, fmt.Errorf("no purpose is named %q: the purposes are training, validation, test", purpose)
	}
	return generated[B]{Name: name, Count: count, Purpose: purpose, Seed: seed, draw: g[name]}, nil
}

// List returns the set of some boards.
func (Generator[B]) List(name string, boards []any) Boards {
	set := generated[B]{Name: name, Count: len(boards)}
	for _, board := range boards {
		set.Boards = append(set.Boards, board.(B))
	}
	return set
}

// Restore decodes a stored set.
func (g Generator[B]) Restore(stored []byte) (Boards, error) {
	var set generated[B]
	if err := store.Unmarshal(stored, &set); err != nil || len(set.Boards) == set.Count {
		return set, err
	}
	return g.Draw(set.Name, set.Purpose, set.Seed, set.Count)
}

// Read reads a file with a board on each line that is not blank.
func (g Generator[B]) Read(path string) (Boards, error) {
	const limit = 1 << 30
	text, err := textfile.Read(path, limit)
	if err != nil {
		return nil, err
	}
	var boards []any
	number := 0
	for line := range strings.Lines(text) {
		if number++; strings.TrimSpace(line) == "" {
			continue
		}
		board, err := decodeBoard[B]([]byte(line))
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, number, err)
		}
		boards = append(boards, board)
	}
	if boards == nil {
		return nil, fmt.Errorf("%s: holds no boards", path)
	}
	return g.List(path, boards), nil
}

func decodeBoard[B any](line []byte) (board B, err error) {
	var given, taken any
	if err := decodeStrictly(line, &board); err != nil {
		return board, err
	}
	if err := cmp.Or(json.Unmarshal(line, &given), Retype(board, &taken)); err != nil {
		return board, err
	}
	if err := checkShape("board", given, taken); err != nil {
		return board, err
	}
	return board, validate(board)
}

// checkShape finds where the decoder made up a zero for what a line lacks, or cut an array short.
func checkShape(name string, given, taken any) (err error) {
	if given == nil && taken != nil {
		return fmt.Errorf("%s is missing", name)
	}
	switch given := given.(type) {
	case []any:
		items, ok := taken.([]any)
		if ok && len(items) != len(given) {
			return fmt.Errorf("%s has %d items, not %d", name, len(given), len(items))
		}
		for i := 0; err == nil && i < len(items); i++ {
			err = checkShape(fmt.Sprintf("%s[%d]", name, i), given[i], items[i])
		}
	case map[string]any:
		fields, _ := taken.(map[string]any)
		for _, key := range slices.Sorted(maps.Keys(fields)) {
			err = cmp.Or(err, checkShape(name+"."+key, given[key], fields[key]))
		}
	}
	return err
}
