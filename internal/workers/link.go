package workers

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/asynkron/protoactor-go/remote"

	"github.com/frugal/frugal/actors"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/store"
)

// mostCores is far above any machine's, and bounds what a worker's word can cost.
const mostCores = 4096

// A link is the coordinator's side of a session.
type link struct {
	stream remote.Remoting_ReceiveClient
	ctx    context.Context
	end    context.CancelCauseFunc
	game   *game.Any
	cores  int

	sending sync.Mutex                      // keeps waiting in the order of the stream
	waiting chan chan *remote.RemoteMessage // one for each unanswered match
}

// openLink seats a team on a worker, or else begins its training, or with neither only greets it.
// The caller must end the link.
func openLink(ctx context.Context, client remote.RemotingClient, team lineup) (_ *link, err error) {
	l := &link{game: team.game}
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
	opening := request{Team: &team.roster}
	if team.game == nil {
		opening = request{Hello: team.training == nil, Training: team.training}
	}
	if err := l.send(opening); err != nil {
		return err
	}
	missing, err := l.awaitWelcome()
	if err != nil || len(missing) == 0 {
		return err
	}
	if len(missing) > len(team.members) {
		return errors.New("it asked for more members than the team has")
	}
	for _, hash := range missing {
		data, ok := team.members[hash]
		if !ok {
			return fmt.Errorf("it asked for member %.12q, which is not the team's", hash)
		}
		for last := false; !last; {
			size := min(len(data), partSize)
			last = size == len(data)
			if err := l.send(request{Part: &part{data[:size], last}}); err != nil {
				return err
			}
			data = data[size:]
		}
	}
	if missing, err = l.awaitWelcome(); len(missing) > 0 {
		return errors.New("it asked for members twice")
	}
	return err
}

func (l *link) awaitWelcome() (missing []string, err error) {
	message, err := l.stream.Recv()
	if err != nil {
		return nil, err
	}
	r, err := replyIn(message)
	if err != nil || r.Welcome == nil || r.Welcome.Cores < 1 || r.Welcome.Cores > mostCores {
		return nil, cmp.Or(err, errors.New("its reply was no welcome"))
	}
	l.cores, l.waiting = r.Welcome.Cores, make(chan chan *remote.RemoteMessage, actors.Holds(r.Welcome.Cores))
	return r.Welcome.Missing, nil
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
func (l *link) play(_ context.Context, match game.Match[any, any]) (game.Entry[any], error) {
	entry, err := l.exchange(match)
	if err != nil {
		l.end(err)
	}
	return entry, err
}

// exchange encodes and decodes on its caller's goroutine, so that many cores can share that work.
func (l *link) exchange(match game.Match[any, any]) (none game.Entry[any], _ error) {
	asked, err := store.Marshal(match)
	if err != nil {
		return none, err
	}
	message, err := pack(requestFormat, request{Match: asked})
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
	if err != nil || r.Result == nil || r.Result.Match != hashOf(asked) || r.Result.Entry.Failed() {
		return none, cmp.Or(err, errors.New("it did not answer with the episode that was asked for"))
	}
	episode, err := l.game.DecodeEpisode(r.Result.Entry.Episode)
	return game.With(r.Result.Entry, episode), err
}
