package config

import (
	"cmp"
	"slices"

	"github.com/frugal/frugal/agents/players"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/text/settings"
)

// Evaluation is the last step.
type Evaluation struct {
	Boards int `json:"boards"`
	// Arms names built-in arms, by default the usual ones and T-drip. The run's own are always played, after these.
	Arms []string `json:"arms"`
	// Rules has those that differ from training's.
	Rules map[string]any `json:"rules,omitempty"`
	// Partner, unless it is empty, is the player in every seat but Seat.
	Partner string `json:"partner,omitempty"`
	Seat    int    `json:"seat,omitempty"`
}

// Self is the partner that a player has anyway, for a sweep to list among others.
const Self = "self"

// HasPartner reports whether another player takes part.
func (e Evaluation) HasPartner() bool { return e.Partner != "" && e.Partner != Self }

// Under returns the dialogue's rules in the evaluation, given those in training.
func (e Evaluation) Under(g *game.Any, trained any) (any, error) {
	if len(e.Rules) == 0 {
		return trained, nil
	}
	return evaluation.ChangeRules(g, trained, e.Rules, "evaluation.rules")
}

// Team seats a player, which has a source, beside any partner.
func (e Evaluation) Team(g *game.Any, player game.Player, source string) (evaluation.Team, []game.Seat, error) {
	if !e.HasPartner() {
		return slices.Repeat(evaluation.Team{player}, g.Seats), players.All(g, source), nil
	}
	partner, err := players.Open(g, e.Partner)
	team, seats := slices.Repeat(evaluation.Team{partner}, g.Seats), players.All(g, e.Partner)
	team[e.Seat], seats[e.Seat].Source = player, source
	return team, seats, settings.At("evaluation.partner", err)
}

func (c Config) validateEvaluation(g *game.Any) error {
	e := c.Evaluation
	_, err := c.ArmsUnder(c.Rules)
	err = cmp.Or(err,
		settings.Require(len(slices.Compact(slices.Sorted(slices.Values(e.Arms)))) == len(e.Arms), "evaluation.arms", "lists an arm twice"),
		settings.Between("evaluation.boards", e.Boards, 1, mostBoards),
		settings.Between("evaluation.seat", e.Seat, 0, g.Seats-1),
	)
	if err == nil {
		_, _, err = e.Team(g, nil, "")
	}
	return err
}
