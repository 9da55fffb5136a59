package workers

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/asynkron/protoactor-go/remote"
	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/keepalive"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/model"
	"github.com/frugal/frugal/trainer"
)

const (
	// greetingTime is how long a run's start waits for a worker that says nothing.
	greetingTime = 3 * time.Second
	// retryAfter is the pause before a worker that is away is tried again.
	retryAfter = 500 * time.Millisecond
)

// A Pool is the workers that a coordinator was told of. It is an [evaluation.Machines] and a [trainer.Machines].
type Pool struct {
	Options
	contacts []*contact
}

// A contact is one worker's address, whether or not the worker is there.
type contact struct {
	address    string
	connection *grpc.ClientConn
	answered   atomic.Bool  // the latest connection was answered or closed, and has had no session
	news       atomic.Value // what was last logged of it
}

// Dial greets the workers at some addresses. One that refuses is an error. One
// that is not there is tried for as long as there is work, and so may join late.
func Dial(ctx context.Context, addresses []string, options Options) (*Pool, error) {
	p := &Pool{Options: options}
	for _, address := range addresses {
		if err := p.add(address); err != nil {
			p.Close()
			return nil, err
		}
	}
	refusals := make([]error, len(p.contacts))
	var greeting sync.WaitGroup
	for i, c := range p.contacts {
		greeting.Go(func() { refusals[i] = p.greet(ctx, c) })
	}
	greeting.Wait()
	if err := errors.Join(refusals...); err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

// add prepares a connection, which gRPC makes and remakes when it is used.
func (p *Pool) add(address string) error {
	host, port, err := p.Secret.admit(address)
	if err != nil {
		return err
	}
	transport, err := p.Secret.credentials()
	if err != nil {
		return err
	}
	c := &contact{address: address}
	c.connection, err = grpc.NewClient("passthrough:///"+net.JoinHostPort(host, strconv.Itoa(port)),
		grpc.WithTransportCredentials(transport),
		grpc.WithDefaultCallOptions(grpc.ForceCodecV2(newCodec())),
		grpc.WithStaticStreamWindowSize(window), grpc.WithStaticConnWindowSize(window),
		grpc.WithReadBufferSize(bufferSize), grpc.WithWriteBufferSize(bufferSize),
		grpc.WithKeepaliveParams(keepalive.ClientParameters{Time: pingAfter, Timeout: pingAfter}),
		grpc.WithConnectParams(grpc.ConnectParams{
			Backoff:           backoff.Config{BaseDelay: retryAfter, Multiplier: 1.2, Jitter: 0.2, MaxDelay: 10 * retryAfter},
			MinConnectTimeout: pingAfter,
		}),
		grpc.WithContextDialer(func(ctx context.Context, address string) (net.Conn, error) {
			connection, err := new(net.Dialer).DialContext(ctx, "tcp", address)
			if c.answered.Store(false); err != nil {
				return nil, err
			}
			return &watchedConn{Conn: connection, first: func(_ []byte, err error) {
				c.answered.CompareAndSwap(false, !isSilence(err))
			}}, nil
		}),
	)
	if err == nil {
		p.contacts = append(p.contacts, c)
	}
	return err
}

// Close hangs up on all workers.
func (p *Pool) Close() {
	for _, c := range p.contacts {
		c.connection.Close()
	}
}

func (p *Pool) open(ctx context.Context, c *contact, team lineup) (*link, error) {
	l, err := openLink(metadata.AppendToOutgoingContext(ctx, versionHeader, p.Version), remote.NewRemotingClient(c.connection), team)
	switch code, cause := status.Code(err), status.Convert(err).Message(); {
	case code == codes.Unavailable && c.answered.Load():
		return nil, &refusedError{"hung up: " + sameSecret, " (" + cause + ")"}
	case code == codes.FailedPrecondition:
		err = &refusedError{news: "is refused: " + cause}
	}
	c.answered.Store(false)
	return l, err
}

// A refusedError is a worker that is there, and has another secret or version.
// The words of its detail vary from one attempt to the next.
type refusedError struct{ news, detail string }

func (e *refusedError) Error() string { return e.news + e.detail }

// greet opens a session with no team, to learn whether the worker would refuse.
func (p *Pool) greet(ctx context.Context, c *contact) error {
	ctx, cancel := context.WithTimeout(ctx, greetingTime)
	defer cancel()
	l, err := p.open(ctx, c, lineup{})
	switch _, refused := errors.AsType[*refusedError](err); {
	case refused:
		return fmt.Errorf("worker %s %w", c.address, err)
	case err != nil:
		p.left(c, err)
	default:
		l.end(nil)
		p.joined(c, l)
	}
	return nil
}

// Seat keeps a session open with every worker that will have one, until ctx is done.
func (p *Pool) Seat(ctx context.Context, g *game.Any, team evaluation.Team, join func(int, evaluation.Remote)) {
	players, err := lineUp(g, team)
	if err != nil {
		p.Log.Printf("playing on this machine only: %v", err)
		return
	}
	p.attend(ctx, players, func(l *link) error {
		join(l.cores, l.play)
		return l.listen()
	})
}

// Enlist is [Pool.Seat] for a training.
func (p *Pool) Enlist(ctx context.Context, setup trainer.Setup, join func(int, trainer.Remote)) {
	p.attend(ctx, lineup{training: &training{setup, model.MemoryLayout}}, func(l *link) error {
		join(l.cores, l.learn)
		<-l.ctx.Done()
		return context.Cause(l.ctx)
	})
}

// attend opens sessions until ctx is done. use returns why one has ended.
func (p *Pool) attend(ctx context.Context, players lineup, use func(*link) error) {
	var seating sync.WaitGroup
	for _, c := range p.contacts {
		seating.Go(func() {
			for ctx.Err() == nil {
				l, err := p.open(ctx, c, players)
				if err == nil {
					p.joined(c, l)
					err = use(l)
				}
				if ctx.Err() == nil {
					p.left(c, err)
				}
				select {
				case <-ctx.Done():
				case <-time.After(retryAfter):
				}
			}
		})
	}
	seating.Wait()
}

func (p *Pool) joined(c *contact, l *link) { p.tell(c, fmt.Sprintf("joined (cores: %d)", l.cores), "") }

func (p *Pool) left(c *contact, err error) {
	cause := status.Convert(err)
	if refused, ok := errors.AsType[*refusedError](err); ok {
		p.tell(c, refused.news, refused.detail)
	} else if cause.Code() == codes.Unavailable {
		// The words vary from one attempt to the next.
		p.tell(c, "is away, and may join later", ": "+cause.Message())
	} else {
		p.tell(c, "is left out for now: "+cause.Message(), "")
	}
}

// tell logs news of a worker once, however many attempts and jobs repeat it.
func (p *Pool) tell(c *contact, news, detail string) {
	if c.news.Swap(news) != news {
		p.Log.Printf("worker %s %s%s", c.address, news, detail)
	}
}
