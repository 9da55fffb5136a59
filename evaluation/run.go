package evaluation

import (
	"context"

	"github.com/RoaringBitmap/roaring/v2"

	"github.com/frugal/frugal/actors"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/internal/store/logbook"
)

// Options say how work is done. They never change its result.
type Options struct {
	// Workers is how many episodes are played at once; 0 means one a core.
	Workers int
	// Machines, if not nil, play episodes beside those workers.
	Machines Machines
	// Progress, if not nil, is called as each stage begins and as it advances.
	Progress func(stage string, done, total int)
}

// stage reports that a stage begins, and returns the function that advances it.
func (o Options) stage(name string, done, total int) (advance func(steps int)) {
	return logbook.Reporter(o.Progress).Stage(name, done, total)
}

// Run has a team play a recipe, and keeps the episodes and the result in dir.
//
// If dir holds part of the same evaluation, Run plays only what is missing or
// had failed. If it holds another, Run names the difference and plays nothing.
// Failed episodes are no error: see [Result.Failed].
func Run(ctx context.Context, dir string, recipe Recipe, team Team, options Options) (Result, error) {
	recipe.Players = team.describe(recipe.Players)
	if err := recipe.validate(); err != nil {
		return Result{}, err
	}
	folder, err := store.OpenFolder(dir, recipeFormat, recipe)
	if err != nil {
		return Result{}, err
	}
	defer folder.Close()
	stored := &Stored{dir, recipe}

	var ledger *ledger
	err = stored.book().Fill(ctx, logbook.Work[Entry]{
		Play: func(finished *roaring.Bitmap, keep func(Entry) error) error {
			return recipe.play(ctx, finished, team, options, keep)
		},
		Sum: func() func(Entry) error {
			ledger = newLedger(recipe, CurrentScoring)
			return ledger.add
		},
		Digest:   func() string { return ledger.digest.Sum() },
		Reporter: options.Progress,
	})
	if err != nil {
		return Result{}, err
	}

	result, err := ledger.result(ctx, options)
	if err != nil {
		return Result{}, err
	}
	result.Notes = team.caveats(recipe.Arms)
	return result, store.WriteFile(stored.path(resultFile), resultFormat, result)
}

// play passes each episode that is not finished to keep, in order.
func (r Recipe) play(ctx context.Context, finished *roaring.Bitmap, team Team, options Options, keep func(Entry) error) error {
	job := actors.Job{Count: r.Episodes(), Finished: finished, Workers: options.Workers}
	return team.play(ctx, options.Machines, job, r.match, func(index int, entry Entry, failure error) error {
		board, arm := r.place(index)
		entry.Arm, entry.Board = arm.Name, board
		if failure != nil {
			entry.Failure = failure.Error()
		}
		// Only learning needs these, and they would be the bulk of the log.
		for i := range entry.Episode.Calls {
			entry.Episode.Calls[i].Chances = nil
		}
		return keep(entry)
	})
}
