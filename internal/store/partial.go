package store

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// partialPrefix starts the name of a file that Replace has not finished.
const partialPrefix = ".frugal-partial-"

// createPartial makes a file that no sweep takes until release is called, or the process ends.
func createPartial(dir string, mode fs.FileMode) (partial *os.File, release func(), err error) {
	for {
		if partial, err = os.OpenFile(filepath.Join(dir, partialPrefix+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode); err != nil {
			return nil, nil, err
		}
		release = hold(partial.Name())
		if _, err := os.Stat(partial.Name()); !errors.Is(err, fs.ErrNotExist) {
			return partial, release, nil
		}
		// Another process swept it before it was held.
		release()
		partial.Close()
	}
}

// sweep removes what killed processes left half written in a folder. What it cannot remove harms nothing.
func sweep(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), partialPrefix) && entry.Type().IsRegular() {
			removeUnlessHeld(filepath.Join(dir, entry.Name()))
		}
	}
}
