package config

import (
	"cmp"
	"fmt"
	"reflect"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/text/settings"
	"github.com/frugal/frugal/selfplay"
)

// mostBoards is far above real use, and catches a slip of the keys.
const mostBoards = 10_000_000

// Validate reports the first setting that cannot be used, so that no run finds it hours in.
func (c Config) Validate() error {
	g, teacher, err := c.Taught()
	if err != nil {
		return settings.At("game", err)
	}
	if reflect.TypeOf(c.Rules) != reflect.TypeOf(g.Rules) {
		return settings.Invalid("game", fmt.Sprintf("is %q, and the command is for another: give it --game %s", g.Name, g.Name))
	}
	_, distributionErr := c.Boards.distribution(g)
	_, rulesErr := g.Change(nil, c.Rules)
	return cmp.Or(
		settings.In("boards", distributionErr),
		settings.In("rules", rulesErr),
		settings.At("rules", teacher.CheckDialogue(c.Rules)),
		settings.Require(g.Name == game.First || reflect.ValueOf(c.Pilot).IsZero(), "pilot", g.Name+" has none"),
		c.Pilot.Validate(),
		c.validateTeaching(teacher),
		c.SelfPlay.Validate(),
		c.SelfPlay.ValidateFor(g, c.Rules),
		settings.Require(c.SelfPlay.Uptake == 0, "selfplay.uptake", "is no longer rewarded, as self-play is on the team's score alone: leave it out"),
		c.validateEvaluation(g),
	)
}

func (c Config) validateTeaching(teacher selfplay.Teacher) error {
	const unused = `has no effect on a member that is already taught: set start = "random"`
	if c.Start != RandomWeights && c.Model != (Model{}) && !reflect.DeepEqual(c.Model, defaultModel(teacher)) {
		return settings.Invalid("model", unused)
	}
	if c.Start != RandomWeights && !reflect.DeepEqual(c.Teaching, teacher.Defaults().Teaching) {
		return settings.Invalid("teaching", unused)
	}
	shape, err := c.Shape()
	return cmp.Or(
		settings.In("model", cmp.Or(err, shape.Validate())),
		c.Teaching.Validate(),
		c.Gates.Validate(),
	)
}
