package logbook

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"path/filepath"

	"github.com/frugal/frugal/internal/store"
)

// The files that errors about a folder name.
const (
	EpisodesFile = "episodes.zst"
	ResultFile   = "result.zst"
)

const rerunsFile = "reruns.zst"

// ErrUnfinished is wrapped by the error for a folder that has no result yet.
var ErrUnfinished = errors.New("the evaluation has not finished; if its command has stopped, run it again to resume it")

// An Entry is one stored episode.
type Entry interface {
	// Failed reports whether the episode was cut short by a player's error.
	Failed() bool
	Score() float64
	Ending() string
}

// A Place says which of a recipe's episodes an entry is.
type Place struct {
	Arm   string
	Board int
}

// A Book describes a folder that has one episode for each board and arm.
type Book[E Entry] struct {
	Dir string
	// File names the log, if it is not [EpisodesFile]. Such a log shares its folder, so
	// it has no result, no note of progress and no failed episodes.
	File    string
	Format  store.Format
	Boards  int
	Arms    []string
	Endings []string
	Place   func(E) Place
	// Encode returns the value that is stored, and Decode reads that of the episode with an index.
	Encode func(E) any
	Decode func(stored []byte, index int) (E, error)
	// Line returns the form that is exported as JSON.
	Line func(E) (any, error)

	mending bool // set to read what is left of a folder that has lost episodes
}

func (b Book[E]) count() int { return b.Boards * len(b.Arms) }

func (b Book[E]) file() string { return cmp.Or(b.File, EpisodesFile) }

func (b Book[E]) path(name string) string { return filepath.Join(b.Dir, name) }

// ReadResult reads the result in dir into a pointer.
func ReadResult(dir string, format store.Format, result any) error {
	err := store.ReadFile(filepath.Join(dir, ResultFile), format, result)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: %w", dir, ErrUnfinished)
	}
	return err
}

// Entries yields the episodes stored so far, by board and then by arm. One that
// is missing, doubled or out of place is an error, as is a finished folder that
// has lost any. An error is the last thing yielded.
func (b Book[E]) Entries() iter.Seq2[E, error] {
	return func(yield func(E, error) bool) {
		if err := b.checkWhole(); err != nil {
			var none E
			yield(none, err)
			return
		}
		reruns := map[Place]E{}
		for entry, err := range b.log(rerunsFile) {
			if err != nil {
				yield(entry, err)
				return
			}
			reruns[b.Place(entry)] = entry
		}
		index := 0
		for entry, err := range b.log(b.file()) {
			if err == nil {
				err = b.checkPlace(index, b.Place(entry))
			}
			if rerun, ok := reruns[b.Place(entry)]; ok && entry.Failed() {
				entry = rerun
			}
			if !yield(entry, err) || err != nil {
				return
			}
			index++
		}
	}
}

// VisitAll passes each entry to visit. It is an error if any is yet to be played.
func (b Book[E]) VisitAll(ctx context.Context, visit func(E) error) error {
	visited, err := b.visit(ctx, visit)
	if err == nil && visited != b.count() {
		return fmt.Errorf("%s: holds %d of the recipe's %d episodes; run its command again to play the rest",
			b.path(b.file()), visited, b.count())
	}
	return err
}

func (b Book[E]) visit(ctx context.Context, visit func(E) error) (visited int, err error) {
	for entry, err := range b.Entries() {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return visited, err
		}
		if err := visit(entry); err != nil {
			return visited, err
		}
		visited++
	}
	return visited, nil
}

// log yields the records of one of the logs, and none if it was never begun.
func (b Book[E]) log(file string) iter.Seq2[E, error] {
	return func(yield func(E, error) bool) {
		index := 0
		for stored, err := range store.Records[store.Raw](b.path(file), b.Format) {
			var entry E
			if err == nil {
				if entry, err = b.Decode(stored, index); err != nil {
					err = fmt.Errorf("%s: record %d: %w", b.path(file), index, err)
				}
			}
			if index++; errors.Is(err, fs.ErrNotExist) || !yield(entry, err) || err != nil {
				return
			}
		}
	}
}

func (b Book[E]) checkPlace(index int, found Place) error {
	if index >= b.count() {
		return fmt.Errorf("%s: holds more than the recipe's %d episodes", b.path(b.file()), index)
	}
	if wanted := (Place{b.Arms[index%len(b.Arms)], index / len(b.Arms)}); found != wanted {
		return fmt.Errorf("%s: episode %d is %s on board %d and should be %s on board %d: one was dropped, doubled or moved",
			b.path(b.file()), index, found.Arm, found.Board, wanted.Arm, wanted.Board)
	}
	return nil
}
