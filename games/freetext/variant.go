package freetext

import "github.com/frugal/frugal/game"

// A Variant is embedded in a game whose rules are an R, and makes it the free-text form of the game named Of.
type Variant[R any] struct{ Of string }

// Name joins the other game's to [Rules].
func (v Variant[R]) Name() string { return v.Of + "-" + Rules }

// Varies lets --rules choose the game.
func (v Variant[R]) Varies() (of, rules string) { return v.Of, Rules }

// Rules returns the zero value, since the benchmark's have no settings.
func (Variant[R]) Rules() (rules R) { return rules }

// Arms returns the only arm.
func (Variant[R]) Arms(base R) (usual, further []game.Arm[R]) {
	return []game.Arm[R]{{Name: Rules, Rules: base}}, nil
}

// Endings leaves out [game.Answered], since nothing but an agreement is scored.
func (Variant[R]) Endings() []string { return []string{game.Agreed, game.NoAgreement} }
