package game

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"sync"
)

// First names the game that a stored file means when it names none.
const First = "assignment"

var registry struct {
	sync.Mutex
	games []*Any
}

// Register makes games known, so that their folders open and workers can play them. One
// replaces an earlier one of its name, so that a fuller game can stand in for its core.
func Register(games ...*Any) {
	registry.Lock()
	defer registry.Unlock()
	for _, g := range games {
		registry.games = append(slices.DeleteFunc(registry.games, func(known *Any) bool { return known.Name == g.Name }), g)
	}
}

// Named returns a registered game. The empty name stands for [First].
func Named(name string) (*Any, error) {
	name = cmp.Or(name, First)
	if g := Find(func(g *Any) bool { return g.Name == name }); g != nil {
		return g, nil
	}
	return nil, fmt.Errorf("this program has no game %q: use the one that was built with it", name)
}

// Under returns the registered game that has rules of this type.
func Under(rules any) (*Any, error) {
	if g := Find(func(g *Any) bool { return reflect.TypeOf(g.Rules) == reflect.TypeOf(rules) }); g != nil {
		return g, nil
	}
	return nil, fmt.Errorf("no game has rules of type %T: give yours to game.Register", rules)
}

// Find returns the first registered game that is wanted, or nil.
func Find(wanted func(*Any) bool) *Any {
	registry.Lock()
	defer registry.Unlock()
	if at := slices.IndexFunc(registry.games, wanted); at >= 0 {
		return registry.games[at]
	}
	return nil
}

// StoredName is the game's name as a file stores it: empty for [First], whose files had none.
func (a *Any) StoredName() string {
	if a.Name == First {
		return ""
	}
	return a.Name
}
