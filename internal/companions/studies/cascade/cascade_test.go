package cascade

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/frugal/frugal/agents/scripted/belief"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/companions/studies"
)

var diagonal = boards.Matching{0, 1, 2, 3, 4, 5, 6, 7}

func TestACheckThatCannotFailReadsAsUnknown(t *testing.T) {
	var table boards.Table
	for c := range diagonal.Cells().All() {
		table[c] = 90
	}
	sharp, lax := swapCheck{believed: table}, swapCheck{believed: table, tolerance: 100}
	for name, test := range map[string]struct {
		passes func(boards.Matching) bool
		answer boards.Matching
		want   Finding
	}{
		"the best answer":       {sharp.passes, diagonal, Pass},
		"a swap improves it":    {sharp.passes, swaps(diagonal)[0], Fail},
		"a paper used twice":    {lax.passes, boards.Matching{}, Fail},
		"all passes":            {func(boards.Matching) bool { return true }, diagonal, Unknown},
		"only legality matters": {lax.passes, diagonal, Unknown},
	} {
		if got := verify(test.passes, test.answer); got != test.want {
			t.Errorf("%s: %s, want %s", name, got, test.want)
		}
	}
}

// play has every tier give the same reply on one board, and returns the case.
func play(t rapid.TB, s Settings, arm string, reply func(believed boards.Table) game.Reply) Case {
	board, _ := s.Main("test", boards.Validation, 1).At(0)
	m := match{Board: board, Rules: s.Rules(arm, 0)}
	c, err := rulebook{}.Start(m)
	if err != nil {
		t.Fatal(err)
	}
	past := belief.Recall(c.Observe().Transcript)
	for _, over := c.Turn(); !over; _, over = c.Turn() {
		c.Apply(reply(belief.Estimate(c.Observe().View, &past)))
	}
	if err := cascadeGame.Replay(game.Match[any, any]{Board: m.Board, Rules: m.Rules}, c.Episode(), nil); err != nil {
		t.Fatal(err)
	}
	return c.Episode()
}

func tools(c Case) (used []string) {
	for _, step := range c.Steps {
		used = append(used, step.Tool)
	}
	return used
}

func TestConfidenceSpeaksOnlyWhenTheCheckCannot(t *testing.T) {
	s := defaults(studies.Choice{})
	sure := func(boards.Table) game.Reply { return game.Reply{Text: diagonal.String(), Confidence: 1} }
	if c := play(t, s, "both", sure); c.Ending != escalated || !slices.Equal(tools(c), []string{"ask", "verify", "ask", "verify", "ask_human"}) {
		t.Errorf("a sure answer that fails its check: %s after %q", c.Ending, tools(c))
	}
	if c := play(t, s, "confidence", sure); c.Ending != accepted || s.Measure(match{}, c)[falseAccepts] != 1 {
		t.Errorf("the same with no check: %+v", c)
	}
	s.Tolerance = 100
	if c := play(t, s, "both", sure); c.Ending != accepted || !slices.Equal(tools(c), []string{"ask", "verify", "score"}) {
		t.Errorf("the same with a check that cannot tell: %s after %q", c.Ending, tools(c))
	}
}

func TestTheLoopEndsWithinItsSteps(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := defaults(studies.Choice{Seed: rapid.Uint64Range(0, 99).Draw(t, "seed")})
		s.Steps, s.Tiers = rapid.IntRange(2, 12).Draw(t, "steps"), make([]string, rapid.IntRange(2, 20).Draw(t, "tiers"))
		arms, _ := s.arms()
		c := play(t, s, rapid.SampledFrom(arms).Draw(t, "arm"), func(believed boards.Table) game.Reply {
			best, _ := believed.Best()
			return game.Reply{Text: rapid.SampledFrom([]string{"", "00000000", diagonal.String(), best.String()}).Draw(t, "text"), Confidence: rapid.Float32Range(0, 1).Draw(t, "confidence")}
		})
		if len(c.Steps) > s.Steps || !slices.Contains(cascadeGame.Endings, c.Ending) || (c.Ending == rejected) != (c.Answer == nil) {
			t.Fatalf("%s after %q", c.Ending, tools(c))
		}
	})
}

func TestAreaUnderCurve(t *testing.T) {
	// Of the four pairs of a right and a wrong answer, two are in order and one is tied.
	if got := areaUnderCurve([]float64{0.9, 0.5, 0.5, 0.7}, []float64{1, 1, 0, 0}); got != 0.625 {
		t.Errorf("got %g", got)
	}
	if got := areaUnderCurve([]float64{0.9}, []float64{1}); !math.IsNaN(got) {
		t.Errorf("with no wrong answer, got %g", got)
	}
}
