package selfplay

import (
	"os"
	"strings"
	"testing"
)

func TestHandMadeSettingsAreRefusedBeforeAnyWork(t *testing.T) {
	e, ctx, noBatch := newSetup(t), t.Context(), tinyPlan
	noBatch.Batch = 0
	_, selfPlay := e.SelfPlay(ctx, untaught(), noBatch, Gates{})
	_, iteration := e.StartIteration(ctx, untaught(), noBatch, 1)
	_, empty := e.SelfPlay(ctx, untaught(), Plan{}, Gates{})
	_, readiness := e.SelfPlay(ctx, untaught(), tinyPlan, Gates{OwnView: 97})
	_, _, teaching := e.Teach(ctx, tinyShape, Teaching{Form: tinySchedule}, Gates{})
	_, _, gates := e.Teach(ctx, tinyShape, tinyTeaching, Gates{Legal: -1})
	lost := e
	lost.Boards = "easy"
	_, _, set := lost.Teach(ctx, tinyShape, tinyTeaching, Gates{})
	for _, c := range []struct {
		err  error
		want string
	}{
		{selfPlay, "selfplay.batch: must be from 1"},
		{iteration, "selfplay.batch: must be from 1"},
		{empty, "selfplay.temperatures: must list"},
		{readiness, "gates.own_view: is 97"},
		{teaching, "teaching.comprehension.steps: must be"},
		{gates, "gates.legal_rate: is -1"},
		{set, "no "},
	} {
		if c.err == nil || !strings.HasPrefix(c.err.Error(), c.want) {
			t.Errorf("got %v, want %q", c.err, c.want)
		}
	}
	if left := must(os.ReadDir(e.Dir)); len(left) > 0 {
		t.Errorf("the folder holds %v", left)
	}
}
