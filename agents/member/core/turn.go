package core

import (
	"context"
	"math/rand/v2"
	"reflect"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/model"
)

// A Draft is a record being written, under a game's prompt layout.
type Draft interface {
	// Prompt appends what the seat was shown and told, and Last the position that the next token follows.
	Prompt(to *model.Sequence)
	Last(to *model.Sequence)
	// InCandidate reports whether the next token belongs to the candidate, which comes first.
	InCandidate() bool
	// Write adds any token. One that has no place finishes the draft, for the game to refuse.
	Write(token int32)
	Finished() bool
	Text() string
}

// Write has the model finish a draft. The candidate's tokens are the likeliest. The
// rest are sampled at the member's temperature, and the reply has their probabilities.
// Pass it the context of Act, by which the call joins a batch.
func (m *Member) Write(ctx context.Context, d Draft, random *rand.Rand) game.Reply {
	t := m.newTurn(d, random)
	m.calls.Do(ctx, unwatchedTurn{t})
	return t.reply()
}

// Batches implements [game.Batched].
func (m *Member) Batches(seated game.Player) bool {
	return reflect.TypeOf(seated) == reflect.TypeOf(m.Player())
}

// Watch is [Member.Write], and shows the probabilities at each step of the candidate. They are valid during the call only.
func (m *Member) Watch(d Draft, random *rand.Rand, watch func(probs []float32)) game.Reply {
	t := m.newTurn(d, random)
	m.model.Write(watchedTurn{t, watch})
	return t.reply()
}

// CostOf counts one call of a model.
func CostOf(work model.Work) game.Cost {
	return game.Cost{Calls: 1, TokensRead: work.Read, TokensWritten: work.Written, MultiplyAdds: int64(work.MultiplyAdds)}
}

// turn is a draft whose tokens the model chooses.
type turn struct {
	Draft
	temperature float32
	random      *rand.Rand
	probs       []float32 // of each token after the candidate
	work        model.Work
}

func (m *Member) newTurn(d Draft, random *rand.Rand) *turn {
	return &turn{Draft: d, temperature: float32(m.card.Temperature), random: random}
}

func (t *turn) reply() game.Reply {
	return game.Reply{Text: t.Text(), Cost: CostOf(t.work), Probabilities: t.probs}
}

func (t *turn) Charge(work model.Work) { t.work = work }

func (t *turn) Choose(probs []float32) bool {
	var token int32
	if t.InCandidate() {
		token, _ = model.Greedy(probs)
	} else {
		var prob float32
		token, prob = model.Sample(probs, t.temperature, t.random)
		t.probs = append(t.probs, prob)
	}
	t.Write(token)
	return !t.Finished()
}

// An unwatchedTurn needs no probabilities for its candidate.
type unwatchedTurn struct{ *turn }

var _ model.GreedyWriter = unwatchedTurn{}

func (t unwatchedTurn) TakesLikeliest() bool { return t.InCandidate() }

type watchedTurn struct {
	*turn
	watch func(probs []float32)
}

func (t watchedTurn) Choose(probs []float32) bool {
	if t.InCandidate() {
		t.watch(probs)
	}
	return t.turn.Choose(probs)
}
