package core

import (
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/model"
)

// A Kind describes one game's members. It is a [game.Learned].
type Kind struct {
	// Game is the game's name. Rules is any value of its rules, and Boards the source of its sets.
	Game   string
	Rules  any
	Boards game.Source
	// Specials names the tokens after the bytes.
	Specials []string
	// Layouts has a function for each prompt layout, from number 1 on. It completes a
	// shape with the layout's tokens, features and grid, and keeps a larger vocabulary.
	Layouts []func(model.Shape) model.Shape
	// Seat returns the player that embeds a member.
	Seat func(*Member) game.Player
	// Files has the built-in members, as builtin/NAME.member. Default names one of them.
	Files   fs.FS
	Default string
}

// Shape completes a shape for the layout with a number.
func (k *Kind) Shape(layout int, s model.Shape) (model.Shape, error) {
	if layout < 1 || layout > len(k.Layouts) {
		var numbers []string
		for i := range k.Layouts {
			numbers = append(numbers, strconv.Itoa(i+1))
		}
		return s, fmt.Errorf("layout is %d, and must be %s", layout, strings.Join(numbers, " or "))
	}
	return k.Layouts[layout-1](s), nil
}

// LayoutOf returns the number of the layout that completed a shape, or 1 if none has.
func (k *Kind) LayoutOf(s model.Shape) int {
	return 1 + max(0, slices.IndexFunc(k.Layouts, func(complete func(model.Shape) model.Shape) bool { return complete(s) == s }))
}

// New makes a member of weights whose shape came from [Kind.Shape]. They must not change afterwards.
func (k *Kind) New(weights model.Weights, card Card) (*Member, error) {
	return k.open(k.LayoutOf(weights.Shape), model.Parts{Specials: k.Specials, Weights: weights}, card)
}

// Builtins lists the names that [Kind.Builtin] accepts, the default first.
func (k *Kind) Builtins() []string {
	names := []string{k.Default}
	files, _ := fs.ReadDir(k.Files, "builtin") // embedded, so it cannot fail
	for _, file := range files {
		if name := strings.TrimSuffix(file.Name(), ".member"); name != k.Default {
			names = append(names, name)
		}
	}
	return names
}

// Builtin returns a member that ships with the game.
func (k *Kind) Builtin(name string) (game.Player, error) {
	data, err := fs.ReadFile(k.Files, "builtin/"+name+".member")
	if err != nil {
		return nil, fmt.Errorf("no built-in member is named %q: use %s", name, strings.Join(slices.Sorted(slices.Values(k.Builtins())), ", "))
	}
	return k.Decode(data)
}
