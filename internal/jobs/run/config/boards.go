package config

import (
	"fmt"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/game"
)

// Boards is a built-in distribution with any of its settings changed. Only Assignment's have settings.
type Boards struct {
	Set                   string   `json:"set"`
	FirstSees             *float64 `json:"first_sees"`
	SecondSeesIfFirstDoes *float64 `json:"second_sees_if_first_does"`
	SecondSeesOtherwise   *float64 `json:"second_sees_otherwise"`
	Hardness              *float64 `json:"hardness"`
}

// distribution returns how a game's boards are drawn, as [game.Source.Draw] takes it.
func (b Boards) distribution(g *game.Any) (any, error) {
	if g.Name != game.First {
		if b != (Boards{Set: b.Set}) {
			return nil, fmt.Errorf("takes only set, since %s's sets have no settings", g.Name)
		}
		_, err := g.Boards.Draw(b.Set, game.Test, 0, 0)
		return b.Set, err
	}
	named, err := boards.Named(b.Set)
	if err != nil {
		return nil, err
	}
	d := named
	change(&d.FirstSees, b.FirstSees)
	change(&d.SecondSeesIfFirstDoes, b.SecondSeesIfFirstDoes)
	change(&d.SecondSeesOtherwise, b.SecondSeesOtherwise)
	change(&d.Hardness, b.Hardness)
	if d != named {
		d.Name += "-changed" // so that no result passes for one on the built-in set
	}
	return d, d.Validate()
}
