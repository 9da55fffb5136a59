package evaluation

import (
	"context"

	"github.com/frugal/frugal/agents"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/internal/evaluation"
)

// An Arm is one condition of a study.
type Arm struct {
	Name  string
	Rules conductor.Rules
}

// Arms returns the named built-in arms, or with no names the seven that 'frugal eval'
// plays. base holds the rules of "T-dialogue", from which the others are derived.
func Arms(base conductor.Rules, names ...string) ([]Arm, error) {
	arms, err := evaluation.Arms(base, names...)
	return publicArms(arms), err
}

func publicArms(arms []evaluation.Arm) (public []Arm) {
	for _, arm := range arms {
		public = append(public, Arm(arm))
	}
	return public
}

// A Team is the agents in seats 0 and 1, which may be the same one.
//
// A folder knows an agent by its name or, if it has the method Identity() string,
// by that. Give one whose play can change an identity that changes with it.
type Team [2]agents.Agent

// A Recipe is all that decides a result, apart from the team.
type Recipe struct {
	Boards boards.Set
	Arms   []Arm
	// Seed fixes every random draw of play.
	Seed uint64
}

// Options say how work is done. They never change its result.
type Options struct {
	// Workers is how many episodes are played at once; 0 means one a core.
	Workers int
	// Progress, if not nil, is called as each stage begins and as it advances.
	Progress func(stage string, done, total int)
}

// Run has a team play a recipe, and keeps the episodes and the result in dir.
//
// If dir holds part of the same evaluation, Run plays only what is missing or had
// failed. If it holds another, Run names the difference and plays nothing. An
// agent's error fails only its episode: see [Summary.Failed].
func Run(ctx context.Context, dir string, recipe Recipe, team Team, options Options) (*Stored, error) {
	full := evaluation.Recipe{Boards: recipe.Boards, Seed: recipe.Seed}
	for _, arm := range recipe.Arms {
		full.Arms = append(full.Arms, evaluation.Arm(arm))
	}
	_, err := evaluation.Run(ctx, dir, full, evaluation.Team(team), evaluation.Options{Workers: options.Workers, Progress: options.Progress})
	if err != nil {
		return nil, err
	}
	return Open(dir)
}
