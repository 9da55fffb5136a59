package workers

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"sync"

	"github.com/asynkron/protoactor-go/actor"
	"github.com/asynkron/protoactor-go/remote"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/frugal/frugal/actors"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/store"
)

// A session is the worker's side of one job: a team and then matches for it to play,
// or a training and then its tasks.
type session struct {
	grpc.ServerStream
	worker *Worker
	caller string
	pid    *actor.PID
	ctx    context.Context
	end    context.CancelCauseFunc

	seating  *seating
	learning *learning

	playing  sync.WaitGroup
	held     chan struct{} // holds a token for each unanswered match
	matches  sync.Map      // index to chan []byte
	received int
	played   int
}

func newSession(w *Worker, stream grpc.ServerStream, caller string) *session {
	s := &session{
		ServerStream: stream, worker: w, caller: caller,
		held: make(chan struct{}, actors.Holds(w.cores)),
	}
	s.ctx, s.end = context.WithCancelCause(stream.Context())
	return s
}

// RecvMsg gives the node a batch of the session's own making. The node would
// take a caller's word for types, targets and senders, and panic at a wrong one.
func (s *session) RecvMsg(into any) error {
	if s.ctx.Err() != nil {
		return context.Cause(s.ctx)
	}
	var message remote.RemoteMessage
	if err := s.ServerStream.RecvMsg(&message); err != nil {
		return err
	}
	payload, err := payloadOf(&message)
	into.(*remote.RemoteMessage).MessageType = batchOf(payload, s.pid)
	return err
}

func (s *session) receive(c actor.Context) {
	// A game's own code reads the members. Were the actor restarted, the caller would wait for ever.
	defer func() {
		if cause := recover(); cause != nil {
			s.end(fmt.Errorf("a request caused a panic: %v", cause))
		}
	}()
	if data, ok := c.Message().(*wrapperspb.BytesValue); ok {
		if err := s.handle(data.GetValue()); err != nil {
			s.end(err)
		}
	}
}

func (s *session) handle(data []byte) error {
	var r request
	if err := store.Decode(data, requestFormat, &r); err != nil {
		return err
	}
	switch fresh := s.seating == nil && s.learning == nil; {
	case r.Hello && fresh:
		return s.send(reply{Welcome: &welcome{Cores: s.worker.cores}})
	case r.Training != nil && fresh:
		return s.enlist(*r.Training)
	case r.Task != nil && s.learning != nil:
		return s.learn(*r.Task)
	case r.Team != nil && fresh:
		return s.seat(*r.Team)
	case r.Part != nil && s.seating != nil && len(s.seating.missing) > 0:
		return s.addPart(*r.Part)
	case r.Match != nil && s.seating != nil && len(s.seating.missing) == 0:
		s.hold(r.Match)
		return nil
	}
	return errors.New("a request came out of order")
}

func (s *session) send(r reply) error {
	message, err := pack(replyFormat, r)
	if err != nil {
		return err
	}
	return s.SendMsg(message)
}

func (s *session) seat(team roster) (err error) {
	if s.seating, err = newSeating(team, &s.worker.shelf); err != nil {
		return err
	}
	return s.welcome()
}

func (s *session) welcome() error {
	return s.send(reply{Welcome: &welcome{s.worker.cores, s.seating.missing}})
}

func (s *session) addPart(p part) error {
	hash := s.seating.missing[0]
	if err := s.seating.add(p); err != nil || !p.Last {
		return err
	}
	s.worker.Log.Printf("received member %.12s from %s", hash, s.caller)
	if len(s.seating.missing) > 0 {
		return nil
	}
	return s.welcome()
}

// hold queues a match. The first also starts the play.
func (s *session) hold(match []byte) {
	if s.received == 0 {
		s.playing.Go(s.play)
	}
	select {
	case s.held <- struct{}{}:
		s.place(s.received) <- match
		s.received++
	case <-s.ctx.Done():
	}
}

// place returns where the match with an index is, or will be once it arrives.
func (s *session) place(index int) chan []byte {
	place, _ := s.matches.LoadOrStore(index, make(chan []byte, 1))
	return place.(chan []byte)
}

// await returns once the match with an index has arrived.
func (s *session) await(ctx context.Context, index int) error {
	place := s.place(index)
	select {
	case match := <-place:
		place <- match
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// arrived returns an awaited match, and leaves it in place for the reply and for after a panic.
func (s *session) arrived(index int) []byte {
	place := s.place(index)
	match := <-place
	place <- match
	return match
}

func (s *session) match(index int) (match game.Match[any, any], err error) {
	if match, err = s.seating.game.DecodeMatch(s.arrived(index)); err != nil {
		return match, err
	}
	match.Rules, err = s.seating.game.Change(nil, match.Rules)
	return match, err
}

// play runs the matches as one job without an end, on the same tree as local play.
func (s *session) play() {
	matches := evaluation.Matches{Game: s.seating.game, Team: s.seating.team(), Count: math.MaxInt32, At: s.match, Wait: s.await}
	err := matches.Play(s.ctx, evaluation.Options{Workers: s.worker.cores}, s.answer)
	if s.ctx.Err() == nil {
		err = cmp.Or(err, errors.New("the session has played all that it can count"))
		// The stream's reader may be waiting for a request, and cannot pass this on.
		s.end(errors.Join(err, s.send(reply{Failure: err.Error()})))
	}
}

func (s *session) answer(index int, entry evaluation.Entry) error {
	if entry.Failed() {
		return errors.New(entry.Failure)
	}
	r, err := resultOf(s.arrived(index), entry.Entry)
	if err != nil {
		return err
	}
	s.matches.Delete(index)
	<-s.held
	if s.played++; s.played == 1 {
		s.worker.Log.Printf("playing for %s", s.caller)
	}
	return s.send(r)
}

func (s *session) close() {
	s.end(nil)
	if s.learning != nil {
		if s.learning.replica.Close(); s.learning.shards > 0 {
			s.worker.Log.Printf("worked out %d shards for %s", s.learning.shards, s.caller)
		}
	}
	// Play may be stuck sending to a caller that does not read, until the stream has ended.
	go func() {
		if s.playing.Wait(); s.played > 0 {
			s.worker.Log.Printf("played %d episodes for %s", s.played, s.caller)
		}
	}()
}
