package selfplay

import (
	"fmt"
	"maps"
	"testing"
)

func TestAnOrderingHasEveryCallOnceAndLikePromptsTogether(t *testing.T) {
	s := randomRollouts(t)
	s.computeAdvantages(KeepBetter, 0)
	name := func(call *sample) string {
		return fmt.Sprint(call.table, call.seen.Allowed.Turn, call.tokens, call.advantage)
	}
	want := map[string]int{}
	for board := range s.boards.Len() {
		for _, call := range must(s.samples(board, 0)) {
			want[name(call)]++
		}
	}
	order := newOrdering(s, 0, 0.1, 2)
	for call := range order.rehearsals() {
		want[fmt.Sprint(call)]++
	}

	got, runs, boardChanges := map[string]int{}, map[string]int{}, 0
	var last sample
	for index := range order.len() {
		next := must(order.at(index))
		if next.played == nil {
			got[fmt.Sprint(next.rehearsed)]++
			continue
		}
		got[name(next.played)]++
		if cells := s.layout.CellsOf(&next.played.seen); cells != s.layout.CellsOf(&last.seen) {
			runs[fmt.Sprint(next.played.table, cells)]++
		}
		if next.played.table != last.table {
			boardChanges++
		}
		last = *next.played
	}
	if !maps.Equal(got, want) || order.rehearsals() != (order.len()-order.rehearsals())/10 {
		t.Errorf("%d items with %d rehearsals are not the calls, each once", order.len(), order.rehearsals())
	}
	for _, count := range runs {
		if count > 1 {
			t.Fatalf("calls with the same cells lie in %d places", count)
		}
	}
	if boardChanges < len(runs)*9/10 {
		t.Errorf("the board changes %d times in %d runs of calls", boardChanges, len(runs))
	}

	// A training that resumes starts anywhere.
	index := order.len() - 3
	if resumed, first := must(newOrdering(s, 0, 0.1, 1).at(index)), must(order.at(index)); resumed.rehearsed != first.rehearsed ||
		first.played != nil && name(resumed.played) != name(first.played) {
		t.Error("an item depends on those that were asked for before it")
	}
}
