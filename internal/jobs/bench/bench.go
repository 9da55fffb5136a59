package bench

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/frugal/frugal/model"
)

// Options say how each row is measured.
type Options struct {
	// Workers is the number of cores for the model and for conversations; 0 means all.
	// The solver, the boards and the ternary products always get one.
	Workers int
	// Time is how long a row's work is repeated.
	Time time.Duration
}

// A Row is one figure.
type Row struct {
	// Name is the figure's key in JSON. A dot follows the name of a model's size.
	Name    string
	measure func(context.Context, Options) (float64, error)
}

// Rows lists every figure.
func Rows() []Row {
	var rows []Row
	for _, size := range []string{"base", "small"} {
		shape, _ := model.Preset(size) // both are presets
		s := sized{shape}
		rows = append(rows,
			Row{size + ".train_tokens_per_s", s.train},
			Row{size + ".prompt_tokens_per_s", s.read},
			Row{size + ".decode_1_tokens_per_s", s.decode(1)},
			Row{size + ".decode_64_tokens_per_s", s.decode(64)})
	}
	return append(rows,
		Row{"ternary_256x448_rows1_gmacs", ternary(1)},
		Row{"ternary_256x448_rows64_gmacs", ternary(64)},
		Row{"solves_per_s", solves},
		Row{"draws_per_s", draws},
		Row{"conversations_per_s", conversations},
		Row{"generation_seconds", generation})
}

// Select returns the rows whose names hold any of the words, or all if there are no words.
func Select(words []string) ([]Row, error) {
	rows := Rows()
	for _, word := range words {
		if !slices.ContainsFunc(rows, func(r Row) bool { return strings.Contains(r.Name, word) }) {
			var names []string
			for _, r := range rows {
				names = append(names, r.Name)
			}
			return nil, fmt.Errorf("no row has %q in its name: the rows are %s", word, strings.Join(names, ", "))
		}
	}
	return slices.DeleteFunc(rows, func(r Row) bool {
		return len(words) > 0 && !slices.ContainsFunc(words, func(word string) bool { return strings.Contains(r.Name, word) })
	}), nil
}

// Measure returns the row's figure.
func (r Row) Measure(ctx context.Context, o Options) (float64, error) {
	if o.Workers == 0 {
		o.Workers = runtime.GOMAXPROCS(0)
	}
	runtime.GC() // so that no row pays for the one before
	return r.measure(ctx, o)
}

// leastLaps is the fewest repeats that a median is taken of.
const leastLaps = 5

// A stopwatch times repeats of some work, as the peers do: the first is a
// warm-up, and the figure is the median of the rest.
type stopwatch struct {
	limit       time.Duration
	began, last time.Time
	laps        []time.Duration
}

// lap is called after each repeat, and reports whether there have been enough.
func (s *stopwatch) lap() (enough bool) {
	now := time.Now()
	if s.began.IsZero() {
		s.began = now
	} else {
		s.laps = append(s.laps, now.Sub(s.last))
	}
	s.last = now
	return len(s.laps) >= leastLaps && now.Sub(s.began) >= s.limit
}

func (s *stopwatch) perSecond(units float64) float64 {
	slices.Sort(s.laps)
	return units / s.laps[len(s.laps)/2].Seconds()
}

// perSecond repeats work that does so many units each time.
func perSecond(ctx context.Context, o Options, units float64, work func() error) (float64, error) {
	for watch := (stopwatch{limit: o.Time}); ctx.Err() == nil; {
		if err := work(); err != nil {
			return 0, err
		}
		if watch.lap() {
			return watch.perSecond(units), nil
		}
	}
	return 0, ctx.Err()
}

// together returns work that runs the tasks at once, and waits for the slowest.
func together(tasks []func()) func() error {
	return func() error {
		var others sync.WaitGroup
		for _, task := range tasks[1:] {
			others.Go(task)
		}
		tasks[0]()
		others.Wait()
		return nil
	}
}

// shares splits items into even parts, one for each worker that can have any.
func shares[T any](items []T, workers int) [][]T {
	return slices.Collect(slices.Chunk(items, (len(items)+workers-1)/workers))
}
