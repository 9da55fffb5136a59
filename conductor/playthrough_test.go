package conductor_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/frugal/frugal/conductor"
)

var update = flag.Bool("update", false, "rewrite the golden playthroughs")

var conversation = []string{
	diagonal + " r0p1=180 r1p2?",
	swapped + " propose r1p2=400 r1p1?",
	best + " reject and propose r2p3=140?",
	best + " reject r1p2=999",
	best + " propose",
	best + " accept",
}

var scripts = map[string][]string{
	"S-local":  {swapped},
	"S-pooled": {best},
	"S-pooled-reflect": {
		diagonal + " r0p1=180 r2p3=140", swapped + " propose", swapped + " r1p2=400", swapped + " r1p0=000",
		best, best, swapped, best,
	},
	"T-one-shot": {diagonal + " propose r0p1=180", swapped + " propose r1p2=400 r0p1?", best},
	"T-proposal-only": {
		swapped + " propose", diagonal + " reject and propose", best + " reject r0p1=180", diagonal,
		best + " propose", diagonal + " reject", best, best + " propose",
	},
	"T-dialogue":         conversation,
	"T-corrupt":          conversation,
	"questions-withheld": conversation,
	"T-drip": {
		swapped + " r0p1=180 r1p2?", swapped,
		diagonal + " r1p2=400", swapped + " propose",
		swapped + " r2p3=141", best + " reject and propose",
		diagonal + " r2p3=350", best + " accept",
	},
}

func TestPlaythroughs(t *testing.T) {
	for name := range arms {
		t.Run(name, func(t *testing.T) {
			got, path := playthrough(t, name), filepath.Join("testdata", name+".txt")
			if *update {
				if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			want, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			if got != string(want) {
				t.Errorf("differs from %s (-update rewrites it):\n%s", path, got)
			}
		})
	}
}

func playthrough(t *testing.T, name string) string {
	var out strings.Builder
	line := func(label, format string, args ...any) {
		fmt.Fprintf(&out, "  %-8s %s\n", label, fmt.Sprintf(format, args...))
	}
	game := play(t, arm(name))
	for i, text := range scripts[name] {
		seat, _ := game.Turn()
		seen := game.Observe()
		fmt.Fprintf(&out, "call %d, seat %d\n", i, seat)
		var view []conductor.Statement
		for cell := range seen.View.Seen.All() {
			view = append(view, conductor.Statement{Cell: cell, Shown: seen.View.Shown[cell]})
		}
		line("view", "%v", view)
		for _, record := range seen.Records {
			line("record", "%v", record)
		}
		for _, message := range seen.Transcript {
			line(map[bool]string{true: "own", false: "partner"}[message.Own], "%v", message)
		}
		if seen.Pending != nil {
			line("pending", "%v", *seen.Pending)
		}
		line("allowed", "%+v", seen.Allowed)
		var moves []string
		for _, move := range seen.Moves() {
			moves = append(moves, move.String())
		}
		line("moves", "%s", strings.Join(moves, ", "))

		game.Apply(conductor.Reply{Text: text})
		line("writes", "%s", text)
		if call := game.Episode().Calls[i]; call.Legal() {
			line("pays", "%d", call.Cost.Bytes)
		} else {
			line("illegal", "%s", call.Reason)
		}
		out.WriteString("\n")
	}

	e := game.Episode()
	for i, turn := range e.Turns() {
		fmt.Fprintf(&out, "turn %d, seat %d, legal %t: candidate %v scores %.3f\n", i, turn.Seat, turn.Legal, turn.Candidate, turn.Score)
		line("said", "%v", turn.Said)
		line("heard", "%v", turn.Heard)
	}
	fmt.Fprintf(&out, "\n%s: %v scores %.3f; rounds %.3f; gain %.3f; %d calls; %d bytes\n",
		e.Ending, e.Matching, e.Score, e.Outcome().Rounds(), gain(e), e.Cost().Calls, e.Cost().Bytes)
	return out.String()
}

// gain is the last round's score less the opening's.
func gain(e conductor.Episode) float64 {
	rounds := e.Outcome().Rounds()
	return rounds[len(rounds)-1] - e.Outcome().Opening()
}
