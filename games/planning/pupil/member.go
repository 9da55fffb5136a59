package pupil

import (
	"context"
	"embed"
	"math/rand/v2"

	"github.com/frugal/frugal/agents/member/core"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/planning/booking"
	"github.com/frugal/frugal/model"
)

//go:embed builtin/*.member
var builtins embed.FS

// A Member is a frozen model that plays either seat.
type Member struct{ *core.Member }

// NewKind describes the members of the game that has a name and a source of boards.
func NewKind(name string, source game.Source) *core.Kind {
	return &core.Kind{
		Game: name, Rules: booking.Rules{}, Boards: source,
		Specials: specials, Layouts: []func(model.Shape) model.Shape{shape},
		Seat:  func(m *core.Member) game.Player { return &Member{m} },
		Files: builtins, Default: "planning",
	}
}

func shape(s model.Shape) model.Shape {
	s.Vocabulary, s.Features, s.GridRows, s.GridColumns = max(s.Vocabulary, int(vocabulary)), features, 0, 0
	return s
}

// Act writes one record.
func (m *Member) Act(ctx context.Context, seen booking.Observation, random *rand.Rand) (game.Reply, error) {
	return m.Write(ctx, NewDraft(&seen), random), nil
}

// Caveat says so if the member was not trained for some [booking.Rules], and is otherwise empty.
func (m *Member) Caveat(played any) string {
	rules, _ := played.(booking.Rules)
	// A seat cannot tell these two from the rules that they alter.
	rules.Corrupt, rules.WithholdQuestions = false, false
	return m.Member.Caveat(rules)
}
