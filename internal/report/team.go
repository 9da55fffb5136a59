package report

import (
	"fmt"
	"iter"
	"strings"

	"github.com/frugal/frugal/game"
)

// A team has an evaluation on each set of boards.
type team struct {
	// label is empty if the folder has no other team.
	label string
	sets  []*evaluated
	// pairs is set if these are the pairs of cross-play, all on one set of boards.
	pairs bool
}

// arms yields each arm on each set in turn, so that an arm's sets lie together.
// A team plays the same arms on all its sets.
func (t team) arms() iter.Seq2[*evaluated, *arm] {
	return func(yield func(*evaluated, *arm) bool) {
		for i := range t.sets[0].arms {
			for _, e := range t.sets {
				if !yield(e, e.arms[i]) {
					return
				}
			}
		}
	}
}

// across says what the team's evaluations differ in.
func (t team) across() string {
	if t.pairs {
		return "pair"
	}
	return "boards"
}

// newTable starts a table whose rows begin with [team.key].
func (t team) newTable(name, caption, key string, columns ...string) *table {
	header := []string{key}
	if len(t.sets) > 1 {
		header = append(header, t.across())
	}
	if t.label != "" {
		caption = fmt.Sprintf("%s (%s).", strings.TrimSuffix(caption, "."), t.label)
	}
	made := &table{Name: name + " " + t.label, Caption: caption, Header: append(header, columns...)}
	if t.pairs { // they all play one arm
		made.Key = len(header) - 1
	}
	return made
}

// key names a row, and its set if the team has several.
func (t team) key(name string, e *evaluated) []cell {
	key := []cell{text(name)}
	key[0].Strong = name == game.Treatment
	if len(t.sets) > 1 {
		key = append(key, text(e.set))
	}
	return key
}

// armTable has a row for each arm that was scored, unless cells gives it none.
func (t team) armTable(name, caption string, columns []string, cells func(*arm) []cell) *table {
	made := t.newTable(name, caption, "arm", columns...)
	for e, a := range t.arms() {
		if a.Episodes == 0 {
			continue
		}
		if row := cells(a); row != nil {
			made.add(append(t.key(a.Name, e), row...)...)
		}
	}
	return made
}
