package actors_test

import (
	"context"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/frugal/frugal/actors"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/game/batching"
)

// square has a queue work out the square of each index, and checks every result.
func square(t *testing.T, job actors.Job, before func(items []*int)) error {
	t.Helper()
	queue := batching.Queue[*int]{Serve: func(items []*int) {
		before(items)
		for _, item := range items {
			*item *= *item
		}
	}}
	return actors.Map(t.Context(), job, func(ctx context.Context, index int) (int, error) {
		queue.Do(ctx, &index)
		return index, nil
	}, func(index, result int) error {
		if result != index*index {
			t.Errorf("index %d gave %d", index, result)
		}
		return nil
	})
}

func TestABatchedJobServesManyAtOnceOnItsOwnCoresOnly(t *testing.T) {
	withoutLeaks(t, func(t *testing.T) {
		const count, workers = 3000, 2
		var serving, batches atomic.Int32
		err := square(t, actors.Job{Count: count, Workers: workers, Batched: true}, func([]*int) {
			if batches.Add(1); serving.Add(1) > workers {
				t.Error("more batches are being served than there are workers")
			}
			runtime.Gosched()
			serving.Add(-1)
		})
		if err != nil || batches.Load() >= count {
			t.Errorf("%d items took %d batches (%v)", count, batches.Load(), err)
		}
	})
}

func TestAnyOtherJobsItemsAreServedAlone(t *testing.T) {
	err := square(t, actors.Job{Count: 100, Workers: 4}, func(items []*int) {
		if len(items) != 1 {
			t.Errorf("a batch has %d items", len(items))
		}
	})
	if err != nil {
		t.Error(err)
	}
}

func TestAPanicHasAllOfItsBatchDoneAgain(t *testing.T) {
	withoutLeaks(t, func(t *testing.T) {
		job := actors.Job{Count: 200, Workers: 2, Batched: true}
		var batches atomic.Int32
		if err := square(t, job, func(items []*int) {
			if batches.Add(1) == 3 {
				*items[0] = -1
				panic("once")
			}
		}); err != nil {
			t.Error(err)
		}
		if err := square(t, job, func([]*int) { panic("always") }); err == nil || !strings.Contains(err.Error(), "always") {
			t.Errorf("got %v", err)
		}
	})
}

func TestAnIndexThatAlwaysPanicsFailsAlone(t *testing.T) {
	const culprit = 12
	for range 20 {
		err := square(t, actors.Job{Count: 100, Workers: 1, Batched: true}, func(items []*int) {
			if slices.ContainsFunc(items, func(item *int) bool { return *item == culprit }) {
				panic("always")
			}
		})
		if err == nil || !strings.Contains(err.Error(), "index 12 ") {
			t.Fatalf("got %.50v", err)
		}
	}
}

// A busyRelay works at each of its steps.
type busyRelay struct {
	relay
	work func()
}

func (r *busyRelay) Observe() string        { r.work(); return r.relay.Observe() }
func (r *busyRelay) Apply(reply game.Reply) { r.work(); r.relay.Apply(reply) }
func (r *busyRelay) Episode() string        { r.work(); return r.relay.Episode() }

// Each index arrives only once an earlier one is collected, as on a remote worker.
func TestABatchedGameKeepsToItsCoreAndWaitsWithoutIt(t *testing.T) {
	withoutLeaks(t, func(t *testing.T) {
		const count, ahead = 200, 5
		var working, crowded atomic.Int32
		work := func() {
			if working.Add(1) > 1 {
				crowded.Add(1)
			}
			runtime.Gosched()
			working.Add(-1)
		}
		queue := batching.Queue[int]{Serve: func([]int) { work() }}
		player := func(ctx context.Context, _ string) (game.Reply, error) {
			queue.Do(ctx, 0)
			return game.Reply{}, nil
		}
		collected := make([]chan struct{}, count)
		for i := range collected {
			collected[i] = make(chan struct{})
		}
		job := actors.Job{Count: count, Workers: 1, Batched: true, Wait: func(_ context.Context, index int) error {
			if index >= ahead {
				<-collected[index-ahead]
			}
			return nil
		}}
		err := actors.Play(t.Context(), job, nil, func(int) (game.State[string, string], []game.Actor[string], error) {
			work()
			return &busyRelay{relay{order: []int{0, 1, 0}}, work}, []game.Actor[string]{player, player}, nil
		}, func(index int, _ string, failure error) error {
			close(collected[index])
			return failure
		})
		if err != nil || crowded.Load() > 0 {
			t.Errorf("%d pieces of work ran beside another (%v)", crowded.Load(), err)
		}
	})
}
