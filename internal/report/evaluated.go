package report

import (
	"cmp"
	"context"
	"fmt"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/games/assignment"
)

// An evaluated is one team on one set of boards: its stored result, and what
// only the episodes can tell.
type evaluated struct {
	// set names the boards, and title also the team if the folder has several.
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
	observer assignment.Observer
	// rounds sums the candidates' scores in each round.
	rounds []float64
}

// A ladder is an arm played again at each budget.
type ladder struct {
	arm    string
	result evaluation.Result
}

// readEvaluation goes through a finished evaluation once. room is the bytes
// that its conversations may take on the page.
func readEvaluation(ctx context.Context, dir string, room int) (*evaluated, error) {
	stored, err := evaluation.Open(dir)
	if err != nil {
		return nil, err
	}
	e := &evaluated{recipe: stored.Recipe, sample: newSample(stored.Recipe, room)}
	if e.result, err = stored.Result(); err != nil {
		return nil, err
	}
	e.set, e.title = e.result.Boards, e.result.Boards
	for _, a := range e.recipe.Arms {
		e.arms = append(e.arms, &arm{Arm: a, Summary: e.result.Arms[a.Name]})
	}
	if e.ladders, err = readLadders(stored); err != nil {
		return nil, err
	}

	var board boards.Board
	read := 0
	for entry, err := range stored.Entries() {
		index := read % len(e.arms)
		if err = cmp.Or(err, ctx.Err()); err == nil && index == 0 {
			board, err = e.recipe.Boards.At(entry.Board)
		}
		if err != nil {
			return nil, err
		}
		e.arms[index].add(entry, board)
		if err := e.sample.offer(index, entry, board); err != nil {
			return nil, fmt.Errorf("%s: %w", stored.Dir, err)
		}
		read++
	}
	if err := e.sample.finish(); err != nil {
		return nil, fmt.Errorf("%s: %w", stored.Dir, err)
	}
	return e, nil
}

func readLadders(stored *evaluation.Stored) ([]ladder, error) {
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
			result, err := played.Result()
			if err != nil {
				return nil, err
			}
			ladders = append(ladders, ladder{a.Name, result})
		}
	}
	return ladders, nil
}

func (a *arm) add(entry evaluation.Entry, board boards.Board) {
	if entry.Failed() {
		return
	}
	a.observer.Add(entry.Episode, board)
	for round, score := range entry.Episode.Rounds() {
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
