package selfplay

import (
	"cmp"
	"context"
	"slices"
	"sort"
	"sync"

	"github.com/frugal/frugal/actors"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/random"
)

// windowBoards is how many boards are replayed and shuffled together. Boards are drawn
// independently, so a batch is as varied as in a shuffle of all, and memory stays flat.
const windowBoards = 250

// An item is one example to come: a played call, or else the rehearsed one with this number.
type item struct {
	played    Sample
	policy    Policy
	share     float32
	rehearsed int
}

// An ordering is the order in which a generation's calls are learned from. It is safe for concurrent use.
type ordering struct {
	rollouts *rolloutBuffer
	workers  int
	// played and rehearsed count the calls before each window, and last of all those in all windows.
	played, rehearsed []int

	lock    sync.Mutex
	windows map[int][]item // the last two that were made
}

// newOrdering mixes in the given number of rehearsed calls for each played one.
func newOrdering(rollouts *rolloutBuffer, rehearsal float64, workers int) *ordering {
	s := &ordering{rollouts: rollouts, workers: workers, played: []int{0}, rehearsed: []int{0}, windows: map[int][]item{}}
	calls := 0
	for first, size := 0, windowBoards*rollouts.perBoard; first < rollouts.episodes.len(); first += size {
		for place := first; place < min(first+size, rollouts.episodes.len()); place++ {
			conversation := rollouts.boardAt(place/rollouts.perBoard)*rollouts.perBoard + place%rollouts.perBoard
			calls += len(rollouts.choices(conversation, rollouts.calls(conversation)))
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

// window shuffles a window's calls. Those whose prompts begin alike stay together, so
// that a training pass works out their positions once.
func (s *ordering) window(number int) ([]item, error) {
	var runs [][]item
	first := number * windowBoards
	// A step under way is finished, and saved, even after an interrupt.
	ctx := context.Background()
	err := actors.Map(ctx, actors.Job{Count: min(windowBoards, s.rollouts.boards.Len()-first), Workers: s.workers},
		func(_ context.Context, i int) ([][]item, error) {
			samples, err := s.rollouts.samples(s.rollouts.boardAt(first + i))
			return runsOf(samples), err
		},
		func(_ int, more [][]item) error {
			runs = append(runs, more...)
			return nil
		})
	for call := s.rehearsed[number]; call < s.rehearsed[number+1]; call++ {
		runs = append(runs, []item{{rehearsed: call}})
	}
	random.Stream(s.rollouts.seed(), "order", uint64(number)).Shuffle(len(runs), func(i, j int) { runs[i], runs[j] = runs[j], runs[i] })
	return slices.Concat(runs...), err
}

// runsOf groups one board's calls by how their prompts begin.
func runsOf(calls []item) (runs [][]item) {
	type placed struct {
		item
		turn   int
		tokens []int32
		prefix any
	}
	all := make([]placed, len(calls))
	for i, call := range calls {
		all[i].item = call
		all[i].turn, all[i].tokens, all[i].prefix = call.played.Place()
	}
	// This puts calls side by side whose turn and first tokens agree too.
	slices.SortStableFunc(all, func(a, b placed) int { return cmp.Or(a.turn-b.turn, slices.Compare(a.tokens, b.tokens)) })
	runOf := map[any]int{}
	for _, call := range all {
		if _, known := runOf[call.prefix]; !known {
			runOf[call.prefix] = len(runs)
			runs = append(runs, nil)
		}
		runs[runOf[call.prefix]] = append(runs[runOf[call.prefix]], call.item)
	}
	return runs
}

// samples replays a board's conversations to find what each of their calls saw.
func (s *rolloutBuffer) samples(index int) (calls []item, err error) {
	board, err := game.At(s.boards, index)
	if err != nil {
		return nil, err
	}
	for conversation := index * s.perBoard; conversation < (index+1)*s.perBoard; conversation++ {
		var seen []any
		episode := s.episode(conversation)
		if err := s.game.Replay(s.matchOn(board, conversation), episode, func(o any, _ game.Call) { seen = append(seen, o) }); err != nil {
			return nil, err
		}
		for _, c := range s.choices(conversation, s.game.Outcome(episode).Calls) {
			calls = append(calls, item{played: s.teacher.Played(s.layout, board, seen[c.call], c.text), policy: c.policy, share: c.share})
		}
	}
	return calls, nil
}
