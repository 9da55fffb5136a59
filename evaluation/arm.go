package evaluation

import (
	"github.com/frugal/frugal/game"
)

// An Arm is one condition of an experiment.
type Arm struct {
	Name string `json:"name" toml:"name"`
	// Rules is a value of the game's own type, such as conductor.Rules.
	Rules any `json:"rules" toml:"rules,inline"`
}

// Arms returns a game's named arms, or with no names its usual ones. base holds the rules
// of [game.Treatment], from which the others are derived. Their type says which game it is.
func Arms(base any, names ...string) ([]Arm, error) {
	g, err := game.Under(base)
	if err != nil {
		return nil, err
	}
	return ArmsOf(g, base, names...)
}

// ArmsOf is [Arms] for a game that is at hand.
func ArmsOf(g *game.Any, base any, names ...string) (arms []Arm, err error) {
	picked, err := g.Arms(base, names...)
	for _, arm := range picked {
		arms = append(arms, Arm(arm))
	}
	return arms, err
}
