package core

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/frugal/frugal/game"
)

// A Card is what a member knows about itself.
type Card struct {
	Name string `json:"name"`
	// Temperature applies to speech and moves. The candidate is always the likeliest.
	Temperature float64 `json:"temperature"`
	// Ancestors are the identities of the members that it came from, oldest first.
	Ancestors []string `json:"ancestors"`
	// Gates are the tests that it or an ancestor passed.
	Gates []Gate `json:"gates"`
	// Rules lists every arm and budget that it was trained under.
	Rules []any `json:"rules"`
	// Treatment has the dialogue's rules in its latest training. A member of release 0.1 has only the list.
	Treatment any `json:"treatment,omitempty"`
	// Boards lists every set that it or an ancestor was trained or chosen on.
	Boards []game.Boards `json:"boards"`
}

// A Gate is one measure with the least value that lets training go on.
type Gate struct {
	Name     string  `json:"name"`
	Measured float64 `json:"measured"`
	Required float64 `json:"required"`
}

// Lists reports whether the card has some rules.
func (c Card) Lists(rules any) bool {
	return slices.ContainsFunc(c.Rules, func(met any) bool { return reflect.DeepEqual(met, rules) })
}

// Card returns a copy of the member's card.
func (m *Member) Card() Card {
	c := m.card
	c.Ancestors, c.Gates = slices.Clone(c.Ancestors), slices.Clone(c.Gates)
	c.Rules, c.Boards = slices.Clone(c.Rules), slices.Clone(c.Boards)
	return c
}

// Caveat says so if the member was not trained for some rules, and is otherwise empty.
func (m *Member) Caveat(rules any) string {
	if m.card.Lists(rules) {
		return ""
	}
	return fmt.Sprintf("%s was not trained for these rules", m.Name())
}

// TrainedUnder returns the dialogue's rules in the member's latest training, or nil.
func (m *Member) TrainedUnder() any { return m.card.Treatment }
