package sheet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// keysSeen finds a column that no object has, and a key that stands in for a column that it resembles.
type keysSeen struct {
	columns []string
	present []bool
	// standIns are in the order of their lines. A key that also stands beside its column is another one.
	standIns []standIn
	beside   map[standIn]bool
}

type standIn struct {
	key, column string
	line        int
}

func newKeysSeen(columns []string) *keysSeen {
	return &keysSeen{columns: columns, present: make([]bool, len(columns)), beside: map[standIn]bool{}}
}

// add takes an object's keys, and the place among them of each column.
func (s *keysSeen) add(line int, keys []string, places []int) {
	for i, column := range s.columns {
		s.present[i] = s.present[i] || places[i] >= 0
		for at, key := range keys {
			switch {
			case slices.Contains(places, at) || !resembles(key, column):
			case places[i] >= 0:
				s.beside[standIn{key, column, 0}] = true
			default:
				s.standIns = append(s.standIns, standIn{key, column, line})
			}
		}
	}
}

func (s *keysSeen) check() *lineError {
	for _, found := range s.standIns {
		if !s.beside[standIn{found.key, found.column, 0}] {
			return &lineError{found.line, fmt.Sprintf("the object has the key %q and not %q; correct it, or if it is another, add %[2]q: null", found.key, found.column)}
		}
	}
	if missing := slices.Index(s.present, false); missing >= 0 {
		return &lineError{1, fmt.Sprintf("no object has the key %q", s.columns[missing])}
	}
	return nil
}

// resembles allows one slip of the keys, or two in a long name.
func resembles(key, column string) bool {
	const long = 8
	a, b := strings.ReplaceAll(Name(key), " ", ""), strings.ReplaceAll(Name(column), " ", "")
	if max(len(a)-len(b), len(b)-len(a)) > 2 {
		return false
	}
	swapped := func() bool {
		return slices.Equal(slices.Sorted(slices.Values([]rune(a))), slices.Sorted(slices.Values([]rune(b))))
	}
	distance := levenshtein.ComputeDistance(a, b)
	return distance == 0 || distance == 1 && len(b) > 2 || distance == 2 && (len(b) >= long || swapped())
}
