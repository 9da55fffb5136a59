package dialop

import (
	"cmp"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/store"
)

var (
	recipeFormat   = store.Format{Name: "DialOp games", Version: 1}
	episodesFormat = store.Format{Name: "DialOp episodes", Version: 1}
	resultFormat   = store.Format{Name: "DialOp result", Version: 1}
)

var _ evaluation.Filed = rulebook{}

func (rulebook) Formats() (recipe, episodes, result string) {
	return recipeFormat.Name, episodesFormat.Name, resultFormat.Name
}

type filedRecipe struct {
	Boards  boards.Set  `json:"boards"`
	Seed    uint64      `json:"play_seed"`
	Players []game.Seat `json:"players"`
	Rules
}

func (rulebook) FileRecipe(r evaluation.Recipe) any {
	return filedRecipe{r.Boards.(boards.Set), r.Seed, r.Players, r.Arms[0].Rules.(Rules)}
}

func (rulebook) ReadRecipe(read func(into any) error) (evaluation.Recipe, error) {
	var f filedRecipe
	err := read(&f)
	return evaluation.Recipe{Game: Game, Boards: f.Boards, Arms: []evaluation.Arm{{Name: Name, Rules: f.Rules}}, Seed: f.Seed, Players: f.Players}, err
}

// A filedResult has the one arm's figures at its top.
type filedResult struct {
	Rules    string      `json:"rules"`
	Digest   string      `json:"digest"`
	Boards   string      `json:"boards"`
	Players  []game.Seat `json:"players"`
	Episodes int         `json:"episodes"`
	Failed   int         `json:"failed"`
	Faults   int         `json:"faults,omitempty"`
	evaluation.Score
	AgreementRate float64 `json:"agreement_rate"`
	evaluation.Parsing
	LegalRate float64            `json:"legal_rate"`
	Cost      game.Cost          `json:"cost"`
	Uncounted int                `json:"uncounted_replies,omitempty"`
	Asked     []game.Asked       `json:"asked,omitempty"`
	Scoring   evaluation.Scoring `json:"scoring,omitempty"`
}

func (rulebook) FileResult(r evaluation.Result) any {
	arm := r.Arms[Name]
	return filedResult{
		Name, r.Digest, r.Boards, r.Players, arm.Episodes, arm.Failed, arm.Faults, arm.Score,
		*cmp.Or(arm.AgreementRate, new(0.0)), *cmp.Or(arm.Parsing, &evaluation.Parsing{}), arm.LegalRate, arm.Cost, arm.Uncounted, r.Asked, r.Scoring,
	}
}

func (rulebook) ReadResult(recipe evaluation.Recipe, read func(into any) error) (evaluation.Result, error) {
	var f filedResult
	err := read(&f)
	arm := evaluation.Summary{
		Episodes: f.Episodes, Failed: f.Failed, Faults: f.Faults, Score: f.Score,
		LegalRate: f.LegalRate, AgreementRate: &f.AgreementRate, Cost: f.Cost, Uncounted: f.Uncounted, Parsing: &f.Parsing,
	}
	return evaluation.Result{
		Digest: f.Digest, Game: Name, Boards: f.Boards, Count: recipe.Boards.Len(), Seed: recipe.Seed, Players: f.Players,
		Order: []string{Name}, Arms: map[string]evaluation.Summary{Name: arm}, Asked: f.Asked, Scoring: f.Scoring,
	}, err
}
