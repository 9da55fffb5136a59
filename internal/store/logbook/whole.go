package logbook

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/frugal/frugal/internal/store"
)

// CheckWhole returns an error if dir has a result, but not all the episodes behind it.
// Playing them again might give others, so that is left for the user to ask for.
func CheckWhole(dir string, episodes int) error {
	result, log := filepath.Join(dir, ResultFile), filepath.Join(dir, EpisodesFile)
	if _, err := os.Stat(result); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	stored, err := store.Count(log)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = fmt.Errorf("%s: %w: the file is gone", log, store.ErrDamaged)
	case err != nil:
		return err
	case stored < episodes:
		err = fmt.Errorf("%s: %w: cut short, it holds %d of the recipe's %d episodes", log, store.ErrDamaged, stored, episodes)
	default:
		err = store.CheckClosed(filepath.Join(dir, rerunsFile))
	}
	if err != nil {
		return fmt.Errorf("%w; restore it, or delete %s and give its command again for a new result", err, result)
	}
	return nil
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
