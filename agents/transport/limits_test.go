package transport

import (
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

func TestTheCapOnCallsCountsRetries(t *testing.T) {
	endpoint, requests := serve(t, Options{Retries: 9, MaxCalls: 3}, answering(500, ""))
	notePauses(endpoint)
	for range 2 {
		_, err := endpoint.Call(t.Context(), Request{})
		wantError(t, err, "cap of 3 calls")
	}
	if requests.Load() != 3 {
		t.Errorf("made %d requests", requests.Load())
	}
}

func TestOnlyAnOutageStopsTheCalls(t *testing.T) {
	const calls = 2 * maxOutages
	for _, c := range []struct{ status, successes, want int }{
		{http.StatusUnauthorized, 1, 1 + maxOutages},
		{http.StatusBadRequest, 1, calls},
		{http.StatusBadRequest, 0, maxOutages},
	} {
		var served atomic.Int32
		endpoint, requests := serve(t, Options{}, func(w http.ResponseWriter, r *http.Request) {
			if int(served.Add(1)) <= c.successes {
				answering(http.StatusOK, hello)(w, r)
			} else {
				answering(c.status, "")(w, r)
			}
		})
		for call := range calls {
			if _, err := endpoint.Call(t.Context(), Request{}); call >= c.successes {
				wantError(t, err, fmt.Sprint("status ", c.status))
			}
		}
		if int(requests.Load()) != c.want {
			t.Errorf("%+v: made %d requests", c, requests.Load())
		}
	}
}

func TestACallThatWasCrowdedOutIsMadeAlone(t *testing.T) {
	const calls = 3
	var flying, served atomic.Int32
	var together sync.WaitGroup
	together.Add(calls)
	endpoint, _ := serve(t, Options{InFlight: calls, Retries: 1}, func(w http.ResponseWriter, r *http.Request) {
		crowded := flying.Add(1) > 1
		if served.Add(1) <= calls {
			together.Done()
			together.Wait()
			crowded = true
		}
		time.Sleep(10 * time.Millisecond) // room for another to arrive
		if flying.Add(-1); crowded {
			answering(500, `{"error":{"code":500,"message":"Context size has been exceeded.","type":"server_error"}}`)(w, r)
		} else {
			fmt.Fprint(w, hello)
		}
	})
	endpoint.after = func(time.Duration) <-chan time.Time { return time.After(0) }
	var callers sync.WaitGroup
	for range calls {
		callers.Go(func() {
			if response, err := endpoint.Call(t.Context(), Request{}); response.Text != "hello" {
				t.Errorf("got %+v, %v", response, err)
			}
		})
	}
	callers.Wait()
}

func TestAFailedReplysTokensAreCounted(t *testing.T) {
	endpoint, _ := serve(t, Options{}, answering(200, `{"choices":[{"finish_reason":"length"}],"usage":{"completion_tokens":900}}`))
	var journal Journal
	if err := journal.KeepIn(t.Context(), t.TempDir()); err != nil {
		t.Fatal(err)
	}
	defer journal.Close()
	_, err := journal.Wrap(endpoint).Call(t.Context(), Request{})
	if spent := journal.Spent(); err != nil || spent.TokensWritten != 900 || spent.Faults != 1 {
		t.Errorf("spent %+v, %v", spent, err)
	}
}

func TestCallsInFlightReachTheCapAndNoMore(t *testing.T) {
	const limit, calls = 3, 12
	var flying atomic.Int32
	arrived, release := make(chan struct{}, calls), make(chan struct{})
	endpoint, _ := serve(t, Options{InFlight: limit}, func(w http.ResponseWriter, _ *http.Request) {
		if now := flying.Add(1); now > limit {
			t.Errorf("%d calls are in flight", now)
		}
		arrived <- struct{}{}
		<-release
		flying.Add(-1)
		fmt.Fprint(w, hello)
	})
	var callers sync.WaitGroup
	for range calls {
		callers.Go(func() {
			if _, err := endpoint.Call(t.Context(), Request{}); err != nil {
				t.Error(err)
			}
		})
	}
	for i := range calls {
		if <-arrived; i >= limit-1 {
			release <- struct{}{}
		}
	}
	close(release)
	callers.Wait()
}
