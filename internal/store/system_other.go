//go:build !windows

package store

import (
	"errors"
	"os"
	"syscall"

	"github.com/gofrs/flock"
)

func openShared(path string) (*os.File, error) { return os.Open(path) }

func rename(from, to string) error { return os.Rename(from, to) }

func syncDir(dir string) error {
	folder, err := os.Open(dir)
	if err != nil {
		return err
	}
	defer folder.Close()
	// Some network and shared file systems cannot sync a folder.
	if err := disk.sync(folder); !errors.Is(err, syscall.EINVAL) && !errors.Is(err, errors.ErrUnsupported) {
		return err
	}
	return nil
}

// hold locks a file. Where that cannot be done, nobody can take the lock to remove it either.
func hold(path string) (release func()) {
	lock := flock.New(path, flock.SetFlag(os.O_RDONLY))
	_ = lock.RLock()
	return func() { lock.Close() }
}

func removeUnlessHeld(path string) {
	lock := flock.New(path, flock.SetFlag(os.O_RDWR))
	defer lock.Close()
	if free, _ := lock.TryLock(); free {
		_ = os.Remove(path)
	}
}
