package member

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/frugal/frugal/agents/member/prompt"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/model"
)

// A Member is a frozen model that plays. It is an [agents.Agent].
type Member struct {
	stored   stored
	model    *model.Model
	identity string
}

// A Card is what a member knows about itself.
type Card struct {
	Name string `json:"name"`
	// Temperature applies to speech and moves. The candidate is always the likeliest.
	Temperature float64 `json:"temperature"`
	// Ancestors are the identities of the members that it came from, oldest first.
	Ancestors []string `json:"ancestors"`
	// Gates are the tests that it or an ancestor passed.
	Gates []Gate `json:"gates"`
	// Rules lists every arm and budget that it was trained under.
	Rules []conductor.Rules `json:"rules"`
	// Treatment has the dialogue's rules in its latest training. A member of release 0.1 has only the list.
	Treatment *conductor.Rules `json:"treatment,omitempty"`
	// Boards lists every set that it or an ancestor was trained or chosen on.
	Boards []boards.Set `json:"boards"`
}

// A Gate is one measure with the least value that lets training go on.
type Gate struct {
	Name     string  `json:"name"`
	Measured float64 `json:"measured"`
	Required float64 `json:"required"`
}

// Shape completes a shape with a member's tokens and features. A larger vocabulary is kept.
// The layout is the first, unless [prompt.Layout.Shape] has given the shape another.
func Shape(s model.Shape) model.Shape { return prompt.LayoutOf(s).Shape(s) }

// New makes a member of weights whose shape came from [Shape]. They must not change afterwards.
func New(weights model.Weights, card Card) (*Member, error) {
	return open(stored{Layout: prompt.LayoutOf(weights.Shape), Card: card, Model: model.Parts{Specials: prompt.Specials(), Weights: weights}})
}

func open(s stored) (*Member, error) {
	shape := s.Model.Weights.Shape
	if err := s.Layout.Validate(); err != nil {
		return nil, fmt.Errorf("the member's prompt %w: a later release may read it", err)
	}
	if shape != s.Layout.Shape(shape) || !slices.Equal(s.Model.Specials, prompt.Specials()) {
		return nil, fmt.Errorf("the member was made for prompt layout %d, and its tokens, features or grid are not that layout's", s.Layout)
	}
	if !(s.Card.Temperature >= 0 && s.Card.Temperature <= 10) {
		return nil, fmt.Errorf("temperature is %g, and must be from 0 to 10", s.Card.Temperature)
	}
	m, err := model.New(s.Model)
	if err != nil {
		return nil, err
	}
	hash, err := s.Model.Hash()
	if err != nil {
		return nil, err
	}
	identity, err := store.Hash([]any{hash, s.Layout, s.Card.Temperature})
	return &Member{stored: s, model: m, identity: identity}, err
}

// Name returns the name on the member's card.
func (m *Member) Name() string { return m.stored.Card.Name }

// Identity is a hash of all that decides how the member plays: its tensors,
// tokenizer, prompt layout and temperature.
func (m *Member) Identity() string { return m.identity }

// Layout returns the layout of the member's prompts.
func (m *Member) Layout() prompt.Layout { return m.stored.Layout }

// Card returns a copy of the member's card.
func (m *Member) Card() Card {
	c := m.stored.Card
	c.Ancestors, c.Gates = slices.Clone(c.Ancestors), slices.Clone(c.Gates)
	c.Rules, c.Boards = slices.Clone(c.Rules), slices.Clone(c.Boards)
	return c
}

// Pack returns the member in its form for play only, whose file holds two bits
// for each ternary weight. It has the same identity, and plays the same to the bit.
func (m *Member) Pack() *Member {
	packed := *m
	packed.stored.Model.Weights = m.Weights().Round()
	return &packed
}

// Packed reports whether the member has lost the precise weights that training needs.
func (m *Member) Packed() bool { return m.Weights().Rounded }

// Weights returns the member's weights, which must not be changed. The trainer
// refuses those of a packed member.
func (m *Member) Weights() model.Weights { return m.stored.Model.Weights }

// Act writes one record.
func (m *Member) Act(_ context.Context, seen conductor.Observation, random *rand.Rand) (conductor.Reply, error) {
	t := m.newTurn(seen, random)
	return t.reply(m.model.Write(unwatchedTurn{t})), nil
}

// MostMultiplyAdds bounds the cost of one call.
func (m *Member) MostMultiplyAdds() int64 {
	return int64(m.Weights().Shape.MultiplyAdds(boards.Cells+1, prompt.MaxTokens+1))
}

func (m *Member) newTurn(seen conductor.Observation, random *rand.Rand) *turn {
	return &turn{Draft: m.Layout().NewDraft(seen), temperature: float32(m.stored.Card.Temperature), random: random}
}

func (t *turn) reply(work model.Work) conductor.Reply {
	return conductor.Reply{Text: t.Text(), Cost: CostOf(work), Probabilities: t.probs}
}

// CostOf counts one call of a model.
func CostOf(work model.Work) game.Cost {
	return game.Cost{Calls: 1, TokensRead: work.Read, TokensWritten: work.Written, MultiplyAdds: int64(work.MultiplyAdds)}
}

// turn is a draft whose tokens the model chooses.
type turn struct {
	*prompt.Draft
	temperature float32
	random      *rand.Rand
	probs       []float32 // of each token after the candidate
}

func (t *turn) Choose(probs []float32) bool {
	var token prompt.Token
	if t.Part() == prompt.CandidateCell {
		token, _ = model.Greedy(probs)
	} else {
		var prob float32
		token, prob = model.Sample(probs, t.temperature, t.random)
		t.probs = append(t.probs, prob)
	}
	t.Write(token)
	return t.Part() != prompt.Finished
}

// An unwatchedTurn needs no probabilities for its candidate.
type unwatchedTurn struct{ *turn }

var _ model.GreedyWriter = unwatchedTurn{}

func (t unwatchedTurn) TakesLikeliest() bool { return t.Part() == prompt.CandidateCell }
