package transport

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"
)

// maxOutages is how many calls in a row may find the player out of service.
// Without it, every remaining episode would wait out its own retries.
const maxOutages = 8

// errNotCalled is wrapped by the error for a call of which no attempt was made.
var errNotCalled = errors.New("not called")

// An attemptError is a failed attempt, with what follows from it.
type attemptError struct {
	error
	passing bool          // another attempt may succeed
	outage  bool          // it would have met any request
	wait    time.Duration // the least pause before another attempt
	refused bool          // the answer is the server's complaint, and no reply
	crowded bool          // the calls in flight did not fit the server together
	plainer form          // if not 0, the server may take the request in this form
}

// Limited holds a bare transport, whose Call is one attempt, to the options.
type Limited struct {
	Transport
	options Options
	slots   chan struct{}
	after   func(time.Duration) <-chan time.Time
	// Attempts share company, but for one that must have the server to itself.
	company sync.RWMutex

	mu         sync.Mutex
	attempts   int
	outages    int
	patience   int // further outages that are borne
	lastOutage error
	answered   bool
	stopped    error

	// The journals that wrap the transport, one after another, share these.
	probed int    // stored requests that were asked again
	served string // the model that answers now
}

// Limit holds a transport to options whose time-out and calls in flight are set.
func Limit(bare Transport, options Options) *Limited {
	return &Limited{Transport: bare, options: options, slots: make(chan struct{}, options.InFlight), after: time.After}
}

// Call makes as many attempts as the options allow.
func (l *Limited) Call(ctx context.Context, request Request) (Response, error) {
	// A call keeps its slot while it waits, so a busy server sees less traffic.
	select {
	case l.slots <- struct{}{}:
		defer func() { <-l.slots }()
	case <-ctx.Done():
		return Response{}, context.Cause(ctx)
	}
	if err := l.admit(); err != nil {
		return Response{}, err
	}
	backoff, alone := firstWait, false
	for attempts, retries := 1, 0; ; attempts++ {
		response, err := l.attempt(ctx, request, alone)
		if (err != nil || response.Fault != "") && ctx.Err() != nil {
			return Response{}, context.Cause(ctx)
		}
		failure, _ := errors.AsType[attemptError](err)
		switch {
		case failure.plainer != 0:
			request.form = failure.plainer
		case !failure.passing || retries == l.options.Retries:
			if err != nil && attempts > 1 {
				err = fmt.Errorf("%w (%d attempts)", err, attempts)
			}
			l.note(failure.outage, err)
			return response, err
		default:
			select {
			case <-l.after(jittered(max(backoff, failure.wait))):
			case <-ctx.Done():
				return Response{}, context.Cause(ctx)
			}
			retries, backoff, alone = retries+1, min(2*backoff, longestWait), alone || failure.crowded
		}
		if refusal := l.admit(); refusal != nil {
			return Response{}, fmt.Errorf("%w; then it was %s", err, refusal.Error())
		}
	}
}

func (l *Limited) attempt(ctx context.Context, request Request, alone bool) (Response, error) {
	lock := l.company.RLocker()
	if alone {
		lock = &l.company
	}
	lock.Lock()
	defer lock.Unlock()
	ctx, cancel := context.WithTimeoutCause(ctx, l.options.Timeout, fmt.Errorf("no answer within %v", l.options.Timeout))
	defer cancel()
	response, err := l.Transport.Call(ctx, request)
	if len(response.Text) > maxText {
		response.Text, response.Fault = "", fmt.Sprintf("the reply has %d bytes, and the limit is %d", len(response.Text), maxText)
	}
	return response, err
}

// admit counts an attempt, or says why it may not be made.
func (l *Limited) admit() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case l.stopped != nil:
		return l.stopped
	case l.outages >= maxOutages+l.patience:
		return fmt.Errorf("%w, since %d calls in a row failed: %w", errNotCalled, maxOutages+l.patience, l.lastOutage)
	case l.options.MaxCalls > 0 && l.attempts >= l.options.MaxCalls:
		return fmt.Errorf("%w, since the cap of %d calls is reached", errNotCalled, l.options.MaxCalls)
	}
	l.attempts++
	return nil
}

// expect notes that some requests failed in earlier commands. There may be more of their kind, and
// as many again are borne, so that each command gets further.
func (l *Limited) expect(failures int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.patience = min(max(l.patience, failures), 7*maxOutages)
}

// stop refuses all further calls.
func (l *Limited) stop(cause error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.stopped = cause
}

// note records how a call ended. Until one succeeds, any failure may be one that all would meet.
func (l *Limited) note(outage bool, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.answered = l.answered || err == nil; outage || !l.answered {
		l.outages, l.lastOutage = l.outages+1, err
	} else {
		l.outages = 0
	}
}
