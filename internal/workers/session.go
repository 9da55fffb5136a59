package workers

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/asynkron/protoactor-go/actor"
	"github.com/asynkron/protoactor-go/remote"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/frugal/frugal/actors"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/model"
)

// A session is the worker's side of one job: a team, and then matches for it to play.
type session struct {
	grpc.ServerStream
	worker *Worker
	caller string
	pid    *actor.PID
	ctx    context.Context
	end    context.CancelCauseFunc

	players  *[2]player
	weights  map[string]model.Weights // by hash
	missing  []string
	arriving []byte // of missing[0]

	playing  sync.WaitGroup
	held     chan struct{} // holds a token for each unanswered match
	matches  sync.Map      // index to chan evaluation.Match
	received int
	played   int
}

func newSession(w *Worker, stream grpc.ServerStream, caller string) *session {
	s := &session{
		ServerStream: stream, worker: w, caller: caller,
		weights: map[string]model.Weights{}, held: make(chan struct{}, mostHeld*w.cores),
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
	switch {
	case r.Team != nil && s.players == nil:
		return s.greet(r.Team)
	case r.Part != nil && len(s.missing) > 0:
		return s.addPart(*r.Part)
	case r.Match != nil && s.players != nil && len(s.missing) == 0:
		return s.hold(*r.Match)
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

func (s *session) greet(players *[2]player) error {
	s.players = players
	for _, p := range players {
		if weights, ok := s.worker.shelf.get(p.Weights); ok {
			s.weights[p.Weights] = weights
		} else if p.Weights != "" && !slices.Contains(s.missing, p.Weights) {
			s.missing = append(s.missing, p.Weights)
		}
	}
	return s.send(reply{Welcome: &welcome{s.worker.cores, s.missing}})
}

func (s *session) addPart(p part) (err error) {
	if len(s.arriving)+len(p.Data) > store.MaxSize {
		return fmt.Errorf("the weights are over the limit of %d bytes", store.MaxSize)
	}
	if s.arriving = append(s.arriving, p.Data...); !p.Last {
		return nil
	}
	hash := s.missing[0]
	if s.weights[hash], err = s.worker.shelf.put(hash, s.arriving); err != nil {
		return err
	}
	s.worker.Log.Printf("received weights %.12s from %s", hash, s.caller)
	s.missing, s.arriving = s.missing[1:], nil
	return nil
}

// hold queues a match. The first also seats the team.
func (s *session) hold(match evaluation.Match) (err error) {
	if s.received == 0 {
		var team evaluation.Team
		for seat, p := range s.players {
			if seat > 0 && p == s.players[0] {
				team[seat] = team[0] // one copy of the weights in the processor's cache
			} else if team[seat], err = p.agent(s.weights); err != nil {
				return err
			}
		}
		s.playing.Go(func() { s.play(team) })
	}
	select {
	case s.held <- struct{}{}:
		s.place(s.received) <- match
		s.received++
	case <-s.ctx.Done():
	}
	return nil
}

// place returns where the match with an index is, or will be once it arrives.
func (s *session) place(index int) chan evaluation.Match {
	place, _ := s.matches.LoadOrStore(index, make(chan evaluation.Match, 1))
	return place.(chan evaluation.Match)
}

func (s *session) await(index int) (evaluation.Match, error) {
	place := s.place(index)
	select {
	case match := <-place:
		place <- match // it is asked for again after a panic
		return match, nil
	case <-s.ctx.Done():
		return evaluation.Match{}, s.ctx.Err()
	}
}

// play runs the matches as one job without an end, on the same tree as local play.
func (s *session) play(team evaluation.Team) {
	job := actors.Job{Count: math.MaxInt32, Workers: s.worker.cores}
	err := evaluation.Play(s.ctx, job, team, s.await, func(index int, episode conductor.Episode, failure error) error {
		if failure != nil {
			return failure
		}
		s.matches.Delete(index)
		<-s.held
		if s.played++; s.played == 1 {
			s.worker.Log.Printf("playing for %s", s.caller)
		}
		return s.send(reply{Episode: &episode})
	})
	if s.ctx.Err() == nil {
		err = cmp.Or(err, errors.New("the session has played all that it can count"))
		// The stream's reader may be waiting for a request, and cannot pass this on.
		s.end(errors.Join(err, s.send(reply{Failure: err.Error()})))
	}
}

func (s *session) close() {
	s.end(nil)
	// Play may be stuck sending to a caller that does not read, until the stream has ended.
	go func() {
		if s.playing.Wait(); s.played > 0 {
			s.worker.Log.Printf("played %d episodes for %s", s.played, s.caller)
		}
	}()
}
