package member

import (
	"context"
	"math/rand/v2"

	"github.com/frugal/frugal/agents/member/core"
	"github.com/frugal/frugal/agents/member/prompt"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/model"
)

// A Member is a frozen model that plays Assignment. It is an [agents.Agent].
type Member struct{ *core.Member }

// Kind describes Assignment's members.
var Kind = &core.Kind{
	Game: game.First, Rules: conductor.Rules{}, Boards: boards.Source{},
	Specials: prompt.Specials(), Layouts: []func(model.Shape) model.Shape{prompt.Aligned.Shape, prompt.Plain.Shape},
	Seat:  func(m *core.Member) game.Player { return &Member{m} },
	Files: builtins, Default: "assignment-2",
}

// Shape completes a shape with a member's tokens and features. A larger vocabulary is kept.
// The layout is the first, unless [prompt.Layout.Shape] has given the shape another.
func Shape(s model.Shape) model.Shape {
	s, _ = Kind.Shape(Kind.LayoutOf(s), s) // the layout is one of the kind's
	return s
}

// New makes a member of weights whose shape came from [Shape]. They must not change afterwards.
func New(weights model.Weights, card core.Card) (*Member, error) {
	m, err := Kind.New(weights, card)
	if err != nil {
		return nil, err
	}
	return &Member{m}, nil
}

// Load reads a member's file.
func Load(path string) (*Member, error) { return typed(Kind.Load(path)) }

func typed(player game.Player, err error) (*Member, error) {
	m, _ := player.(*Member)
	return m, err
}

// Act writes one record.
func (m *Member) Act(ctx context.Context, seen conductor.Observation, random *rand.Rand) (conductor.Reply, error) {
	return m.Write(ctx, m.newDraft(seen), random), nil
}

func (m *Member) newDraft(seen conductor.Observation) *prompt.Draft {
	return prompt.Layout(m.Layout()).NewDraft(seen)
}

// MostMultiplyAdds bounds the cost of one call.
func (m *Member) MostMultiplyAdds() int64 {
	return int64(m.Weights().Shape.MultiplyAdds(boards.Cells+1, prompt.MaxTokens+1))
}
