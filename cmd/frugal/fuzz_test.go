package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/frugal/frugal/internal/e1"
	"github.com/frugal/frugal/internal/settings"
	"github.com/frugal/frugal/internal/studyfile"
)

// FuzzSettingsFiles reaches the checks of each kind of file that the settings package reads.
func FuzzSettingsFiles(f *testing.F) {
	for _, name := range []string{"study.toml", "sealed/main.toml", "sealed/registration.toml"} {
		text, err := os.ReadFile(filepath.Join(current, name))
		if err != nil {
			f.Fatal(err)
		}
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		for _, into := range []any{new(studyfile.Default()), new(e1.Seal), new(e1.Registration)} {
			if err := settings.Parse("f", text, into); err != nil && (!strings.HasPrefix(err.Error(), "f:") || strings.Contains(err.Error(), "\n")) {
				t.Errorf("for a %T, not one line that names the file: %q", into, err)
			}
		}
	})
}
