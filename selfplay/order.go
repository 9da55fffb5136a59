package selfplay

import (
	"cmp"
	"context"
	"slices"
	"sort"
	"sync"

	"github.com/frugal/frugal/actors"
	"github.com/frugal/frugal/agents/member/prompt"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/internal/random"
)

// windowBoards is how many boards are replayed and shuffled together. Boards are drawn
// independently, so a batch is as varied as in a shuffle of all, and memory stays flat.
const windowBoards = 250

// An item is one example to come: a played call, or else the rehearsed one with this number.
type item struct {
	played    *sample
	rehearsed int
}

// An ordering is the order in which a generation's calls are learned from. It is safe for concurrent use.
type ordering struct {
	rollouts    *rolloutBuffer
	exploration float32
	workers     int
	// played and rehearsed count the calls before each window, and last of all those in all windows.
	played, rehearsed []int

	lock    sync.Mutex
	windows map[int][]item // the last two that were made
}

// newOrdering mixes in the given number of rehearsed calls for each played one.
func newOrdering(rollouts *rolloutBuffer, exploration float32, rehearsal float64, workers int) *ordering {
	s := &ordering{rollouts: rollouts, exploration: exploration, workers: workers, played: []int{0}, rehearsed: []int{0}, windows: map[int][]item{}}
	calls := 0
	for window := range slices.Chunk(rollouts.episodes, windowBoards*rollouts.perBoard) {
		for _, episode := range window {
			calls += len(episode.Calls)
		}
		s.played, s.rehearsed = append(s.played, calls), append(s.rehearsed, int(rehearsal*float64(calls)))
	}
	return s
}

func (s *ordering) before(window int) int { return s.played[window] + s.rehearsed[window] }
func (s *ordering) len() int              { return s.before(len(s.played) - 1) }
func (s *ordering) rehearsals() int       { return s.rehearsed[len(s.rehearsed)-1] }

// at returns the item with an index, which starts over after the last.
func (s *ordering) at(index int) (item, error) {
	index %= s.len()
	number := sort.Search(len(s.played), func(window int) bool { return s.before(window) > index }) - 1

	s.lock.Lock()
	defer s.lock.Unlock()
	if s.windows[number] == nil {
		delete(s.windows, number-2)
		window, err := s.window(number)
		if err != nil {
			return item{}, err
		}
		s.windows[number] = window
	}
	return s.windows[number][index-s.before(number)], nil
}

// window shuffles a window's calls. Those that saw the same cells stay together, so
// that a training pass works out their positions once.
func (s *ordering) window(number int) ([]item, error) {
	var runs [][]item
	first := number * windowBoards
	// A step under way is finished, and saved, even after an interrupt.
	ctx := context.Background()
	err := actors.Map(ctx, actors.Job{Count: min(windowBoards, s.rollouts.boards.Len()-first), Workers: s.workers},
		func(_ context.Context, i int) ([][]item, error) {
			samples, err := s.rollouts.samples(first+i, s.exploration)
			return runsOf(samples), err
		},
		func(_ int, more [][]item) error {
			runs = append(runs, more...)
			return nil
		})
	for call := s.rehearsed[number]; call < s.rehearsed[number+1]; call++ {
		runs = append(runs, []item{{rehearsed: call}})
	}
	random.Stream(s.rollouts.boards.Seed, "order", uint64(number)).Shuffle(len(runs), func(i, j int) { runs[i], runs[j] = runs[j], runs[i] })
	return slices.Concat(runs...), err
}

// runsOf groups one board's calls by their cells.
func runsOf(samples []*sample) (runs [][]item) {
	// This puts calls side by side whose turn and first tokens agree too.
	slices.SortStableFunc(samples, func(a, b *sample) int {
		return cmp.Or(a.seen.Allowed.Turn-b.seen.Allowed.Turn, slices.Compare(a.tokens, b.tokens))
	})
	runOf := map[prompt.Cells]int{}
	for _, call := range samples {
		cells := call.layout.CellsOf(&call.seen)
		if _, known := runOf[cells]; !known {
			runOf[cells] = len(runs)
			runs = append(runs, nil)
		}
		runs[runOf[cells]] = append(runs[runOf[cells]], item{played: call})
	}
	return runs
}

// samples replays a board's conversations to find what each of their calls saw.
func (s *rolloutBuffer) samples(index int, exploration float32) ([]*sample, error) {
	board, err := s.boards.At(index)
	var samples []*sample
	for conversation := index * s.perBoard; err == nil && conversation < (index+1)*s.perBoard; conversation++ {
		_, err = conductor.Replay(s.episodes[conversation], board, func(seen conductor.Observation, call conductor.Call) {
			samples = append(samples, &sample{
				layout: s.layout, seen: seen, tokens: prompt.Tokens(call.Text), table: board.Table, uniformWeight: exploration,
				advantage: s.advantages[conversation][call.Turn], oldProbs: call.Probabilities, lossWeights: selfPlayWeights,
			})
		})
	}
	return samples, err
}
