package store

import (
	"errors"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sys/windows"
)

// openShared opens a file so that it can be replaced while it is read, which os.Open does not allow.
func openShared(path string) (*os.File, error) {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return nil, err
	}
	return os.OpenInRoot(filepath.Dir(path), filepath.Base(path))
}

// rename moves a file within its folder. Unlike os.Rename, a root's replaces a file that is open by
// [openShared]. Other programs, such as virus scanners, share nothing, and are waited for.
func rename(from, to string) error {
	root, err := os.OpenRoot(filepath.Dir(to))
	if err != nil {
		return err
	}
	defer root.Close()
	for pause := time.Millisecond; ; pause *= 2 {
		err := root.Rename(filepath.Base(from), filepath.Base(to))
		if inUse := errors.Is(err, windows.ERROR_SHARING_VIOLATION) || errors.Is(err, windows.ERROR_ACCESS_DENIED); !inUse || pause > 2*time.Second {
			return err
		}
		time.Sleep(pause)
	}
}

// syncDir does nothing, since Windows cannot sync a folder.
func syncDir(string) error { return nil }

// hold does nothing, since a file that is open for writing cannot be removed.
func hold(string) (release func()) { return func() {} }

// removeUnlessHeld spares a file that was just written, which is closed before it is renamed.
func removeUnlessHeld(path string) {
	if info, err := os.Stat(path); err == nil && time.Since(info.ModTime()) > time.Minute {
		_ = os.Remove(path)
	}
}
