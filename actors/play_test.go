package actors_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/frugal/frugal/actors"
	"github.com/frugal/frugal/game"
)

// relay is a game in which three seats add to a text, out of any rotation.
type relay struct {
	order []int
	text  string
}

func (r *relay) Turn() (int, bool) {
	if len(r.order) == 0 {
		return 0, true
	}
	return r.order[0], false
}
func (r *relay) Observe() string        { return r.text }
func (r *relay) Apply(reply game.Reply) { r.order, r.text = r.order[1:], r.text+reply.Text }
func (r *relay) Episode() string        { return r.text }

const wholeRelay = "a1a2c1b1c2"

// playRelay plays count episodes. Players count their own calls, so a repeated
// turn would show. trouble runs before each call.
func playRelay(ctx context.Context, count int, trouble func(index int, seen string) error) (results []string, err error) {
	start := func(index int) (game.State[string, string], []game.Actor[string], error) {
		var players []game.Actor[string]
		for _, name := range "abc" {
			calls := '0'
			players = append(players, func(_ context.Context, seen string) (game.Reply, error) {
				calls++
				return game.Reply{Text: string(name) + string(calls)}, trouble(index, seen)
			})
		}
		return &relay{order: []int{0, 0, 2, 1, 2}}, players, nil
	}
	err = actors.Play(ctx, actors.Job{Count: count, Workers: 2}, nil, start, func(_ int, text string, failure error) error {
		if failure != nil {
			text += " failed at " + failure.Error()
		}
		results = append(results, text)
		return nil
	})
	return results, err
}

func TestASeatsPanicHasTheEpisodePlayedAgain(t *testing.T) {
	withoutLeaks(t, func(t *testing.T) {
		var panicked [60]atomic.Bool
		got, err := playRelay(t.Context(), len(panicked), func(index int, seen string) error {
			if len(seen) == 2*(index%6) && !panicked[index].Swap(true) {
				panic("once")
			}
			return nil
		})
		if err != nil || !slices.Equal(got, slices.Repeat([]string{wholeRelay}, len(panicked))) {
			t.Errorf("got %v, %v", got, err)
		}
	})
}

func TestASeatThatKeepsPanickingFailsTheJob(t *testing.T) {
	withoutLeaks(t, func(t *testing.T) {
		_, err := playRelay(t.Context(), 100, func(int, string) error { panic("always") })
		if !strings.Contains(fmt.Sprint(err), "index 0 panicked 5 times: always") {
			t.Errorf("got %v", err)
		}
	})
}

func TestAPlayersErrorFailsOnlyItsEpisode(t *testing.T) {
	got, err := playRelay(t.Context(), 3, func(index int, seen string) error {
		if index == 1 && seen == "a1a2" {
			return errors.New("no answer")
		}
		return nil
	})
	if want := []string{wholeRelay, "a1a2 failed at seat 2: no answer", wholeRelay}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestCancellationIsNoPlayersFailure(t *testing.T) {
	withoutLeaks(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		got, err := playRelay(ctx, 100, func(int, string) error {
			cancel()
			return ctx.Err()
		})
		if !errors.Is(err, context.Canceled) || len(got) > 0 {
			t.Errorf("got %q, %v", got, err)
		}
	})
}

// BenchmarkPlay gives the runner's cost for an episode of five calls.
func BenchmarkPlay(b *testing.B) {
	if _, err := playRelay(b.Context(), b.N, func(int, string) error { return nil }); err != nil {
		b.Fatal(err)
	}
}
