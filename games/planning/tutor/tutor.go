package tutor

import (
	"errors"
	"slices"

	"github.com/frugal/frugal/agents/member/core"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/planning/booking"
	"github.com/frugal/frugal/games/planning/pupil"
	"github.com/frugal/frugal/selfplay"
	"github.com/frugal/frugal/trainer"
)

// A Tutor is a [selfplay.Teacher].
type Tutor struct{ Members *core.Kind }

// Kind describes the members.
func (t Tutor) Kind() *core.Kind { return t.Members }

// Defaults returns the quick recipe, which is the built-in members' with fewer generations.
func (Tutor) Defaults() selfplay.Defaults {
	schedule := func(steps, rounds int) trainer.Schedule {
		return trainer.Schedule{Steps: steps, Batch: 48, Shards: 2, Rate: 0.008, Muon: 1.5, Warmup: 0.05, WeightDecay: 0.05, Rounds: rounds}
	}
	return selfplay.Defaults{
		Start:    "builtin:planning-taught",
		Teaching: selfplay.Teaching{Form: schedule(300, 1), Comprehension: schedule(9000, 4), ValidationBoards: 1000},
		Gates:    selfplay.Gates{Legal: 0.95, FormOwnView: 0.9, Follows: 0.7, OwnView: 0.9},
		Plan: selfplay.Plan{
			Lineages: 1, Generations: 12, Patience: 10,
			Boards: 600, Forks: 1, Conversations: 4, OtherBudgets: 0.15,
			Keep: selfplay.KeepBetter, Exploration: 0.01, SpeechExploration: 0.15, Rehearsal: 0.1,
			Rate: 0.002, Muon: 1, EmbeddingRateMultiplier: 30, CueRateMultiplier: 40, Batch: 48, Shards: 2,
			ValidationBoards: 300, LadderBoards: 20, ValidationTemperature: new(0.0), Temperatures: []float64{0.5, 0.25, 0}, UnlimitedLoss: 0.02,
		},
	}
}

// Curriculum gives the treatment and its controls equal lessons and equal practice.
// It plays S-local too, since only the true score shows what a user who has said nothing tends to like.
func (Tutor) Curriculum(int) selfplay.Curriculum {
	teams := []string{game.Treatment, "T-one-shot", "T-proposal-only"}
	played := append(teams, "S-local")
	rehearsed := []string{"S-pooled", "S-pooled-reflect", "T-drip"}
	return selfplay.Curriculum{
		Taught: slices.Concat(played, rehearsed, teams, []string{"S-pooled"}),
		Played: played, Rehearsed: rehearsed,
		CallTokens: 40, FirstWord: int(pupil.FirstWord),
		// Those that count are "accept" and Say.
		Cues: int(pupil.Ask - pupil.FirstWord),
	}
}

// CheckDialogue refuses the settings that make other arms.
func (Tutor) CheckDialogue(rules any) error {
	given, plain := rules.(booking.Rules), booking.DefaultRules()
	plain.Turns, plain.Budget, plain.AssistantBudget = given.Turns, given.Budget, given.AssistantBudget
	if plain.QuestionAllowance, plain.Prices, plain.Levers = given.QuestionAllowance, given.Prices, given.Levers; given != plain {
		return errors.New("takes turns, budget, assistant_budget, question_allowance, prices, drop, garble and byte_cost; set the others in an arm of your own, under [[arms]]")
	}
	return nil
}

// Deafen empties the transcript.
func (Tutor) Deafen(observation any) any {
	seen := observation.(booking.Observation)
	seen.Transcript = nil
	return seen
}
