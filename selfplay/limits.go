package selfplay

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/frugal/frugal/internal/text/settings"
	"github.com/frugal/frugal/trainer"
)

// mostBoards is far above real use, and catches a slip of the keys.
const mostBoards = 10_000_000

// Validate reports the first setting that cannot be used, by its key in a study file.
func (t Teaching) Validate() error {
	return cmp.Or(
		settings.In("teaching.form", t.Form.Validate()),
		settings.In("teaching.comprehension", t.Comprehension.Validate()),
		settings.Between("teaching.validation_boards", t.ValidationBoards, 1, mostBoards),
	)
}

// Validate reports the first setting that cannot be used, by its key in a study file.
func (g Gates) Validate() error {
	return cmp.Or(
		settings.Between("gates.legal_rate", g.Legal, 0, 1),
		settings.Between("gates.form_own_view", g.FormOwnView, 0, 1),
		settings.Between("gates.follows", g.Follows, 0, 1),
		settings.Between("gates.own_view", g.OwnView, 0, 1),
	)
}

// Validate reports the first setting that cannot be used, by its key in a study file.
func (p Plan) Validate() error {
	return cmp.Or(
		settings.Require(len(p.Temperatures) > 0, "selfplay.temperatures", "must list at least one"),
		settings.Between("selfplay.lineages", p.Lineages, 1, 100),
		settings.Between("selfplay.patience", p.Patience, 1, 10_000),
		p.validateIteration(),
		settings.Each("selfplay.extended", p.Extended, 1, p.Generations-1),
		settings.Require(slices.IsSorted(p.Extended), "selfplay.extended", "must rise"),
		settings.Between("selfplay.validation_boards", p.ValidationBoards, 2, 1_000_000),
		settings.Between("selfplay.ladder_boards", p.LadderBoards, 1, p.ValidationBoards),
		settings.Between("selfplay.validation_temperature", p.validationTemperature(), 0, 10),
		settings.Each("selfplay.temperatures", p.Temperatures, 0, 10),
		settings.Between("selfplay.unlimited_loss", p.UnlimitedLoss, 0, 1),
	)
}

// validateIteration covers the settings that one generation's playing and learning use.
func (p Plan) validateIteration() error {
	return cmp.Or(
		settings.Require(p.Keep == KeepBetter || p.Keep == KeepBest, "selfplay.keep", fmt.Sprintf("is %q: use %q or %q", p.Keep, KeepBetter, KeepBest)),
		settings.Between("selfplay.generations", p.Generations, 1, 10_000),
		settings.Between("selfplay.conversations", p.Conversations, 2, 1000),
		settings.Between("selfplay.forks", p.Forks, 0, 100),
		// A generation's conversations are held in memory while it learns.
		settings.Between("selfplay.boards", p.Boards, 1, 1_000_000/max(p.Conversations*max(p.Forks, 1), 1)),
		settings.Between("selfplay.other_budgets", p.OtherBudgets, 0, 1),
		settings.Between("selfplay.exploration", p.Exploration, 0, 1),
		settings.Between("selfplay.speech_exploration", p.SpeechExploration, 0, 1),
		settings.Between("selfplay.rehearsal", p.Rehearsal, 0, 10),
		settings.Between("selfplay.haste", p.EmbeddingRateMultiplier, 1, 1000),
		settings.Between("selfplay.cues", p.CueRateMultiplier, 0, 1000),
		settings.In("selfplay", trainer.Schedule{Steps: 1, Rounds: 1, Batch: p.Batch, Shards: p.Shards, Rate: p.Rate, Muon: p.Muon}.Validate()),
	)
}
