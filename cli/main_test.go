package cli

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/assignment"
	"github.com/frugal/frugal/games/dialop"
	"github.com/frugal/frugal/games/mediation"
	"github.com/frugal/frugal/games/planning"
	"github.com/frugal/frugal/internal/store/seal"
)

var update = flag.Bool("update", false, "rewrite the expected output in the scripts")

var testGames = []*game.Any{assignment.Game, dialop.Game, planning.Game, planning.FreeText, mediation.Game, mediation.FreeText}

func TestMain(m *testing.M) {
	// A test has no log of openings unless it names one, so that none counts as a look at the user's boards, or at another test's.
	account := seal.Account{Dir: os.Getenv("FRUGAL_TEST_HOME")}
	testscript.Main(m, map[string]func(){"frugal": func() { mainFor(account, testGames...) }})
}

// TestScripts runs each script in testdata/script. One that reads the public
// data in $DATA starts with "[!data] skip".
func TestScripts(t *testing.T) {
	repository, err := filepath.Abs(moduleRoot)
	check(t, err)
	data := filepath.Join(repository, "..", "shared", "data")
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		UpdateScripts:       *update,
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("DATA", data)
			env.Setenv("REPOSITORY", repository)
			env.Setenv("FRUGAL_KERNELS", os.Getenv("FRUGAL_KERNELS"))
			return nil
		},
		Condition: func(condition string) (bool, error) {
			if condition != "data" {
				return false, fmt.Errorf("unknown condition %q", condition)
			}
			_, err := os.Stat(data)
			return err == nil, nil
		},
	})
}
