package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
)

// KeepPrivate closes a folder or a file to the group, and to others, if they cannot read
// every one of the sources that it is made from. Call it before writing: it makes a missing
// path a folder, and [Replace] keeps a file's mode. Empty names among the sources are skipped.
func KeepPrivate(path string, sources ...string) error {
	made, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		if err = makeDir(filepath.Clean(path)); err == nil {
			made, err = os.Stat(path)
		}
	}
	if err != nil {
		return inFile(path, err)
	}
	if made.IsDir() {
		// A folder of the user's own, which OpenFolder will refuse, is left as it is.
		if err := refuseForeign(path); err != nil {
			return err
		}
	}
	const group, others, read = 0o070, 0o007, 0o444
	mode := made.Mode()
	for _, source := range sources {
		if source == "" {
			continue
		}
		info, err := os.Stat(source)
		if err != nil {
			return inFile(source, err)
		}
		readers := info.Mode() & read & reach(source, path)
		if readers&others == 0 {
			mode &^= others
		}
		if readers&group == 0 || readers&others == 0 && groupOf(info) != groupOf(made) {
			mode &^= group
		}
	}
	if mode == made.Mode() {
		return nil
	}
	return inFile(path, os.Chmod(path, mode))
}

// reach returns the read bits of those who can enter each folder that holds source and does not hold path.
func reach(source, path string) fs.FileMode {
	readers := fs.ModePerm
	source, _ = filepath.Abs(source) // with no working folder, the loop ends at "."
	path, _ = filepath.Abs(path)
	for dir := filepath.Dir(source); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if way, err := filepath.Rel(dir, path); err == nil && filepath.IsLocal(way) {
			break
		}
		if info, err := os.Stat(dir); err == nil {
			readers &= info.Mode() & 0o111 << 2
		}
	}
	return readers
}

// groupOf returns a file's group, or 0 on a system that has none.
func groupOf(info fs.FileInfo) uint64 {
	if id := reflect.ValueOf(info.Sys()).Elem().FieldByName("Gid"); id.CanUint() {
		return id.Uint()
	}
	return 0
}
