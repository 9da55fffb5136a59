package pilot

import (
	"io"
	"strings"
	"testing"

	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/games/assignment"
	"github.com/frugal/frugal/selfplay"
)

func newSetup(t *testing.T, turns int) selfplay.Setup {
	rules := conductor.DefaultRules()
	rules.Turns = turns
	return selfplay.Setup{Dir: t.TempDir(), Game: assignment.Game, Boards: "main", Rules: rules, Seed: 1, Log: io.Discard}
}

func TestThePilotReplacesASettingOnlyForAClearLead(t *testing.T) {
	for turns, want := range map[int]int{2: 8, 10: 10} {
		pilot, err := Run(t.Context(), newSetup(t, turns), Sweep{Boards: 200, Turns: []int{1, 8}, QuestionAllowances: []int{10}, Margin: 0.005})
		if err != nil || pilot.Chosen.Turns != want || len(pilot.Trials) != 3 {
			t.Errorf("from %d turns, %d trials chose %d (%v)", turns, len(pilot.Trials), pilot.Chosen.Turns, err)
		}
	}
}

func TestAHandMadeSweepIsRefused(t *testing.T) {
	if _, err := Run(t.Context(), newSetup(t, 8), Sweep{Boards: 1, Turns: []int{0}}); err == nil || !strings.HasPrefix(err.Error(), "pilot.turns[0]: is 0") {
		t.Errorf("got %v", err)
	}
}
