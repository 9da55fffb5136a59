package cli

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/frugal/frugal/internal/jobs/run"
	"github.com/frugal/frugal/internal/store"
)

var errFull = errors.New("no space left")

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errFull }

// releasedFolders has one of each kind that release 0.1 made.
var releasedFolders = []string{"run/baseline", "dialop", "run", "experiment", "pairs", "cascade", "task"}

func TestEveryCommandOnFoldersTakesEveryKind(t *testing.T) {
	t.Chdir(copyOf(t, filepath.Join("..", "testdata", "v0.1.0")))
	for _, dir := range releasedFolders {
		for _, line := range anyFolder {
			got, err := printed(t, line, dir)
			switch command := strings.Fields(line)[0]; {
			case dir == "task" && command == "export":
				if err == nil || !strings.Contains(err.Error(), "has no episodes") {
					t.Errorf("export of a task gives %v", err)
				}
			case err != nil || got == "":
				t.Errorf("%s of %s prints %q: %v", command, dir, got, err)
			case command == "report" && dir != "task" && strings.Count(got, "as release 0.1 scored it") != 1:
				t.Errorf("the page of %s does not say once how it was scored", dir)
			}
		}
	}
}

func TestOutputThatCannotBeWrittenIsAnError(t *testing.T) {
	t.Chdir(copyOf(t, filepath.Join("..", "testdata", "v0.1.0")))
	for _, dir := range releasedFolders {
		for _, args := range [][]string{{"verify", dir}, {"verify", dir, "--json"}, {"status", dir}, {"export", dir}} {
			if dir == "task" && args[0] == "export" {
				continue
			}
			root := newRoot()
			root.SetArgs(args)
			root.SetOut(fullDisk{})
			root.SetErr(io.Discard)
			if err := root.ExecuteContext(t.Context()); !errors.Is(err, errFull) {
				t.Errorf("%s gives %v", args, err)
			}
		}
	}
}

func TestTheFirstReleasesRunIsFoundByItsCommand(t *testing.T) {
	t.Chdir(copyOf(t, filepath.Join("..", "testdata", "v0.1.0")))
	if got, err := printed(t, "selfplay --out DIR", "run"); err != nil || !strings.Contains(got, "seed-1") {
		t.Errorf("it prints %q: %v", got, err)
	}
	if _, err := printed(t, "selfplay --seed 99 --out DIR", "run"); err == nil || !strings.Contains(err.Error(), "another recipe") {
		t.Errorf("another seed gives %v", err)
	}
}

func TestTheFirstReleasesRunWithoutUptakeTrainsOn(t *testing.T) {
	t.Chdir(copyOf(t, filepath.Join("..", "testdata", "v0.1.0")))
	s, err := run.Config("run")
	check(t, err)
	s.SelfPlay.Uptake = 0
	check(t, store.WriteFile(filepath.Join("run", store.RecipeFile), store.Format{Name: "run", Version: 1}, s))
	check(t, os.RemoveAll(filepath.Join("run", "selfplay", "seed-1")))
	if got, err := printed(t, "selfplay study.toml --out DIR", "run"); err != nil || !strings.Contains(got, "seed-1") {
		t.Errorf("it prints %q: %v", got, err)
	}
}

func TestTheFirstReleasesScriptedPlayersResumeTheirFolders(t *testing.T) {
	t.Chdir(copyOf(t, filepath.Join("..", "testdata", "v0.1.0")))
	for dir, line := range map[string]string{
		"dialop": "eval --rules dialop --player scripted:tell --count 1 --out DIR",
		"pairs":  "crossplay scripted:tell scripted:ask --count 2 --out DIR",
	} {
		want, err := printed(t, "verify DIR", dir)
		check(t, err)
		for _, name := range filesIn(t, dir) {
			if filepath.Base(name) != store.RecipeFile {
				check(t, os.Remove(filepath.Join(dir, name)))
			}
		}
		_, err = printed(t, line, dir)
		check(t, err)
		if got, err := printed(t, "verify DIR", dir); err != nil || got != want {
			t.Errorf("%s verified as %q, and now as %q: %v", dir, want, got, err)
		}
	}
}

func TestAFolderGoesOnWithItsOwnBuiltInPlayer(t *testing.T) {
	t.Chdir(t.TempDir())
	const eval = "eval --count 2 --arms S-local --out DIR"
	first, err := printed(t, eval+" --player builtin:frozen", "old")
	check(t, err)
	if again, err := printed(t, eval, "old"); err != nil || again != first {
		t.Errorf("without --player it prints %q: %v", again, err)
	}
	if fresh, err := printed(t, eval, "new"); err != nil || !strings.Contains(fresh, "builtin:assignment-2 ") {
		t.Errorf("a new folder prints %q: %v", fresh, err)
	}
}
