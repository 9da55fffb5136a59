package actors_test

import (
	"context"
	"errors"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/frugal/frugal/actors"
	"github.com/frugal/frugal/game"
)

func TestEachIndexIsCollectedOnceWhateverMachinesDo(t *testing.T) {
	const count = 5000
	// The job's own worker waits until each kind of machine has had an index.
	var tried sync.WaitGroup
	var begun atomic.Int64
	machine := func(do func(context.Context, int) (string, error)) actors.Machine[string] {
		tried.Add(1)
		first := sync.OnceFunc(tried.Done)
		return actors.Machine[string]{Cores: 1, Do: func(ctx context.Context, index int) (string, error) {
			first()
			for seen := begun.Load(); seen < int64(index) && !begun.CompareAndSwap(seen, int64(index)); {
				seen = begun.Load()
			}
			return do(ctx, index)
		}}
	}
	dead := machine(func(context.Context, int) (string, error) { return "", errors.New("gone") })
	frozen := machine(func(ctx context.Context, _ int) (string, error) {
		<-ctx.Done()
		return "", ctx.Err()
	})
	sound := machine(func(_ context.Context, index int) (string, error) { return strconv.Itoa(index), nil })
	machines := func(_ context.Context, join func(actors.Machine[string])) {
		join(dead)
		join(frozen)
		join(sound)
	}
	start := func(index int) (game.State[string, string], []game.Actor[string], error) {
		tried.Wait()
		return &relay{text: strconv.Itoa(index)}, nil, nil
	}

	next := 0
	err := actors.Play(t.Context(), actors.Job{Count: count, Workers: 1}, machines, start, func(index int, text string, _ error) error {
		if index != next || text != strconv.Itoa(next) {
			t.Fatalf("collected %q as index %d, want %d", text, index, next)
		}
		if ahead := int(begun.Load()) - index; ahead > 16+3*3*actors.Holds(1) {
			t.Fatalf("four cores are %d indices ahead of the collector", ahead)
		}
		next++
		return nil
	})
	if err != nil || next != count {
		t.Errorf("collected %d of %d: %v", next, count, err)
	}
}
