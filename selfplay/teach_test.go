package selfplay

import (
	"errors"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/frugal/frugal/agents/member"
	"github.com/frugal/frugal/agents/member/core"
	"github.com/frugal/frugal/agents/member/prompt"
	"github.com/frugal/frugal/agents/scripted"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/game"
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
	// Package assignment imports this one, so it is the examples that register it.
	return Setup{Dir: t.TempDir(), Game: must(game.Named(game.First)), Boards: "main", Rules: conductor.DefaultRules(), Seed: 1, Log: io.Discard}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestATaughtMemberKeepsItsLayout(t *testing.T) {
	taught, _, err := newSetup(t).Teach(t.Context(), prompt.Plain.Shape(tinyShape), tinyTeaching, Gates{})
	if err != nil {
		t.Fatal(err)
	}
	packed := core.Of(must(member.Kind.Decode(must(taught.MarshalBinary()))))
	if packed.Layout() != int(prompt.Plain) || packed.Identity() != taught.Identity() || packed.Weights().Shape.GridRows != boards.Size {
		t.Errorf("the member comes back with layout %d and the shape %+v", packed.Layout(), packed.Weights().Shape)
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
		if err := passed(gates.ofComprehension(skills), ""); err == nil || !strings.Contains(err.Error(), gate) {
			t.Errorf("%s: the error is %v", gate, err)
		}
	}
}

func TestSkillsTellAnExactListenerFromADeafOne(t *testing.T) {
	setup, exact := newSetup(t), must(scripted.Named("exact"))
	set := setup.Draw(validation, "test", 400)
	hearing := must(setup.examiner().Measure(t.Context(), exact, set))
	if hearing.Legal != 1 || hearing.OwnView < 0.998 || math.Abs(hearing.ToldTopFour-0.961) > 0.008 || min(hearing.Follows, hearing.FollowsInDialogue) < 0.85 {
		t.Errorf("an exact listener shows %+v", hearing)
	}
	deaf := setup.examiner()
	deaf.deaf = true
	if s := must(deaf.Measure(t.Context(), exact, set)); s.Follows != 0 || s.FollowsInDialogue != 0 || s.ToldTopFour > 0.89 {
		t.Errorf("a deaf one shows %+v", s)
	}
}

func TestADonorLendsItsLayersAndNotItsEmbeddings(t *testing.T) {
	setup := newSetup(t)
	setup.Seed, setup.Donor = 2, untaught()
	student := must(setup.untaught(tinyShape))
	for _, tensor := range student.Weights().Shape.Tensors() {
		lent := slices.Equal(tensor.In(student.Weights().Values), tensor.In(setup.Donor.Weights().Values))
		if tensor.Ternary && !lent || tensor.Name == model.TokenEmbedding && lent {
			t.Errorf("that %s is the donor's is %t", tensor.Name, lent)
		}
	}
	if ancestors := student.Card().Ancestors; !slices.Equal(ancestors, []string{setup.Donor.Identity()}) {
		t.Errorf("the ancestors are %v", ancestors)
	}
	wider := tinyShape
	wider.Width *= 2
	if _, _, err := setup.Teach(t.Context(), wider, tinyTeaching, Gates{}); err == nil || !strings.Contains(err.Error(), "has width 8") {
		t.Errorf("a donor of another size gives %v", err)
	}
}
