package report

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/internal/text/terminal"
)

// An evaluated is one team on one set of boards: its stored result, and what
// only the episodes can tell.
type evaluated struct {
	// set names the boards, and title also the team if the folder has several. In cross-play both name the pair.
	set, title string
	recipe     evaluation.Recipe
	result     evaluation.Result
	arms       []*arm
	ladders    []ladder
	sample     *sample
}

type arm struct {
	evaluation.Arm
	evaluation.Summary
	// settings are the rules, flattened.
	settings map[string]string
	// observer is nil unless the game has one.
	observer game.Observer[any, any]
	// firstFault is the cause of the first call that a player lost.
	firstFault string
	// rounds sums the candidates' scores in each round.
	rounds []float64
}

// A ladder is an arm played again at each budget.
type ladder struct {
	arm    string
	steps  []evaluation.Arm
	result evaluation.Result
}

// readEvaluation goes through a finished evaluation once. room is the bytes
// that its conversations may take on the page.
func readEvaluation(ctx context.Context, dir string, room int) (*evaluated, error) {
	stored, err := evaluation.OpenFinished(dir)
	if err != nil {
		return nil, err
	}
	if err := stored.AddRungs(ctx, evaluation.Options{}); err != nil {
		return nil, err
	}
	e := &evaluated{recipe: stored.Recipe, result: stored.Result, sample: newSample(stored.Log(), room)}
	e.name(e.result.Boards, e.result.Boards)
	for _, a := range e.recipe.Arms {
		added := &arm{Arm: a, Summary: e.result.Arms[a.Name]}
		if added.settings, err = store.Flatten(a.Rules); err != nil {
			return nil, err
		}
		if observer := e.recipe.Game.Observer; observer != nil {
			added.observer = observer()
		}
		e.arms = append(e.arms, added)
	}
	if e.ladders, err = readLadders(ctx, stored); err != nil {
		return nil, err
	}

	var board any
	read := 0
	for entry, err := range stored.Entries() {
		index := read % len(e.arms)
		if err = cmp.Or(err, ctx.Err()); err == nil && index == 0 {
			board, err = game.At(e.recipe.Boards, entry.Board)
		}
		if err != nil {
			return nil, err
		}
		e.arms[index].add(entry, board, e.result.Scoring)
		if err := e.sample.offer(index, entry, board); err != nil {
			return nil, err
		}
		read++
	}
	return e, e.sample.finish()
}

func (e *evaluated) name(set, title string) {
	e.set, e.title, e.sample.Title = set, title, terminal.Printable(title)
}

func readLadders(ctx context.Context, stored *evaluation.Stored) ([]ladder, error) {
	found, err := stored.Ladders()
	if err != nil {
		return nil, err
	}
	var ladders []ladder
	for _, a := range stored.Recipe.Arms {
		for _, played := range found {
			if played.Dir != stored.LadderDir(a.Name) {
				continue
			}
			if err := played.AddRungs(ctx, evaluation.Options{}); err != nil {
				return nil, err
			}
			ladders = append(ladders, ladder{a.Name, played.Recipe.Arms, played.Result})
		}
	}
	return ladders, nil
}

func (a *arm) add(entry evaluation.Entry, board any, scoring evaluation.Scoring) {
	if entry.Failed() {
		return
	}
	if a.observer != nil {
		a.observer.Add(entry.Episode, board)
	}
	if a.firstFault == "" && len(entry.Faults) > 0 {
		a.firstFault = entry.Faults[slices.Min(slices.Collect(maps.Keys(entry.Faults)))]
	}
	for round, score := range scoring.Rounds(entry.Outcome) {
		if round == len(a.rounds) {
			a.rounds = append(a.rounds, 0)
		}
		a.rounds[round] += score
	}
}

// quality returns the mean score of the opening candidate, and then of each round's.
func (a *arm) quality() []float64 {
	means := []float64{a.Opening}
	for _, sum := range a.rounds {
		means = append(means, sum/float64(a.Episodes))
	}
	return means
}
