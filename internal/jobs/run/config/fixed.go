package config

import (
	"cmp"
	"fmt"

	"github.com/frugal/frugal/agents/players"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/text/settings"
)

// Fixed is a study file that trains nothing: one player, of any game, is evaluated as it is.
type Fixed struct {
	Game   string `json:"game"`
	Seed   uint64 `json:"seed"`
	Player string `json:"player"`
	Boards Boards `json:"boards"`
	// Rules has those that differ from the ones that the player trained under.
	Rules      map[string]any `json:"rules"`
	Evaluation Evaluation     `json:"evaluation"`
	Arms       Arms           `json:"arms"`
}

// ReadFixed returns the evaluation that such a file asks for, and its team.
func ReadFixed(g *game.Any, file settings.File) (evaluation.Recipe, evaluation.Team, error) {
	f := Fixed{Game: g.Name, Player: players.Default(g), Boards: Boards{Set: g.Boards.Names()[0]}, Evaluation: Evaluation{Boards: testBoards}}
	if err := file.Decode(&f); err != nil {
		return evaluation.Recipe{}, nil, err
	}
	recipe, team, err := f.recipe(g)
	return recipe, team, file.Placed(err)
}

func (f Fixed) recipe(g *game.Any) (r evaluation.Recipe, team evaluation.Team, err error) {
	player, err := players.Open(g, f.Player)
	if err := cmp.Or(
		settings.Require(f.Game == g.Name, "game", fmt.Sprintf("is %q, and the command is for %s", f.Game, g.Name)),
		settings.At("player", err),
	); err != nil {
		return r, nil, err
	}
	c := Config{Game: g.Name, Evaluation: f.Evaluation, Arms: f.Arms}
	if c.Rules, err = players.Rules(g, player); err == nil {
		c.Rules, err = evaluation.ChangeRules(g, c.Rules, f.Rules, "rules")
	}
	distribution, noBoards := f.Boards.distribution(g)
	if err := cmp.Or(err, settings.In("boards", noBoards)); err != nil {
		return r, nil, err
	}
	if len(c.Evaluation.Arms) == 0 { // those of 'frugal eval'
		usual, _ := evaluation.ArmsOf(g, c.Rules) // no name is given that could be wrong
		c.Evaluation.Arms = evaluation.ArmNames(usual)
	}
	if err := c.validateEvaluation(g); err != nil {
		return r, nil, err
	}
	r = evaluation.Recipe{Game: g, Seed: f.Seed}
	var noArms, noTeam error
	r.Boards, noBoards = g.Boards.Draw(distribution, game.Test, f.Seed, f.Evaluation.Boards)
	r.Arms, noArms = c.ArmsUnder(c.Rules)
	team, r.Players, noTeam = f.Evaluation.Team(g, player, f.Player)
	return r, team, cmp.Or(noBoards, noArms, noTeam)
}
