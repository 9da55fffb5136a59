package transport

import (
	"cmp"
	"context"
	"errors"
	"slices"
)

var errPutOff = errors.New("not called yet, since the same request failed before")

// Play calls play, which must play again the episodes that failed, once or twice.
//
// The first round puts off each request that failed in an earlier command, since it may always fail, and
// would use up the calls that the rest need. A second follows if any was put off, or if episodes failed
// by the faults of a program that has answered since. No request is made in both.
func (j *Journal) Play(ctx context.Context, play func() error) error {
	j.puttingOff = true
	err := play()
	j.puttingOff = false
	released := j.dirs != nil && slices.ContainsFunc(j.players, func(t *journaled) bool { return t.held > 0 && t.replies > 0 })
	if (j.putOff || released) && ctx.Err() == nil {
		return play()
	}
	return err
}

// askInTurn gets a new response unless the request is put off, and notes a failure for later commands.
func (t *journaled) askInTurn(ctx context.Context, hash string, request Request, known *answer) (Response, error) {
	j := t.journal
	if known.failure != nil {
		return Response{}, known.failure
	}
	if j.puttingOff && t.failed[hash] {
		j.mu.Lock()
		defer j.mu.Unlock()
		j.putOff = true
		return Response{}, errPutOff
	}
	response, err := t.ask(ctx, request, known)
	if _, attempted := errors.AsType[attemptError](err); !attempted || errors.Is(err, errNotCalled) {
		return response, err
	}
	if j.puttingOff {
		known.failure = err
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	return response, cmp.Or(j.log.Append(journalEntry{Failed: hash, Player: t.Identity(), Seats: t.seats}), err)
}
