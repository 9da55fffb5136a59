package actors_test

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/RoaringBitmap/roaring/v2"
	"pgregory.net/rapid"

	"github.com/frugal/frugal/actors"
)

func identity(_ context.Context, index int) (int, error) { return index, nil }

func appendTo(results *[]int) func(int, int) error {
	return func(_, result int) error {
		*results = append(*results, result)
		return nil
	}
}

func TestMapCollectsUnfinishedIndicesInOrderDespitePanics(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		panics := rapid.SliceOfN(rapid.IntRange(0, 2), 0, 80).Draw(t, "panics by index")
		job := actors.Job{
			Count:    len(panics),
			Finished: roaring.BitmapOf(rapid.SliceOf(rapid.Uint32Range(0, 90)).Draw(t, "finished")...),
			Workers:  rapid.IntRange(0, 8).Draw(t, "workers"),
		}
		var got, want []int
		for index := range job.Count {
			if !job.Finished.ContainsInt(index) {
				want = append(want, index)
			}
		}
		err := actors.Map(context.Background(), job, func(_ context.Context, index int) (int, error) {
			runtime.Gosched()
			if panics[index]--; panics[index] >= 0 {
				panic("now and then")
			}
			return index, nil
		}, appendTo(&got))
		if err != nil || !slices.Equal(got, want) {
			t.Fatalf("got %v, %v; want %v", got, err, want)
		}
	})
}

// withoutLeaks runs a test in a bubble, which fails if a goroutine outlives it
// by a millisecond of the bubble's own clock.
func withoutLeaks(t *testing.T, test func(*testing.T)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		test(t)
		time.Sleep(time.Millisecond)
	})
}

func TestMapFailsWithTheCauseOfAPersistentPanic(t *testing.T) {
	withoutLeaks(t, func(t *testing.T) {
		var got []int
		err := actors.Map(t.Context(), actors.Job{Count: 1000, Workers: 4}, func(_ context.Context, index int) (int, error) {
			if index >= 3 {
				panic("out of cheese")
			}
			return index, nil
		}, appendTo(&got))
		for _, part := range []string{"index 3", "out of cheese", "map_test.go"} {
			if !strings.Contains(fmt.Sprint(err), part) {
				t.Errorf("error %q lacks %q", err, part)
			}
		}
		if !slices.Equal(got, []int{0, 1, 2}) {
			t.Errorf("collected %v before the failure", got)
		}
	})
}

func TestMapReturnsErrors(t *testing.T) {
	withoutLeaks(t, func(t *testing.T) {
		job, full := actors.Job{Count: 1000, Workers: 4}, errors.New("disk full")
		if err := actors.Map(t.Context(), job, identity, func(int, int) error { return full }); !errors.Is(err, full) {
			t.Errorf("the collector's error became %v", err)
		}
		failing := func(_ context.Context, index int) (int, error) { return 0, fmt.Errorf("at %d", index) }
		if err := actors.Map(t.Context(), job, failing, appendTo(new([]int))); fmt.Sprint(err) != "at 0" {
			t.Errorf("got %v, want the lowest index's error", err)
		}
	})
}

func TestMapWaitsForCancelledWork(t *testing.T) {
	withoutLeaks(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		var running atomic.Int32
		go func() {
			synctest.Wait()
			if running.Load() != 3 {
				t.Errorf("%d of 3 workers are running", running.Load())
			}
			cancel()
		}()
		var got []int
		err := actors.Map(ctx, actors.Job{Count: 100, Workers: 3}, func(ctx context.Context, index int) (int, error) {
			running.Add(1)
			defer running.Add(-1)
			<-ctx.Done()
			return index, nil
		}, appendTo(&got))
		if !errors.Is(err, context.Canceled) || len(got) > 0 || running.Load() != 0 {
			t.Errorf("got %v and %v, with %d still running", got, err, running.Load())
		}
	})
}

func TestMapRunsOnlyAWindowAheadOfTheCollector(t *testing.T) {
	withoutLeaks(t, func(t *testing.T) {
		var begun atomic.Int32
		var once sync.Once
		err := actors.Map(t.Context(), actors.Job{Count: 5000, Workers: 2},
			func(context.Context, int) (int32, error) { return begun.Add(1), nil },
			func(int, int32) error {
				once.Do(func() {
					synctest.Wait()
					if begun.Load() > 100 {
						t.Errorf("%d indices were begun before one was collected", begun.Load())
					}
				})
				return nil
			})
		if err != nil || begun.Load() != 5000 {
			t.Errorf("%d indices were worked on: %v", begun.Load(), err)
		}
	})
}

func BenchmarkMap(b *testing.B) {
	if err := actors.Map(b.Context(), actors.Job{Count: b.N, Workers: 2}, identity, func(int, int) error { return nil }); err != nil {
		b.Fatal(err)
	}
}
