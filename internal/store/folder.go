package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"
	"github.com/vmihailenco/msgpack/v5"
)

// RecipeFile marks a folder that Frugal made.
const RecipeFile = "recipe.zst"

const lockName = ".frugal-lock"

// ErrLocked is wrapped by the error for a folder that is already open.
var ErrLocked = errors.New("in use by another process")

// Folder holds the work of one recipe, for one process at a time. The lock
// ends with the process, however it dies.
type Folder struct {
	dir  string
	lock *flock.Flock
}

// OpenFolder locks dir for the work of a recipe. A missing or empty folder is
// given the recipe; any other must already hold an equal one of the same format.
// The command is then noted in the [ProvenanceFile].
func OpenFolder(dir string, f Format, recipe any) (*Folder, error) {
	folder, err := openFolder(dir, f, recipe)
	if err != nil {
		return nil, err
	}
	if err := folder.noteInvocation(); err != nil {
		return nil, errors.Join(err, folder.Close())
	}
	return folder, nil
}

func openFolder(dir string, f Format, recipe any) (*Folder, error) {
	if err := makeDir(dir); err != nil {
		return nil, inFile(dir, err)
	}
	if err := refuseForeign(dir); err != nil {
		return nil, err
	}
	folder, err := Lock(dir)
	if err != nil {
		return nil, err
	}
	if err := folder.adopt(f, recipe); err != nil {
		folder.Close()
		return nil, err
	}
	return folder, nil
}

// Lock is [OpenFolder] for work that has no recipe of its own.
func Lock(dir string) (*Folder, error) {
	if err := makeDir(dir); err != nil {
		return nil, inFile(dir, err)
	}
	folder := &Folder{dir: dir, lock: flock.New(filepath.Join(dir, lockName), flock.SetPermissions(0o666))}
	switch locked, err := folder.lock.TryLock(); {
	case err != nil:
		return nil, inFile(dir, err)
	case !locked:
		return nil, fmt.Errorf("%s: %w; wait for it to end, or choose another folder", dir, ErrLocked)
	}
	return folder, nil
}

// Path joins names to the folder's own path.
func (f *Folder) Path(names ...string) string {
	return filepath.Join(append([]string{f.dir}, names...)...)
}

// Close releases the folder.
func (f *Folder) Close() error { return inFile(f.dir, f.lock.Close()) }

// ReadRecipe reads a folder's recipe into a pointer, without taking the lock.
func ReadRecipe(dir string, f Format, recipe any) error {
	if _, err := FolderFormat(dir); err != nil {
		return err
	}
	return ReadFile(filepath.Join(dir, RecipeFile), f, recipe)
}

// FolderFormat returns the format that a folder was first opened with. If it
// never was, the error satisfies errors.Is(err, fs.ErrNotExist).
func FolderFormat(dir string) (Format, error) {
	switch info, err := os.Stat(dir); {
	case err != nil:
		return Format{}, inFile(dir, err)
	case !info.IsDir():
		return Format{}, fmt.Errorf("%s: a file, not a folder", dir)
	}
	found, err := FileFormat(filepath.Join(dir, RecipeFile))
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%s: not a folder that Frugal made (%s: %w)", dir, RecipeFile, fs.ErrNotExist)
	}
	return found, err
}

// refuseForeign keeps work out of a folder where it might overwrite a user's files.
func refuseForeign(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return inFile(dir, err)
	}
	if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == RecipeFile }) {
		_, err := FolderFormat(dir)
		return err
	}
	for _, entry := range entries {
		if name := entry.Name(); name != lockName && !strings.HasPrefix(name, partialPrefix) {
			return fmt.Errorf("%s: holds %q and is not a folder that Frugal made; choose a new or empty folder", dir, name)
		}
	}
	return nil
}

// adopt stores the recipe or checks it against the stored one, and then clears
// away what a killed process left half written.
func (f *Folder) adopt(format Format, recipe any) error {
	found, err := FolderFormat(f.dir)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = WriteFile(f.Path(RecipeFile), format, recipe)
	case err == nil && found.Name != format.Name:
		err = fmt.Errorf("%s: %w; choose another folder", f.dir, format.accept(found))
	case err == nil:
		err = f.Refuse(format, recipe)
	}
	if err == nil {
		sweep(f.dir)
	}
	return err
}

// Refuse returns an error that names what differs, unless a recipe is the folder's own.
func (f *Folder) Refuse(format Format, recipe any) error {
	var stored msgpack.RawMessage
	if err := ReadFile(f.Path(RecipeFile), format, &stored); err != nil {
		return err
	}
	return refuse(f.dir, stored, recipe)
}

// RefuseRecipe is [Folder.Refuse] for a folder that would take some recipe.
func RefuseRecipe(dir string, taken, recipe any) error {
	stored, err := Marshal(taken)
	if err != nil {
		return err
	}
	return refuse(dir, stored, recipe)
}

func refuse(dir string, stored []byte, recipe any) error {
	changed, err := differences(stored, recipe)
	if err == nil && len(changed) > 0 {
		err = fmt.Errorf("was started with another recipe (%s); go back to that recipe to resume, or choose another folder",
			strings.Join(changed, "; "))
	}
	return inFile(dir, err)
}

// IsFolderOf reports whether dir has a recipe of the format, in any version.
func IsFolderOf(dir string, f Format) bool {
	found, err := FolderFormat(dir)
	return err == nil && found.Name == f.Name
}
