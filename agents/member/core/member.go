package core

import (
	"fmt"
	"slices"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/game/batching"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/model"
)

// A Member is a frozen model. [Member.Player] seats it.
type Member struct {
	kind     *Kind
	layout   int
	parts    model.Parts
	card     Card
	model    *model.Model
	calls    *batching.Queue[model.Writer]
	identity string
}

func (k *Kind) open(layout int, parts model.Parts, card Card) (*Member, error) {
	shape, err := k.Shape(layout, parts.Weights.Shape)
	if err != nil {
		return nil, fmt.Errorf("the member's prompt %w: a later release may read it", err)
	}
	if shape != parts.Weights.Shape || !slices.Equal(parts.Specials, k.Specials) {
		return nil, fmt.Errorf("the member was made for prompt layout %d, and its tokens, features or grid are not that layout's", layout)
	}
	if !(card.Temperature >= 0 && card.Temperature <= 10) {
		return nil, fmt.Errorf("temperature is %g, and must be from 0 to 10", card.Temperature)
	}
	m, err := model.New(parts)
	if err != nil {
		return nil, err
	}
	hash, err := parts.Hash()
	if err != nil {
		return nil, err
	}
	identity, err := store.Hash([]any{hash, layout, card.Temperature})
	calls := &batching.Queue[model.Writer]{Serve: func(writers []model.Writer) { m.Write(writers...) }}
	return &Member{k, layout, parts, card, m, calls, identity}, err
}

// Of returns the member that a player embeds, or nil if it is another kind of player.
func Of(p game.Player) *Member {
	if seated, ok := p.(interface{ core() *Member }); ok {
		return seated.core()
	}
	return nil
}

func (m *Member) core() *Member { return m }

// Player returns the member as its game seats it.
func (m *Member) Player() game.Player { return m.kind.Seat(m) }

// Kind returns the description of its game's members.
func (m *Member) Kind() *Kind { return m.kind }

// Name returns the name on the member's card.
func (m *Member) Name() string { return m.card.Name }

// Identity is a hash of all that decides how the member plays: its tensors,
// tokenizer, prompt layout and temperature.
func (m *Member) Identity() string { return m.identity }

// Layout returns the number of the layout of the member's prompts.
func (m *Member) Layout() int { return m.layout }

// Pack returns the member in its form for play only, whose file holds two bits
// for each ternary weight. It has the same identity, and plays the same to the bit.
func (m *Member) Pack() *Member {
	packed := *m
	packed.parts.Weights = m.Weights().Round()
	return &packed
}

// Packed reports whether the member has lost the precise weights that training needs.
func (m *Member) Packed() bool { return m.Weights().Rounded }

// Weights returns the member's weights, which must not be changed. The trainer
// refuses those of a packed member.
func (m *Member) Weights() model.Weights { return m.parts.Weights }
