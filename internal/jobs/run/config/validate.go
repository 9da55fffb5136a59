package config

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/frugal/frugal/agents/member"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/internal/text/settings"
	"github.com/frugal/frugal/selfplay"
	"github.com/frugal/frugal/trainer"
)

// mostBoards is far above real use, and catches a slip of the keys.
const mostBoards = 10_000_000

// Validate reports the first setting that cannot be used, so that no run finds it hours in.
func (s Study) Validate() error {
	_, distributionErr := s.Distribution()
	return cmp.Or(
		in("boards", distributionErr),
		in("rules", s.Rules.Validate()),
		s.validateDialogue(),
		s.validatePilot(),
		s.validateTeaching(),
		s.validateSelfPlay(),
		s.validateEvaluation(),
	)
}

// in places an error in a table. Such errors begin with the setting's name.
func in(table string, err error) error {
	if err == nil {
		return nil
	}
	if name, cause, _ := strings.Cut(err.Error(), " "); strings.HasPrefix(cause, "is ") || strings.HasPrefix(cause, "must ") {
		return settings.Invalid(table+"."+name, cause)
	}
	return settings.Invalid(table, err.Error())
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

func (s Study) validateDialogue() error {
	plain := conductor.DefaultRules()
	plain.Turns, plain.Budget, plain.QuestionAllowance, plain.Prices = s.Rules.Turns, s.Rules.Budget, s.Rules.QuestionAllowance, s.Rules.Prices
	if s.Rules != plain {
		return settings.Invalid("rules", "takes turns, budget, question_allowance and prices; set the others in an arm of your own, under [[arms]]")
	}
	return nil
}

func (s Study) validatePilot() error {
	return cmp.Or(
		between("pilot.boards", s.Pilot.Boards, 0, mostBoards),
		each("pilot.turns", s.Pilot.Turns, 1, 1000),
		each("pilot.question_allowances", s.Pilot.QuestionAllowances, 0, conductor.Unlimited),
		between("pilot.margin", s.Pilot.Margin, 0, 1),
	)
}

func (s Study) validateTeaching() error {
	const unused = `has no effect on a member that is already taught: set start = "random"`
	if s.Start != RandomWeights && s.Model != (Model{}) {
		return settings.Invalid("model", unused)
	}
	if s.Start != RandomWeights && !reflect.DeepEqual(s.Teaching, Default().Teaching) {
		return settings.Invalid("teaching", unused)
	}
	shape, err := s.Shape()
	return cmp.Or(
		in("model", cmp.Or(err, member.Shape(shape).Validate())),
		in("teaching.form", s.Teaching.Form.Validate()),
		in("teaching.comprehension", s.Teaching.Comprehension.Validate()),
		between("teaching.validation_boards", s.Teaching.ValidationBoards, 1, mostBoards),
		between("gates.legal_rate", s.Gates.Legal, 0, 1),
		between("gates.form_own_view", s.Gates.FormOwnView, 0, 1),
		between("gates.follows", s.Gates.Follows, 0, 1),
		between("gates.own_view", s.Gates.OwnView, 0, 1),
	)
}

func (s Study) validateSelfPlay() error {
	p := s.SelfPlay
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
		in("selfplay", trainer.Schedule{Steps: 1, Rounds: 1, Batch: p.Batch, Shards: p.Shards, Rate: p.Rate}.Validate()),
		between("selfplay.validation_boards", p.ValidationBoards, 2, 1_000_000),
		between("selfplay.ladder_boards", p.LadderBoards, 1, p.ValidationBoards),
		each("selfplay.temperatures", p.Temperatures, 0, 10),
		between("selfplay.unlimited_loss", p.UnlimitedLoss, 0, 1),
	)
}

func (s Study) validateEvaluation() error {
	if _, err := evaluation.Arms(s.Rules, s.Evaluation.Arms...); err != nil {
		return settings.Invalid("evaluation.arms", err.Error())
	}
	names := slices.Clone(s.Evaluation.Arms)
	if len(slices.Compact(slices.Sorted(slices.Values(names)))) < len(names) {
		return settings.Invalid("evaluation.arms", "lists an arm twice")
	}
	for i, arm := range s.Arms {
		_, err := arm.under(s.Rules)
		if err == nil && slices.Contains(names, arm.Name) {
			err = errors.New("name is that of an earlier arm")
		}
		if err != nil {
			return in(fmt.Sprintf("arms[%d]", i), err)
		}
		names = append(names, arm.Name)
	}
	return between("evaluation.boards", s.Evaluation.Boards, 1, mostBoards)
}
