//go:build unix

package store

import (
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestAWriteSweepsAwayOnlyAbandonedPartialFiles(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, partialPrefix+"OLD"), []byte("half"), 0o666); err != nil {
		t.Fatal(err)
	}
	// The inner write sweeps while the outer one is under way.
	err := Replace(filepath.Join(dir, "outer"), func(io.Writer) error {
		return Replace(filepath.Join(dir, "inner"), func(io.Writer) error { return nil })
	})
	if left, _ := os.ReadDir(dir); err != nil || len(left) != 2 {
		t.Errorf("left %v, with %v", left, err)
	}
}

func TestAFolderThatCannotBeSyncedIsStillWrittenTo(t *testing.T) {
	skipSyncs(t)
	for refusal, sound := range map[error]bool{syscall.EINVAL: true, syscall.ENOTSUP: true, syscall.EIO: false} {
		disk.sync = func(file *os.File) error {
			if info, _ := file.Stat(); info.IsDir() {
				return &os.PathError{Op: "sync", Path: file.Name(), Err: refusal}
			}
			return nil
		}
		if err := Replace(filepath.Join(t.TempDir(), "new", "f"), func(io.Writer) error { return nil }); (err == nil) != sound {
			t.Errorf("with %v, got %v", refusal, err)
		}
	}
}
