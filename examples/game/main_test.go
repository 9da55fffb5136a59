package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"log"
	"math"
	"os"
	"regexp"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/frugal/frugal/cli"
	"github.com/frugal/frugal/game"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"meeting": main, "bare": bare, "selfish": selfish})
}

// plain is the game with no optional part but arms, which have names of their own.
type plain struct {
	game.Game[board, rules, observation, episode]
}

func (plain) Arms(base rules) (usual, further []game.Arm[rules]) {
	return []game.Arm[rules]{{Name: "alone", Rules: rules{Alone: true}}, {Name: "talk", Rules: base}}, nil
}

// Outcome adds a measure that only an episode with talk has, and loses the score if $NAN is set.
func (p plain) Outcome(e episode) game.Outcome {
	outcome := p.Game.Outcome(e)
	outcome.Measures = map[game.Measure]float64{"first": math.NaN()}
	if len(e.Calls) > 1 {
		outcome.Measures["first"] = float64(e.Calls[0].Statements)
	}
	if os.Getenv("NAN") != "" {
		outcome.Score = math.NaN()
	}
	return outcome
}

// bare is a program with that game alone, and with scripts only if $SCRIPTS is set.
func bare() {
	g := game.New(plain{meeting{}})
	if os.Getenv("SCRIPTS") != "" {
		g.Scripts = meeting{}.Scripts()
	}
	cli.Main(g)
}

// selfish is a program that names the slots that suit it best. After $REPLIES replies it only
// listens, and it dawdles over them, since a log is written out with the first episode of each second.
func selfish() {
	left, err := strconv.Atoi(os.Getenv("REPLIES"))
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); left-- {
		var request struct {
			ID          json.RawMessage
			Observation observation
		}
		if err := json.Unmarshal(lines.Bytes(), &request); err != nil {
			log.Fatal(err)
		}
		if left > 0 {
			time.Sleep(5 * time.Millisecond)
		}
		if seen := request.Observation; err != nil || left > 0 {
			best := slices.Index(seen.Ratings[:], slices.Max(seen.Ratings[:]))
			fmt.Printf("{\"id\": %s, \"text\": %q}\n", request.ID, seen.reply([]int{best}, min(seen.Affordable, 1)))
		}
	}
}

// await is the script command "await NAME PATTERN COMMAND...". It runs the command
// until its output matches, and puts the pattern's last group in the variable NAME.
func await(ts *testscript.TestScript, _ bool, args []string) {
	const patience = time.Minute
	for start := time.Now(); time.Since(start) < patience; time.Sleep(50 * time.Millisecond) {
		_ = ts.Exec(args[2], args[3:]...) // what it reads may not be there yet
		if found := regexp.MustCompile(args[1]).FindStringSubmatch(ts.ReadFile("stdout")); found != nil {
			ts.Setenv(args[0], found[len(found)-1])
			return
		}
	}
	ts.Fatalf("%v never wrote %q", args[2:], args[1])
}

func TestTheGameGetsTheWholeEngine(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata", RequireExplicitExec: true,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"await": await},
		Setup: func(env *testscript.Env) error {
			env.Setenv("FRUGAL_HOME", env.WorkDir)
			return nil
		},
	})
}
