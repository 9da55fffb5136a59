package game

import "cmp"

// A Course is the part of an exported episode that says how it went, with each turn as a T. A game's line embeds it.
type Course[T any] struct {
	Ending  string         `json:"ending"`
	Failure string         `json:"failure,omitempty"`
	Cost    Cost           `json:"cost"`
	Turns   []T            `json:"turns"`
	Written map[int]string `json:"written,omitempty"`
	Faults  map[int]string `json:"faults,omitempty"`
}

// CourseOf returns an entry's course, given its episode's outcome and turns.
func CourseOf[E, T any](e Entry[E], o Outcome, turns []T) Course[T] {
	return Course[T]{cmp.Or(o.Ending, Failed), e.Failure, o.Cost(), turns, e.Written, e.Faults}
}

// Each converts a list for a situation or an export. It never returns nil, so a program always finds a list.
func Each[A, B any](items []A, convert func(A) B) []B {
	converted := make([]B, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
