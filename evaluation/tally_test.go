package evaluation

import (
	"math"
	"slices"
	"testing"

	"github.com/frugal/frugal/agents/scripted"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/random"
)

func wantNear(t *testing.T, name string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %v, want %v", name, got, want)
	}
}

func TestPairedMatchesStudentsSleepData(t *testing.T) {
	// The last board failed in one arm.
	a := []float64{1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4, 9}
	b := []float64{0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0, math.NaN()}
	got := must(Paired(a, b))
	wantNear(t, "boards", float64(got.Boards), 10, 0)
	wantNear(t, "mean", got.Mean, 1.58, 1e-12)
	wantNear(t, "low", got.Low, 0.7001142, 1e-6)
	wantNear(t, "high", got.High, 2.4598858, 1e-6)

	if one := must(Paired([]float64{0.9}, []float64{0.8})); one.Low > 0 {
		t.Errorf("one board gave the interval %v", one)
	}
	_, err := Paired(a, b[1:])
	wantError(t, err, "cannot pair")
}

func TestIntervalsCoverTheTruth(t *testing.T) {
	const trials = 2000
	stream, covered := random.Stream(1, "coverage"), 0
	for range trials {
		var differences sample
		for range 30 {
			differences.add(0, stream.Float64()-stream.Float64())
		}
		if e := differences.estimate(); e.Low <= 0 && 0 <= e.High {
			covered++
		}
	}
	wantNear(t, "coverage", float64(covered)/trials, 0.95, 0.015)
}

func TestScoresThatAgreeGiveAnIntervalWithinTheRange(t *testing.T) {
	three := Statistics{}.Mean([]float64{1, 1, 1})
	wantNear(t, "low", three.Low, math.Cbrt(0.025), 1e-6) // Clopper and Pearson's
	wantNear(t, "high", three.High, 1, 0)
	if two := (Statistics{}).Mean([]float64{0.7, 1}); two.Low != 0 || two.High != 1 {
		t.Errorf("two boards gave %v", two)
	}
	if same := must(Paired([]float64{0.9, 0.8, 0.7}, []float64{0.9, 0.8, 0.7})); same.Low > -0.09 || same.High < 0.09 {
		t.Errorf("three equal pairs gave %v", same)
	}
}

func TestCopiesOfABoardDoNotNarrowAnInterval(t *testing.T) {
	stream, set := random.Stream(1, "copies"), testRecipe(10).Boards
	var listed []boards.Board
	var scores []float64
	for i := range 500 {
		board := boards.Relabel(stream).Board(must(game.At(set, i%10)).(boards.Board))
		board.Scale[0] = 1 + stream.Float64()
		listed, scores = append(listed, board), append(scores, 0.8+float64(i%10)/100)
	}
	once, copied := Statistics{}.Mean(scores[:10]), CurrentScoring.On(boards.Listed("", listed)).Mean(scores)
	wantNear(t, "low", copied.Low, once.Low, 1e-9)
	wantNear(t, "high", copied.High, once.High, 1e-9)
}

func TestTallyOfTwoConversations(t *testing.T) {
	// The diagonal is best, at 80. Swapping two papers leaves 60, and four 40.
	board := boards.Board{Seen: [2]boards.CellSet{1, 0}, Scale: [2]float64{2, 3}}
	for i := range boards.Size {
		board.Table[boards.CellAt(i, i)] = 10
	}
	rules := conductor.DefaultRules()
	rules.Turns = 4
	var tally Tally
	for _, replies := range [][]string{
		{"10324567 none r0p0=020 r1p1?", "01234567 propose", "10234567 accept"},
		{"10234567", "nonsense", "01234567", "10324567"},
		{"01234567"}, // cut short by a failure
	} {
		state := must(conductor.New(rules, board, 0, 0))
		for _, text := range replies {
			state.Apply(conductor.Reply{Text: text})
		}
		entry := Entry{Outcome: state.Episode().Outcome()}
		if _, over := state.Turn(); !over {
			entry.Failure = "no answer"
		}
		tally.Add(entry)
	}
	got := tally.Summary()
	for name, figure := range map[string][2]float64{
		"episodes":   {float64(got.Episodes), 2},
		"failed":     {float64(got.Failed), 1},
		"score":      {got.Mean, (1 + 0.75) / 2},
		"legal rate": {got.LegalRate, 6.0 / 7},
		"agreement":  {*got.AgreementRate, 0.5},
		"statements": {got.Statements, 0.5},
		"questions":  {got.Questions, 0.5},
		"opening":    {got.Opening, (0.5 + 0.75) / 2},
		"last round": {got.LastRound, (0.875 + 0.75) / 2},
		"gain":       {got.Gain.Mean, 0.375 / 2},
		"calls":      {float64(got.Cost.Calls), 7},
		"bytes":      {float64(got.Cost.Bytes), 8 + 5},
	} {
		wantNear(t, name, figure[0], figure[1], 1e-12)
	}
}

// The expected scores were measured with a separate simulation on 8,000 boards.
func TestExactPlayersReachTheKnownScores(t *testing.T) {
	recipe := testRecipe(200)
	recipe.Arms = must(Arms(conductor.DefaultRules()))
	result := must(Run(t.Context(), t.TempDir(), recipe, both(must(scripted.Named("exact"))), Options{}))
	for arm, want := range map[string]float64{
		"S-local": 0.873, "S-pooled": 1, "S-pooled-reflect": 1,
		"T-one-shot": 0.969, "T-proposal-only": 0.964, game.Treatment: 0.981, "T-corrupt": 0.86,
	} {
		wantNear(t, arm, result.Arms[arm].Mean, want, 0.015)
	}

	dialogue := result.Arms[game.Treatment]
	for statements, got := range map[int]*float64{4: dialogue.Efficiency, 8: dialogue.TeamEfficiency} {
		at := slices.Index(result.Statements, statements)
		floor, fair := result.Rungs["random"][at], result.Rungs["fair"][at]
		wantNear(t, "efficiency", *got, (dialogue.Mean-floor)/(fair-floor), 1e-12)
	}
	if solo := result.Arms["S-local"]; solo.Efficiency != nil || solo.AgreementRate != nil {
		t.Errorf("a seat alone has an efficiency or an agreement rate: %+v", solo)
	}
}
