//go:build unix

package store

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

func TestWhatIsMadeIsNoMoreOpenThanItsSource(t *testing.T) {
	for source, want := range map[fs.FileMode]fs.FileMode{0o600: 0o700, 0o640: 0o750, 0o604: 0o705, 0o644: 0o755} {
		from, dir, file := filepath.Join(t.TempDir(), "from"), t.TempDir(), filepath.Join(t.TempDir(), "made")
		for _, err := range []error{
			os.WriteFile(from, nil, source), os.Chmod(from, source), os.WriteFile(file, nil, 0o644), os.Chmod(file, 0o755), os.Chmod(dir, 0o755),
			KeepPrivate(dir, "", from), KeepPrivate(file, from),
		} {
			if err != nil {
				t.Fatal(err)
			}
		}
		for _, made := range []string{dir, file} {
			if info, err := os.Stat(made); err != nil || info.Mode().Perm() != want {
				t.Errorf("from %v: %s is %v, %v", source, made, info, err)
			}
		}
	}
}
