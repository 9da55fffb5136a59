package caseload

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/frugal/frugal/agents/transport"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/store"
)

// The arms.
const (
	Scripted   = "scripted"
	Controller = "controller"
)

// MaxSteps keeps the longest case within one record of a log.
const MaxSteps = 60

const checksFolder = "checks"

// EnoughSteps is the most that the script can use: an ask and a check for each
// attempt, a judge's score for each tier, and a person.
func (r Rules) EnoughSteps() int { return (r.Last+1)*(2*(1+r.Repairs)+1) + 1 }

// Recipe returns the cascade's recipe. With a controller, compare has the script work on each task too.
func Recipe(tasks []Task, rules Rules, compare bool) evaluation.Recipe {
	boards := make([]any, len(tasks))
	for i, task := range tasks {
		boards[i] = task
	}
	r := evaluation.Recipe{Game: Game, Boards: Game.Boards.List("tasks", boards), Seed: rules.Seed}
	if rules.Controlled {
		r.Arms = append(r.Arms, evaluation.Arm{Name: Controller, Rules: rules})
	}
	if !rules.Controlled || compare {
		rules.Controlled = false
		r.Arms = append(r.Arms, evaluation.Arm{Name: Scripted, Rules: rules})
	}
	return r
}

// Admit comes before [Run]. For a new folder it tries the checker, and for another it names any task that has changed.
func Admit(ctx context.Context, dir string, tasks []Task, checker *Checker) error {
	if _, err := store.FolderFormat(dir); errors.Is(err, fs.ErrNotExist) {
		return checker.try(ctx, tasks[0])
	}
	stored, err := Open(dir)
	if err != nil {
		return err
	}
	begun, err := stored.Recipe.Boards.Slice(0, stored.Recipe.Boards.Len())
	if err != nil {
		return err
	}
	change := ""
	if len(tasks) != len(begun) {
		change = fmt.Sprintf("it was begun with %d tasks, and the file has %d", len(begun), len(tasks))
	}
	for i := 0; change == "" && i < len(tasks); i++ {
		if was := begun[i].(Task); was.Whole != tasks[i].Whole {
			change = fmt.Sprintf("the task %q has changed or moved since it was begun", was.ID)
		}
	}
	if change != "" {
		return fmt.Errorf("%s: %s; give a new --out, with --reuse %[1]s to keep its replies", dir, change)
	}
	return nil
}

// Run is [evaluation.Run] for a team that has the checker in its seat, and keeps the checks too.
func Run(ctx context.Context, dir string, recipe evaluation.Recipe, team evaluation.Team, options evaluation.Options) (*evaluation.Stored, error) {
	checker := team[slices.IndexFunc(team, func(p game.Player) bool { _, is := p.(*Checker); return is })].(*Checker)
	if err := checker.journal.KeepIn(ctx, filepath.Join(dir, checksFolder)); err != nil {
		return nil, fmt.Errorf("the checker: %w, with --reuse %s to keep its replies", err, dir)
	}
	stored, err := evaluation.Run(ctx, dir, recipe, team, options)
	return stored, cmp.Or(err, checker.journal.Close())
}

// Open reads the cascade in dir, finished or not.
func Open(dir string) (*evaluation.Stored, error) {
	stored, err := evaluation.Open(dir)
	if err == nil && stored.Recipe.Game != Game {
		return nil, fmt.Errorf("%s: holds an evaluation of %s, and no cascade", dir, stored.Recipe.Game.Name)
	}
	return stored, err
}

// Verify checks the files that a cascade adds to an evaluation's folder, if dir has them.
func Verify(dir string) error {
	if _, err := transport.CheckReplies(filepath.Join(dir, checksFolder)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	_, err := readDecisions(dir)
	return err
}
