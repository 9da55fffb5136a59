package teacher

import (
	"errors"
	"slices"

	"github.com/frugal/frugal/agents/member"
	"github.com/frugal/frugal/agents/member/core"
	"github.com/frugal/frugal/agents/member/prompt"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/selfplay"
)

// Teacher is a [selfplay.Teacher] but for the measures of a policy, which package assignment adds.
type Teacher struct{}

// Kind is [member.Kind].
func (Teacher) Kind() *core.Kind { return member.Kind }

// Defaults returns the quick recipe.
func (Teacher) Defaults() selfplay.Defaults {
	d := selfplay.Defaults{Start: "builtin:assignment-2-taught", Teaching: selfplay.DefaultTeaching(), Gates: selfplay.DefaultGates(), Plan: selfplay.DefaultPlan()}
	form, comprehension := &d.Teaching.Form, &d.Teaching.Comprehension
	form.Steps, form.Rounds, form.Muon = 600, 2, 1.5
	comprehension.Steps, comprehension.Rounds, comprehension.Muon = 14000, 4, 1.5
	d.Gates.Follows = 0.6

	p := &d.Plan
	p.Generations, p.Patience, p.Boards, p.Forks, p.OtherBudgets = 12, 10, 800, 1, 0.15
	p.Exploration, p.SpeechExploration, p.Rehearsal = 0.015, 0.15, 0.25
	p.Muon, p.EmbeddingRateMultiplier, p.CueRateMultiplier, p.Batch = 0.6, 20, 40, 128
	p.ValidationBoards, p.LadderBoards, p.ValidationTemperature, p.Temperatures = 300, 20, new(0.0), []float64{0.5, 0.25, 0}
	return d
}

// Each arm with a prompt shape of its own, as often as it is to be taught.
var (
	soloArms = []string{"S-local", "S-pooled", "S-pooled", "S-pooled-reflect"}
	teamArms = []string{game.Treatment, "T-drip", "T-one-shot", "T-proposal-only"}
)

// Curriculum gives the team arms equal lessons, but for the first layout, which is mostly taught the treatment.
func (Teacher) Curriculum(layout int) selfplay.Curriculum {
	c := selfplay.Curriculum{
		Taught: slices.Concat(soloArms, teamArms, teamArms), Played: teamArms, Rehearsed: soloArms, CallTokens: 80, FirstWord: int(prompt.Say), Cues: 2,
	}
	if prompt.Layout(layout) == prompt.Aligned {
		c.Taught = slices.Concat(soloArms, teamArms, slices.Repeat([]string{game.Treatment}, 5))
	}
	return c
}

// CheckDialogue refuses the settings that make other arms.
func (Teacher) CheckDialogue(rules any) error {
	given, plain := rules.(conductor.Rules), conductor.DefaultRules()
	plain.Turns, plain.Budget, plain.QuestionAllowance, plain.Prices = given.Turns, given.Budget, given.QuestionAllowance, given.Prices
	if plain.Levers = given.Levers; given != plain {
		return errors.New("takes turns, budget, question_allowance, prices, drop, garble and byte_cost; set the others in an arm of your own, under [[arms]]")
	}
	return nil
}

// Deafen empties the transcript.
func (Teacher) Deafen(observation any) any {
	seen := observation.(conductor.Observation)
	seen.Transcript = nil
	return seen
}
