package teacher

import (
	"math"
	"slices"
	"testing"

	"github.com/frugal/frugal/agents/member/prompt"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/random"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func taughtCalls(layout prompt.Layout, count int, silent bool) (samples []*sample, set boards.Set) {
	set = boards.Drawn(must(boards.Named("main")), boards.Training, 1, count)
	var rules []any
	for _, arm := range must(conductor.DefaultRules().Arms(Teacher{}.Curriculum(int(layout)).Taught...)) {
		for _, step := range game.Ladder() {
			rules = append(rules, arm.Rules.At(step))
		}
	}
	for i := range count {
		samples = append(samples, must(Teacher{}.Lesson(int(layout), must(set.At(i)), rules, silent, random.Stream(1, "test", uint64(i)))).(*sample))
	}
	return samples, set
}

func TestTaughtRecordsAreLegalAndTheirSpeechIgnoresValues(t *testing.T) {
	for _, layout := range []prompt.Layout{prompt.Aligned, prompt.Plain} {
		samples, _ := taughtCalls(layout, 3000, false)
		checkLegalAndBlind(t, samples)
	}
}

func checkLegalAndBlind(t *testing.T, samples []*sample) {
	t.Helper()
	var lower, others float64
	moves := map[conductor.Move]bool{}
	for _, l := range samples {
		draft := l.layout.NewDraft(l.seen)
		for _, token := range l.tokens {
			draft.Write(token)
		}
		record := must(conductor.ParseRecord(draft.Text()))
		if err := l.seen.Check(record); err != nil {
			t.Fatalf("%q: %v", draft.Text(), err)
		}
		moves[record.Move] = true
		for _, s := range record.Statements {
			for c := range l.seen.View.Seen.All() {
				if shown := l.seen.View.Shown[c]; shown != s.Shown {
					if others++; shown < s.Shown {
						lower++
					}
				}
			}
		}
	}
	if math.Abs(lower/others-0.5) > 0.02 || len(moves) != 5 {
		t.Errorf("stated numbers have mean rank %.3f, and the moves are %v", lower/others, moves)
	}
}

func TestOnlyALayoutWithPricesIsTaughtFromHalfToTwiceThem(t *testing.T) {
	for layout, want := range map[prompt.Layout][3][2]int{
		prompt.Aligned: {{8, 8}, {5, 5}, {8, 8}},
		prompt.Plain:   {{4, 16}, {2, 10}, {4, 16}},
	} {
		samples, _ := taughtCalls(layout, 500, false)
		var met [3][]int
		for _, s := range samples {
			p := s.seen.Allowed.Prices
			met = [3][]int{append(met[0], p.Statement), append(met[1], p.Question), append(met[2], p.Proposal)}
		}
		for i, prices := range met {
			if got := [2]int{slices.Min(prices), slices.Max(prices)}; got != want[i] {
				t.Errorf("layout %d: price %d has the range %v, want %v", layout, i, got, want[i])
			}
		}
	}
}

func TestATaughtTargetUsesOnlyWhatTheSeatHolds(t *testing.T) {
	for _, silent := range []bool{false, true} {
		samples, set := taughtCalls(prompt.Aligned, 200, silent)
		heard := 0
		for i, l := range samples {
			heard += told(&l.seen).Len()
			if l.table != must(set.At(i)).Known(l.seen.View.Seen|told(&l.seen)) {
				t.Fatalf("sample %d is judged on cells that its seat does not hold", i)
			}
		}
		if (heard == 0) != silent {
			t.Errorf("with silent %t, %d cells were told", silent, heard)
		}
	}
}
