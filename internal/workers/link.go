package workers

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/asynkron/protoactor-go/remote"

	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/evaluation"
)

// mostCores is far above any machine's, and bounds what a worker's word can cost.
const mostCores = 4096

// A link is the coordinator's side of a session.
type link struct {
	stream remote.Remoting_ReceiveClient
	ctx    context.Context
	end    context.CancelCauseFunc
	cores  int

	sending sync.Mutex                      // keeps waiting in the order of the stream
	waiting chan chan *remote.RemoteMessage // one for each unanswered match
}

// openLink seats a team on a worker. The caller must end the link.
func openLink(ctx context.Context, client remote.RemotingClient, team lineup) (_ *link, err error) {
	l := &link{}
	l.ctx, l.end = context.WithCancelCause(ctx)
	if l.stream, err = client.Receive(l.ctx); err == nil {
		err = l.seat(team)
	}
	if err != nil {
		l.end(err)
		return nil, err
	}
	return l, nil
}

func (l *link) seat(team lineup) error {
	if err := l.send(request{Team: &team.players}); err != nil {
		return err
	}
	message, err := l.stream.Recv()
	if err != nil {
		return err
	}
	r, err := replyIn(message)
	if err != nil || r.Welcome == nil || r.Welcome.Cores < 1 || r.Welcome.Cores > mostCores {
		return cmp.Or(err, errors.New("its first reply was no welcome"))
	}
	l.cores, l.waiting = r.Welcome.Cores, make(chan chan *remote.RemoteMessage, mostHeld*r.Welcome.Cores)
	for _, hash := range r.Welcome.Missing {
		encode, ok := team.encoded[hash]
		if !ok {
			return fmt.Errorf("it asked for weights %.12q, which are not the team's", hash)
		}
		data, err := encode()
		for err == nil && len(data) > 0 {
			size := min(len(data), partSize)
			err, data = l.send(request{Part: &part{data[:size], size == len(data)}}), data[size:]
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (l *link) send(r request) error {
	message, err := pack(requestFormat, r)
	if err != nil {
		return err
	}
	return l.transmit(message)
}

func (l *link) transmit(message *remote.RemoteMessage) error {
	// gRPC's word for a stream that has ended is EOF. The next Recv says why.
	if err := l.stream.Send(message); !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}

// listen hands each reply to the oldest waiting match, and returns why the link ended.
func (l *link) listen() error {
	for l.ctx.Err() == nil {
		message, err := l.stream.Recv()
		if err != nil {
			l.end(err)
			break
		}
		select {
		case answer := <-l.waiting:
			answer <- message
		default:
			l.end(errors.New("it sent a reply that nothing asked for"))
		}
	}
	return context.Cause(l.ctx)
}

// play has the worker play a match. Any error ends the link.
func (l *link) play(_ context.Context, match evaluation.Match) (conductor.Episode, error) {
	episode, err := l.exchange(match)
	if err != nil {
		l.end(err)
	}
	return episode, err
}

// exchange encodes and decodes on its caller's goroutine, so that many cores can share that work.
func (l *link) exchange(match evaluation.Match) (none conductor.Episode, _ error) {
	message, err := pack(requestFormat, request{Match: &match})
	if err != nil {
		return none, err
	}
	answer := make(chan *remote.RemoteMessage, 1)
	l.sending.Lock()
	select {
	case l.waiting <- answer:
		err = l.transmit(message)
	case <-l.ctx.Done():
	}
	l.sending.Unlock()
	if err != nil {
		return none, err
	}

	select {
	case message = <-answer:
	case <-l.ctx.Done():
		return none, context.Cause(l.ctx)
	}
	r, err := replyIn(message)
	if e := r.Episode; err != nil || e == nil || e.Seed != match.Seed || e.Rules != match.Rules || e.Opener != match.Opener {
		return none, cmp.Or(err, errors.New("it did not answer with the episode that was asked for"))
	}
	return *r.Episode, nil
}
