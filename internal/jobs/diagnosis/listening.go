package diagnosis

import (
	"cmp"
	"context"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/internal/random"
)

// Listening says what followed when one message in each episode was muted.
type Listening struct {
	// Messages counts those that were muted. An episode has none if no seat heard another's speech.
	Messages int `json:"messages"`
	// Influence is the share of them that changed a later reply, or 0 with none.
	Influence float64    `json:"influence"`
	Interval  [2]float64 `json:"influence_interval"`
	// BySeat splits that share by the seat whose reply was the first to change.
	BySeat []float64 `json:"influence_by_seat"`
	// ScoreChanged is the share that changed the team's score, and Worth the score with the message less that without.
	ScoreChanged float64             `json:"score_changed"`
	Worth        evaluation.Estimate `json:"message_worth"`
	// Failed counts the further ones that an outage cut short, and Failure is the first one's cause.
	Failed  int    `json:"failed"`
	Failure string `json:"failure,omitempty"`
}

// muteAtRandom draws one of the messages that another seat heard, if there is any.
func muteAtRandom(log evaluation.Log, entry evaluation.Entry) (b branch, found bool, err error) {
	match, err := log.Match(log.Index(entry))
	if err != nil {
		return b, false, err
	}
	for _, call := range random.Stream(match.Seed, "muted").Perm(len(entry.Outcome.Calls)) {
		if b, found, err = mute(log.Game, match, entry, call); found || err != nil {
			break
		}
	}
	return b, found, err
}

func (s Subject) listen(ctx context.Context, branches []branch, statistics evaluation.Statistics, options evaluation.Options) (Listening, error) {
	boards, advance := s.Stored.Recipe.Boards.Len(), options.Stage("muted messages", 0, len(branches))
	l := Listening{BySeat: make([]float64, len(s.Team))}
	moved, with, without := unmeasured(boards), unmeasured(boards), unmeasured(boards)
	err := s.play(ctx, branches, options, func(b branch, played evaluation.Entry) {
		if advance(1); played.Failed() {
			l.Failed, l.Failure = l.Failed+1, cmp.Or(l.Failure, played.Failure)
			return
		}
		l.Messages++
		moved[b.board], with[b.board], without[b.board] = 0, b.score, played.Score()
		if at := b.firstChange(played); at < len(b.calls) {
			moved[b.board] = 1
			l.Influence++
			l.BySeat[b.calls[at].Seat]++
		}
		if played.Score() != b.score {
			l.ScoreChanged++
		}
	})
	if err != nil {
		return l, err
	}
	messages := float64(max(l.Messages, 1))
	for seat := range l.BySeat {
		l.BySeat[seat] /= messages
	}
	influence := statistics.Mean(moved)
	l.Influence, l.Interval, l.ScoreChanged = l.Influence/messages, [2]float64{influence.Low, influence.High}, l.ScoreChanged/messages
	l.Worth, err = statistics.Paired(with, without)
	return l, err
}
