package member

import (
	"path/filepath"
	"reflect"
	"testing"

	"github.com/frugal/frugal/agents/member/core"
	"github.com/frugal/frugal/agents/member/prompt"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/internal/random"
	"github.com/frugal/frugal/model"
)

func untrained(t *testing.T, seed uint64, card core.Card) *Member {
	t.Helper()
	weights, err := model.NewWeights(Shape(model.Shape{Width: 16, Layers: 1, Experts: 2, ExpertWidth: 8}), seed)
	if err != nil {
		t.Fatal(err)
	}
	m, err := New(weights, card)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestNothingIsMasked(t *testing.T) {
	game, err := conductor.New(conductor.DefaultRules(), boards.Board{Scale: [2]float64{1, 1}}, 0, 1)
	if err != nil {
		t.Fatal(err)
	}
	reply, err := untrained(t, 1, core.Card{Temperature: 1}).Act(t.Context(), game.Observe(), random.Stream(1, "test"))
	if _, illegal := conductor.ParseRecord(reply.Text); err != nil || illegal == nil {
		t.Errorf("random weights wrote %q (%v)", reply.Text, err)
	}
	if reply.Cost.TokensRead != boards.Cells+1 || reply.Cost.TokensWritten == 0 || reply.Cost.MultiplyAdds == 0 {
		t.Errorf("the call is counted as %+v", reply.Cost)
	}
}

func TestIdentityFollowsPlayAndNotTheFile(t *testing.T) {
	m := untrained(t, 1, core.Card{Name: "a", Temperature: 1, Rules: []any{conductor.DefaultRules()}})
	path := filepath.Join(t.TempDir(), "a.member")
	if err := m.Save(path); err != nil {
		t.Fatal(err)
	}
	loaded, err := Load(path)
	if err != nil {
		t.Fatal(err)
	}
	if loaded.Identity() != m.Identity() || !reflect.DeepEqual(loaded.Card(), m.Card()) {
		t.Error("the member changed on its way through a file")
	}
	if untrained(t, 1, core.Card{Name: "b", Temperature: 1}).Identity() != m.Identity() {
		t.Error("the name is part of the identity")
	}
	if untrained(t, 2, m.Card()).Identity() == m.Identity() || untrained(t, 1, core.Card{Temperature: 0.5}).Identity() == m.Identity() {
		t.Error("other weights or another temperature give the same identity")
	}
}

func TestAMemberSaysWhichRulesItWasNotTrainedFor(t *testing.T) {
	rules := conductor.DefaultRules()
	m := untrained(t, 1, core.Card{Name: "a", Rules: []any{rules}})
	if rules.Corrupt = true; m.Caveat(rules) != "" {
		t.Error("corruption cannot be seen, and yet is flagged")
	}
	if rules.Turns++; m.Caveat(rules) == "" {
		t.Error("another number of turns is not flagged")
	}
}

func TestAShapeTellsItsLayout(t *testing.T) {
	for _, layout := range []prompt.Layout{prompt.Aligned, prompt.Plain} {
		if got := Kind.LayoutOf(layout.Shape(prompt.Plain.Shape(model.Shape{Width: 8}))); got != int(layout) {
			t.Errorf("a shape of layout %d is taken for one of layout %d", layout, got)
		}
	}
}
