package config

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/frugal/frugal/agents/member"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/internal/text/settings"
	"github.com/frugal/frugal/selfplay"
	"github.com/frugal/frugal/trainer"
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
		c.validatePilot(),
		c.validateTeaching(),
		c.validateSelfPlay(),
		c.validateEvaluation(),
	)
}

func between[T int | float64](key string, value, least, most T) error {
	if value >= least && value <= most {
		return nil
	}
	return settings.Invalid(key, fmt.Sprintf("is %v, and must be from %v to %v", value, least, most))
}

func each[T int | float64](key string, values []T, least, most T) error {
	for i, value := range values {
		if err := between(fmt.Sprintf("%s[%d]", key, i), value, least, most); err != nil {
			return err
		}
	}
	return nil
}

func (c Config) validateDialogue() error {
	plain := conductor.DefaultRules()
	plain.Turns, plain.Budget, plain.QuestionAllowance, plain.Prices = c.Rules.Turns, c.Rules.Budget, c.Rules.QuestionAllowance, c.Rules.Prices
	if c.Rules != plain {
		return settings.Invalid("rules", "takes turns, budget, question_allowance and prices; set the others in an arm of your own, under [[arms]]")
	}
	return nil
}

func (c Config) validatePilot() error {
	return cmp.Or(
		between("pilot.boards", c.Pilot.Boards, 0, mostBoards),
		each("pilot.turns", c.Pilot.Turns, 1, 1000),
		each("pilot.question_allowances", c.Pilot.QuestionAllowances, 0, conductor.Unlimited),
		between("pilot.margin", c.Pilot.Margin, 0, 1),
	)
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
		settings.In("model", cmp.Or(err, member.Shape(shape).Validate())),
		settings.In("teaching.form", c.Teaching.Form.Validate()),
		settings.In("teaching.comprehension", c.Teaching.Comprehension.Validate()),
		between("teaching.validation_boards", c.Teaching.ValidationBoards, 1, mostBoards),
		between("gates.legal_rate", c.Gates.Legal, 0, 1),
		between("gates.form_own_view", c.Gates.FormOwnView, 0, 1),
		between("gates.follows", c.Gates.Follows, 0, 1),
		between("gates.own_view", c.Gates.OwnView, 0, 1),
	)
}

func (c Config) validateSelfPlay() error {
	p := c.SelfPlay
	switch {
	case p.Keep != selfplay.KeepBetter && p.Keep != selfplay.KeepBest:
		return settings.Invalid("selfplay.keep", fmt.Sprintf("is %q: use %q or %q", p.Keep, selfplay.KeepBetter, selfplay.KeepBest))
	case len(p.Temperatures) == 0:
		return settings.Invalid("selfplay.temperatures", "must list at least one")
	}
	return cmp.Or(
		between("selfplay.lineages", p.Lineages, 1, 100),
		between("selfplay.generations", p.Generations, 1, 10_000),
		between("selfplay.patience", p.Patience, 1, 10_000),
		between("selfplay.conversations", p.Conversations, 2, 1000),
		// A generation's conversations are held in memory while it learns.
		between("selfplay.boards", p.Boards, 1, 1_000_000/max(p.Conversations, 1)),
		between("selfplay.other_budgets", p.OtherBudgets, 0, 1),
		between("selfplay.uptake", p.ShapingWeight, 0, 100),
		between("selfplay.exploration", p.Exploration, 0, 1),
		between("selfplay.rehearsal", p.Rehearsal, 0, 10),
		between("selfplay.haste", p.EmbeddingRateMultiplier, 1, 1000),
		settings.In("selfplay", trainer.Schedule{Steps: 1, Rounds: 1, Batch: p.Batch, Shards: p.Shards, Rate: p.Rate}.Validate()),
		between("selfplay.validation_boards", p.ValidationBoards, 2, 1_000_000),
		between("selfplay.ladder_boards", p.LadderBoards, 1, p.ValidationBoards),
		each("selfplay.temperatures", p.Temperatures, 0, 10),
		between("selfplay.unlimited_loss", p.UnlimitedLoss, 0, 1),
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
	return between("evaluation.boards", c.Evaluation.Boards, 1, mostBoards)
}
