package selfplay

import (
	"fmt"
	"maps"
	"testing"
)

func TestAnOrderingHasEveryCallOnceAndLikePromptsTogether(t *testing.T) {
	s := randomRollouts(t)
	s.advantages = KeepBetter.ofGroups(s.scores, s.perBoard, 1)
	name := func(call item) string {
		turn, tokens, _ := call.played.Place()
		return fmt.Sprint(turn, tokens, call.policy.advantage)
	}
	want, boardOf := map[string]int{}, map[any]int{}
	for board := range s.boards.Len() {
		for _, call := range must(s.samples(board)) {
			_, _, prefix := call.played.Place()
			want[name(call)]++
			boardOf[prefix] = board
		}
	}
	order := newOrdering(s, 0.1, 2)
	for call := range order.rehearsals() {
		want[fmt.Sprint(call)]++
	}

	got, runs, boardChanges := map[string]int{}, map[any]int{}, 0
	var last any
	for index := range order.len() {
		next := must(order.at(index))
		if next.played == nil {
			got[fmt.Sprint(next.rehearsed)]++
			continue
		}
		got[name(next)]++
		_, _, prefix := next.played.Place()
		if prefix != last {
			runs[prefix]++
		}
		if boardOf[prefix] != boardOf[last] {
			boardChanges++
		}
		last = prefix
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
	if resumed, first := must(newOrdering(s, 0.1, 1).at(index)), must(order.at(index)); resumed.rehearsed != first.rehearsed ||
		first.played != nil && name(resumed) != name(first) {
		t.Error("an item depends on those that were asked for before it")
	}
}
