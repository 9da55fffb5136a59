package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/frugal/frugal/games/assignment"
	"github.com/frugal/frugal/internal/jobs/experiment"
	"github.com/frugal/frugal/internal/jobs/run/config"
	"github.com/frugal/frugal/internal/text/settings"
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
		study, _ := config.Default(assignment.Game)
		for _, into := range []any{&study, new(experiment.Seal), new(experiment.Registration)} {
			if err := settings.Parse("f", text, into); err != nil && (!strings.HasPrefix(err.Error(), "f:") || strings.Contains(err.Error(), "\n")) {
				t.Errorf("for a %T, not one line that names the file: %q", into, err)
			}
		}
	})
}
