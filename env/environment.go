package env

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/frugal/frugal/agents/transport"
	"github.com/frugal/frugal/game"
)

// An environment is one of a batch. Between steps it waits on the learner's turn.
type environment struct {
	batch       *Batch
	index       int
	observation []int16
	mask        []bool
	composer    game.Composer[any] // nil in a game with only text
	random      *rand.Rand

	state    game.State[any, any]
	partners []game.Actor[any]
	seen     any
	last     Last
}

// start begins the episode on a board. Where that gives the learner no turn, as when the opener
// answers alone, the learner opens instead.
func (e *environment) start(ctx context.Context, board int) error {
	b, s := e.batch, &e.batch.settings
	match, err := s.Game.Match(b.set, board%b.set.Len(), s.Rules, b.seed)
	if err != nil {
		return err
	}
	b.Boards[e.index] = int64(match.Index)
	for _, match.Opener = range [...]int{match.Opener, s.Seat} {
		if e.state, err = s.Game.Start(match); err == nil && s.Partner != nil {
			e.partners, err = s.Game.Cast(match, slices.Repeat([]game.Player{s.Partner}, s.Game.Seats))
		}
		if err != nil {
			return err
		}
		if over, err := e.advance(ctx); err != nil || !over {
			return err
		}
	}
	return fmt.Errorf("seat %d has no turn on board %d: choose another seat or another arm", s.Seat, match.Index)
}

// advance plays the partner's turns, up to the learner's or the episode's end.
func (e *environment) advance(ctx context.Context) (over bool, err error) {
	s := &e.batch.settings
	seat, over := e.state.Turn()
	for ; !over && s.Partner != nil && seat != s.Seat; seat, over = e.state.Turn() {
		reply, err := e.partners[seat](ctx, e.state.Observe())
		if err != nil {
			return false, fmt.Errorf("%s: %w", s.Partner.Name(), err)
		}
		e.state.Apply(reply)
	}
	if over {
		return true, nil
	}
	e.batch.Seats[e.index], e.seen = int32(seat), e.state.Observe()
	if e.composer == nil {
		return false, nil
	}
	clear(e.observation)
	clear(e.mask)
	if err := e.composer.Begin(e.seen); err != nil {
		return false, fmt.Errorf("board %d does not fit the arrays, so play it as text: %w", e.batch.Boards[e.index], err)
	}
	return false, nil
}

func (e *environment) choose(ctx context.Context, action int) error {
	if !e.mask[action] {
		e.state.Apply(game.Reply{})
		return e.finish(ctx, Last{Reason: fmt.Sprintf("the mask forbids action %d", action)})
	}
	text, done := e.composer.Extend(action)
	if !done {
		e.batch.Rewards[e.index], e.batch.Ended[e.index], e.batch.Legal[e.index] = 0, false, true
		return nil
	}
	e.state.Apply(game.Reply{Text: text})
	return e.finish(ctx, Last{Record: text})
}

func (e *environment) reply(ctx context.Context, text string) error {
	e.state.Apply(e.batch.prompt.Reply(transport.Response{Text: text}))
	calls := e.batch.settings.Game.Outcome(e.state.Episode()).Calls
	return e.finish(ctx, Last{calls[len(calls)-1].Text, calls[len(calls)-1].Reason})
}

// finish follows the learner's turn.
func (e *environment) finish(ctx context.Context, last Last) error {
	b := e.batch
	over, err := e.advance(ctx)
	e.last, b.Rewards[e.index], b.Ended[e.index], b.Legal[e.index] = last, 0, over, last.Reason == ""
	if !over {
		return err
	}
	b.Rewards[e.index] = b.settings.Game.Outcome(e.state.Episode()).Reward()
	return e.start(ctx, int(b.Boards[e.index])+b.settings.Count)
}

func (e *environment) sample() int {
	mask, action := bytesOf(e.mask), 0
	skip := e.random.IntN(bytes.Count(mask, []byte{1}))
	for ; action+8 <= len(mask); action += 8 {
		allowed := bits.OnesCount64(binary.LittleEndian.Uint64(mask[action:]))
		if allowed > skip {
			break
		}
		skip -= allowed
	}
	for ; skip > 0 || mask[action] == 0; action++ {
		skip -= int(mask[action])
	}
	return action
}
