package transport

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"
)

const (
	firstWait = 500 * time.Millisecond
	// longestWait bounds a pause between attempts. A server that asks for more is
	// better come back to in another run.
	longestWait = 2 * time.Minute
	// maxOutages is how many calls in a row may find the player out of service.
	// Without it, every remaining episode would wait out its own retries.
	maxOutages = 8
)

// An attemptError is a failed attempt, with what follows from it.
type attemptError struct {
	error
	passing bool          // another attempt may succeed
	outage  bool          // it would have met any request
	wait    time.Duration // the least pause before another attempt
}

// Limited holds a bare transport, whose Call is one attempt, to the options.
type Limited struct {
	Transport
	options Options
	slots   chan struct{}
	after   func(time.Duration) <-chan time.Time

	mu         sync.Mutex
	attempts   int
	outages    int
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
	backoff := firstWait
	for attempts := 1; ; attempts++ {
		if err := l.admit(); err != nil {
			return Response{}, err
		}
		response, err := l.attempt(ctx, request)
		if (err != nil || response.Fault != "") && ctx.Err() != nil {
			return Response{}, context.Cause(ctx)
		}
		failure, _ := errors.AsType[attemptError](err)
		if !failure.passing || attempts > l.options.Retries {
			if err != nil && attempts > 1 {
				err = fmt.Errorf("%w (%d attempts)", err, attempts)
			}
			l.note(failure.outage, err)
			return response, err
		}
		select {
		case <-l.after(max(backoff, failure.wait)):
			backoff = min(2*backoff, longestWait)
		case <-ctx.Done():
			return Response{}, context.Cause(ctx)
		}
	}
}

func (l *Limited) attempt(ctx context.Context, request Request) (Response, error) {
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
	case l.outages >= maxOutages:
		return fmt.Errorf("not called, since %d calls in a row failed: %w", maxOutages, l.lastOutage)
	case l.options.MaxCalls > 0 && l.attempts >= l.options.MaxCalls:
		return fmt.Errorf("not called, since the cap of %d calls is reached", l.options.MaxCalls)
	}
	l.attempts++
	return nil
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
