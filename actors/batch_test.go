package actors_test

import (
	"context"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/frugal/frugal/actors"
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
