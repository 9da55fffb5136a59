package logbook

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/frugal/frugal/internal/store"
)

var errLost = errors.New("restore the file, or give its command again to play the lost episodes")

// CheckWhole returns an error if dir has a result, but not all the episodes behind it.
func CheckWhole(dir string, episodes int) error {
	if _, err := os.Stat(filepath.Join(dir, ResultFile)); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err := store.CheckClosed(filepath.Join(dir, rerunsFile)); err != nil {
		return beyondMending(dir, err)
	}
	log, cause := filepath.Join(dir, EpisodesFile), "cut short"
	stored, err := store.Count(log)
	if errors.Is(err, fs.ErrNotExist) {
		cause, err = "the file is gone", nil
	}
	if err == nil && stored < episodes {
		err = fmt.Errorf("%s: %w: %s, so the folder holds %d of the recipe's %d episodes; %w", log, store.ErrDamaged, cause, stored, episodes, errLost)
	}
	return err
}

// checkWhole prefers any fault in what is left, such as a newer version, since that is the cause.
func (b Book[E]) checkWhole() error {
	if b.mending {
		return nil
	}
	lost := CheckWhole(b.Dir, b.count())
	if errors.Is(lost, errLost) {
		b.mending = true
		for _, err := range b.Entries() {
			if err != nil {
				return err
			}
		}
	}
	return lost
}

func beyondMending(dir string, cause error) error {
	return fmt.Errorf("%w; restore the file, or delete %s and give its command again for a new result", cause, filepath.Join(dir, ResultFile))
}

// mend plays the episodes that a finished folder has lost. They are kept only if they give its result's digest.
func (b Book[E]) mend(ctx context.Context, work Work[E]) error {
	var result struct {
		Digest string `json:"digest"`
	}
	format, err := store.FileFormat(b.path(ResultFile))
	if err := cmp.Or(err, store.ReadFile(b.path(ResultFile), format, &result)); err != nil {
		return err
	}
	log := b.path(EpisodesFile)
	var size int64
	if info, err := os.Stat(log); err == nil {
		size = info.Size()
	}
	b.mending = true
	add := work.Sum()
	stored, err := b.visit(ctx, add)
	if err == nil {
		err = b.playFrom(ctx, stored, add, work)
	}
	if err != nil || work.Digest() == result.Digest {
		return err
	}
	err = fmt.Errorf("%s: %w: it has lost episodes, and playing them again gives others", log, store.ErrDamaged)
	return errors.Join(beyondMending(b.Dir, err), os.Truncate(log, size))
}

// Begun reports whether dir has any of a book's files.
func Begun(dir string) bool {
	for _, name := range []string{EpisodesFile, progressFile, ResultFile} {
		if _, err := os.Stat(filepath.Join(dir, name)); err == nil {
			return true
		}
	}
	return false
}
