package config

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/internal/text/settings"
)

// mostBoards is far above real use, and catches a slip of the keys.
const mostBoards = 10_000_000

// Validate reports the first setting that cannot be used, so that no run finds it hours in.
func (c Config) Validate() error {
	_, distributionErr := c.Distribution()
	return cmp.Or(
		settings.In("boards", distributionErr),
		settings.In("rules", c.Rules.Validate()),
		c.validateDialogue(),
		c.Pilot.Validate(),
		c.validateTeaching(),
		c.SelfPlay.Validate(),
		c.SelfPlay.ValidateFor(c.layout()),
		c.validateEvaluation(),
	)
}

func (c Config) validateDialogue() error {
	plain := conductor.DefaultRules()
	plain.Turns, plain.Budget, plain.QuestionAllowance, plain.Prices = c.Rules.Turns, c.Rules.Budget, c.Rules.QuestionAllowance, c.Rules.Prices
	if c.Rules != plain {
		return settings.Invalid("rules", "takes turns, budget, question_allowance and prices; set the others in an arm of your own, under [[arms]]")
	}
	return nil
}

func (c Config) validateTeaching() error {
	const unused = `has no effect on a member that is already taught: set start = "random"`
	if c.Start != RandomWeights && c.Model != (Model{}) {
		return settings.Invalid("model", unused)
	}
	if c.Start != RandomWeights && !reflect.DeepEqual(c.Teaching, Default().Teaching) {
		return settings.Invalid("teaching", unused)
	}
	shape, err := c.Shape()
	return cmp.Or(
		settings.In("model", cmp.Or(err, shape.Validate())),
		c.Teaching.Validate(),
		c.Gates.Validate(),
	)
}

func (c Config) validateEvaluation() error {
	if _, err := c.ArmsUnder(c.Rules); err != nil {
		return err
	}
	names := slices.Clone(c.Evaluation.Arms)
	if len(slices.Compact(slices.Sorted(slices.Values(names)))) < len(names) {
		return settings.Invalid("evaluation.arms", "lists an arm twice")
	}
	return settings.Between("evaluation.boards", c.Evaluation.Boards, 1, mostBoards)
}
