package boards

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
)

// A Distribution says how boards are drawn. Values are uniform from 0 to 99 and
// scales from 1 to 10, and a cell that neither seat sees is [Unknown].
type Distribution struct {
	// Name also seeds the draws, so two distributions share no boards.
	Name string `json:"name" toml:"name"`
	// FirstSees is the chance that seat 0 sees a cell.
	FirstSees float64 `json:"first_sees" toml:"first_sees"`
	// SecondSeesIfFirstDoes is the chance that seat 1 sees a cell that seat 0 sees.
	SecondSeesIfFirstDoes float64 `json:"second_sees_if_first_does" toml:"second_sees_if_first_does"`
	// SecondSeesOtherwise is the chance that seat 1 sees any other cell.
	SecondSeesOtherwise float64 `json:"second_sees_otherwise" toml:"second_sees_otherwise"`
	// Hardness filters the draws. One is kept only if, for both seats, Hardness
	// times the sum of the matching that it picks alone is below the best sum.
	// Zero keeps every draw.
	Hardness float64 `json:"hardness" toml:"hardness"`
}

var builtIn = []Distribution{
	{Name: "main", FirstSees: 0.4, SecondSeesIfFirstDoes: 0.4, SecondSeesOtherwise: 0.4, Hardness: 1.09},
	{Name: "hard", FirstSees: 0.4, SecondSeesIfFirstDoes: 0.1, SecondSeesOtherwise: 0.6, Hardness: 1.19},
	{Name: "dialop", FirstSees: 0.4, SecondSeesIfFirstDoes: 0.4, SecondSeesOtherwise: 0.4, Hardness: 1.25},
}

// Names lists what [Named] accepts.
func Names() (names []string) {
	for _, d := range builtIn {
		names = append(names, d.Name)
	}
	return names
}

// Named returns a built-in distribution: "main", "hard" or "dialop".
func Named(name string) (Distribution, error) {
	if at := slices.Index(Names(), name); at >= 0 {
		return builtIn[at], nil
	}
	return Distribution{}, fmt.Errorf("no set of boards is named %q: the sets are %s", name, strings.Join(Names(), ", "))
}

// Validate reports the first setting that is out of range.
func (d Distribution) Validate() error {
	if d.Name == "" {
		return errors.New("a distribution of boards needs a name")
	}
	for _, chance := range []struct {
		setting string
		value   float64
	}{
		{"first_sees", d.FirstSees},
		{"second_sees_if_first_does", d.SecondSeesIfFirstDoes},
		{"second_sees_otherwise", d.SecondSeesOtherwise},
	} {
		if math.IsNaN(chance.value) || chance.value < 0 || chance.value > 1 {
			return fmt.Errorf("%s is %v, but a chance lies between 0 and 1", chance.setting, chance.value)
		}
	}
	if math.IsNaN(d.Hardness) || math.IsInf(d.Hardness, 0) || d.Hardness < 0 {
		return fmt.Errorf("hardness is %v, but must be finite and at least 0", d.Hardness)
	}
	return nil
}

// A Purpose keeps apart the boards that a member learns from, is chosen on and
// is judged on: with one seed, each purpose draws boards of its own.
type Purpose string

// The purposes of a board.
const (
	Training   Purpose = "training"
	Validation Purpose = "validation"
	Test       Purpose = "test"
)

// Validate reports a purpose that is none of the three.
func (p Purpose) Validate() error {
	if p != Training && p != Validation && p != Test {
		return fmt.Errorf("no purpose is named %q: the purposes are %s, %s, %s", p, Training, Validation, Test)
	}
	return nil
}
