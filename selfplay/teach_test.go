package selfplay

import (
	"errors"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/frugal/frugal/agents/member"
	"github.com/frugal/frugal/agents/member/prompt"
	"github.com/frugal/frugal/agents/scripted"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/model"
	"github.com/frugal/frugal/trainer"
)

var (
	tinyShape    = model.Shape{Width: 8, Layers: 1, Experts: 2, ExpertWidth: 8}
	tinySchedule = trainer.Schedule{Steps: 4, Batch: 4, Shards: 2, Rate: 0.01, Rounds: 2}
	tinyTeaching = Teaching{Form: tinySchedule, Comprehension: tinySchedule, Control: true, ValidationBoards: 6}
)

func newSetup(t *testing.T) Setup {
	t.Helper()
	return Setup{Dir: t.TempDir(), Boards: must(boards.Named("main")), Rules: conductor.DefaultRules(), Seed: 1, Log: io.Discard}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func taughtCalls(t *testing.T, layout prompt.Layout, count int, silent bool) (samples []sample, set boards.Set) {
	setup := newSetup(t)
	s := dataset{layout, setup.draw(boards.Training, "test", count), must(atEveryBudget(setup.Rules, taughtArms[layout], 1)), silent}
	for i := range count {
		samples = append(samples, must(s.call(i)))
	}
	return samples, s.boards
}

func TestTaughtRecordsAreLegalAndTheirSpeechIgnoresValues(t *testing.T) {
	for _, layout := range []prompt.Layout{prompt.Aligned, prompt.Plain} {
		samples, _ := taughtCalls(t, layout, 3000, false)
		checkLegalAndBlind(t, samples)
	}
}

func checkLegalAndBlind(t *testing.T, samples []sample) {
	t.Helper()
	var rank mean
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
					rank.merge(oneIf(shown < s.Shown))
				}
			}
		}
	}
	if math.Abs(rank.value()-0.5) > 0.02 || len(moves) != 5 {
		t.Errorf("stated numbers have mean rank %.3f, and the moves are %v", rank.value(), moves)
	}
}

func TestOnlyALayoutWithPricesIsTaughtFromHalfToTwiceThem(t *testing.T) {
	for layout, want := range map[prompt.Layout][3][2]int{
		prompt.Aligned: {{8, 8}, {5, 5}, {8, 8}},
		prompt.Plain:   {{4, 16}, {2, 10}, {4, 16}},
	} {
		samples, _ := taughtCalls(t, layout, 500, false)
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

func TestATaughtMemberKeepsItsLayout(t *testing.T) {
	taught, _, err := newSetup(t).Teach(t.Context(), prompt.Plain.Shape(tinyShape), tinyTeaching, Gates{})
	if err != nil {
		t.Fatal(err)
	}
	packed := must(member.Decode(must(taught.MarshalBinary())))
	if packed.Layout() != prompt.Plain || packed.Identity() != taught.Identity() || packed.Weights().Shape.GridRows != boards.Size {
		t.Errorf("the member comes back with layout %d and the shape %+v", packed.Layout(), packed.Weights().Shape)
	}
}

func TestATaughtTargetUsesOnlyWhatTheSeatHolds(t *testing.T) {
	for _, silent := range []bool{false, true} {
		samples, set := taughtCalls(t, prompt.Aligned, 200, silent)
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

func TestTeachingKeepsItsLineageAndAControl(t *testing.T) {
	setup := newSetup(t)
	taught, stages, err := setup.Teach(t.Context(), tinyShape, tinyTeaching, Gates{})
	if err != nil {
		t.Fatal(err)
	}
	card, control := taught.Card(), must(member.Load(setup.path(stages[2].Member))).Card()
	if !slices.Equal(card.Ancestors, []string{stages[0].Identity}) || len(card.Gates) != 6 {
		t.Errorf("the card reads %+v", card)
	}
	if !slices.EqualFunc(card.Boards, control.Boards, sameDraws) || !slices.Equal(card.Ancestors, control.Ancestors) || stages[2].Identity == taught.Identity() {
		t.Error("the control does not differ from stage 1 in its transcripts alone")
	}
	if err := setup.Verify(t.Context(), History{Teaching: stages}, Plan{}); err != nil {
		t.Error(err)
	}
}

func TestAMissedGateStopsTeaching(t *testing.T) {
	for gate, c := range map[string]struct {
		gates  Gates
		stages int
	}{
		"stage 0: legal records":            {Gates{Legal: 0.95}, 1},
		"stage 0: own view":                 {Gates{FormOwnView: 0.95}, 1},
		"stage 1: follows a changed number": {Gates{Follows: 0.7}, 2},
		"before self-play: own view":        {Gates{OwnView: 0.97}, 2},
	} {
		_, stages, err := newSetup(t).Teach(t.Context(), tinyShape, tinyTeaching, c.gates)
		if !errors.Is(err, errGate) || !strings.Contains(err.Error(), gate) || len(stages) != c.stages {
			t.Errorf("%s: %d stages ran, and the error is %v", gate, len(stages), err)
		}
	}

	gates := Gates{Legal: 0.95, Follows: 0.7}
	for gate, skills := range map[string]Skills{
		"stage 1: legal records":          {Legal: 0.94, Follows: 0.8, FollowsInDialogue: 0.8},
		"stage 1: follows it in dialogue": {Legal: 1, Follows: 0.8, FollowsInDialogue: 0.69},
	} {
		if err := passed(gates.ofComprehension(skills)); err == nil || !strings.Contains(err.Error(), gate) {
			t.Errorf("%s: the error is %v", gate, err)
		}
	}
}

func TestSkillsTellAnExactListenerFromADeafOne(t *testing.T) {
	setup, exact := newSetup(t), must(scripted.Named("exact"))
	set := setup.draw(boards.Validation, "test", 400)
	hearing := must(setup.examiner().Measure(t.Context(), exact, set))
	if hearing.Legal != 1 || hearing.OwnView < 0.998 || math.Abs(hearing.ToldTopFour-0.961) > 0.008 || min(hearing.Follows, hearing.FollowsInDialogue) < 0.85 {
		t.Errorf("an exact listener shows %+v", hearing)
	}
	if s := must(setup.examiner().Measure(t.Context(), deaf{exact}, set)); s.Follows != 0 || s.FollowsInDialogue != 0 || s.ToldTopFour > 0.89 {
		t.Errorf("a deaf one shows %+v", s)
	}
}

func TestThePilotReplacesASettingOnlyForAClearLead(t *testing.T) {
	for turns, want := range map[int]int{2: 8, 10: 10} {
		setup := newSetup(t)
		setup.Rules.Turns = turns
		pilot := must(setup.Pilot(t.Context(), Sweep{Boards: 200, Turns: []int{1, 8}, QuestionAllowances: []int{10}, Margin: 0.005}))
		if pilot.Chosen.Turns != want || len(pilot.Trials) != 3 {
			t.Errorf("from %d turns, %d trials chose %d", turns, len(pilot.Trials), pilot.Chosen.Turns)
		}
	}
}
