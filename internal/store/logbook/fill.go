package logbook

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/RoaringBitmap/roaring/v2"

	"github.com/frugal/frugal/internal/store"
)

const progressFile = "progress.zst"

var progressFormat = store.Format{Name: "evaluation progress", Version: 1}

// A Reporter is called as each stage of work begins and as it advances. It may be nil.
type Reporter func(stage string, done, total int)

// Stage reports that a stage begins, and returns the function that advances it.
func (r Reporter) Stage(name string, done, total int) (advance func(steps int)) {
	advance = func(steps int) {
		if done += steps; r != nil {
			r(name, done, total)
		}
	}
	advance(0)
	return advance
}

// Work is a game's part in filling a book.
type Work[E Entry] struct {
	// Play plays each episode whose index is not in finished, and passes them to
	// keep in order.
	Play func(finished *roaring.Bitmap, keep func(E) error) error
	// Sum starts the result afresh. The last add that it returns is given every
	// entry, in order.
	Sum func() (add func(E) error)
	// Digest returns that of the entries added so far, as the result has it under "digest".
	Digest   func() string
	Reporter Reporter
}

// Fill plays again the episodes that failed, and then those that are missing.
// The caller holds the folder's lock, and writes the result.
func (b Book[E]) Fill(ctx context.Context, work Work[E]) error {
	if err := CheckWhole(b.Dir, b.count()); errors.Is(err, errLost) {
		if err := b.mend(ctx, work); err != nil {
			return err
		}
	}
	add, stored, err := b.resume(ctx, work)
	if err != nil {
		return err
	}
	return b.playFrom(ctx, stored, add, work)
}

// playFrom plays the episodes that follow those that are stored.
func (b Book[E]) playFrom(ctx context.Context, stored int, add func(E) error, work Work[E]) error {
	missing := roaring.New()
	missing.AddRange(uint64(stored), uint64(b.count()))
	advance := work.Reporter.Stage("episodes", stored, b.count())
	notes := noter{write: b.noteProgress}
	err := b.play(b.file(), missing, work, func(entry E, log *store.Log[any]) error {
		advance(1)
		stored++
		return cmp.Or(add(entry), notes.soon(stored, log.Sync))
	})
	notes.stop()
	// Unless the log itself failed, it now holds all that were counted.
	if err == nil || errors.Is(err, context.Cause(ctx)) {
		err = cmp.Or(b.noteProgress(stored), err)
	}
	return err
}

func (b Book[E]) noteProgress(episodes int) error {
	if b.File != "" {
		return nil
	}
	return store.WriteFile(b.path(progressFile), progressFormat, episodes)
}

// Progress returns how many episodes are stored in dir, without reading them. During
// a run, or after a kill, it may leave out the last second's.
func Progress(dir string) (episodes int, err error) {
	err = store.ReadFile(filepath.Join(dir, progressFile), progressFormat, &episodes)
	if errors.Is(err, fs.ErrNotExist) {
		return 0, nil
	}
	return episodes, err
}

// resume plays again the stored episodes that failed, and sums up all that are stored.
func (b Book[E]) resume(ctx context.Context, work Work[E]) (add func(E) error, stored int, err error) {
	add, failed := work.Sum(), roaring.New()
	_, err = b.visit(ctx, func(entry E) error {
		if entry.Failed() {
			failed.AddInt(stored)
		}
		stored++
		return add(entry)
	})
	if err != nil || failed.IsEmpty() {
		return add, stored, err
	}
	// A result goes before the episodes under it change.
	if err := os.Remove(b.path(ResultFile)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, 0, err
	}
	advance := work.Reporter.Stage("failed episodes", 0, int(failed.GetCardinality()))
	err = b.play(rerunsFile, failed, work, func(E, *store.Log[any]) error {
		advance(1)
		return nil
	})
	if err != nil {
		return nil, 0, err
	}
	add = work.Sum()
	stored, err = b.visit(ctx, add)
	return add, stored, err
}

// play appends the wanted episodes to one of the logs, and passes each to visit.
func (b Book[E]) play(file string, wanted *roaring.Bitmap, work Work[E], visit func(E, *store.Log[any]) error) error {
	log, err := store.OpenLog[any](b.path(file), b.Format, nil)
	if err != nil {
		return err
	}
	err = work.Play(roaring.Flip(wanted, 0, uint64(b.count())), func(entry E) error {
		if err := log.Append(b.Encode(entry)); err != nil {
			return err
		}
		return visit(entry, log)
	})
	// Losing episodes matters more than why play stopped.
	return cmp.Or(log.Close(), err)
}
