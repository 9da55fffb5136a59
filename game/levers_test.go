package game_test

import (
	"cmp"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/assignment"
	"github.com/frugal/frugal/games/mediation"
	"github.com/frugal/frugal/games/planning"
	"github.com/frugal/frugal/internal/random"
	"github.com/frugal/frugal/internal/store"
)

var priced = []*game.Any{assignment.Game, planning.Game, mediation.Game}

type table = map[string]any

// playedUnder plays ten boards at random under some changes to the rules, and returns all that the seats were sent.
func playedUnder(t *testing.T, g *game.Any, changes table) (observations, episodes []any) {
	t.Helper()
	rules, noRules := g.Change(g.Rules, changes)
	set, noBoards := g.Boards.Draw(g.Boards.Names()[0], game.Test, 1, 10)
	if err := cmp.Or(noRules, noBoards); err != nil {
		t.Fatal(err)
	}
	for board := range set.Len() {
		match, noMatch := g.Match(set, board, rules, 1)
		state, err := g.Start(match)
		if err := cmp.Or(noMatch, err); err != nil {
			t.Fatal(err)
		}
		stream := random.Stream(match.Seed, "test")
		for _, over := state.Turn(); !over; _, over = state.Turn() {
			observations = append(observations, state.Observe())
			state.Apply(game.Reply{Text: g.Random(state.Observe(), stream)})
		}
		if err := g.Replay(match, state.Episode(), nil); err != nil {
			t.Fatal(err)
		}
		episodes = append(episodes, state.Episode())
	}
	return observations, episodes
}

func TestNoiseRunsFromThePlainChannelToTheCorruptOne(t *testing.T) {
	for _, g := range priced {
		t.Run(g.Name, func(t *testing.T) {
			plain, episodes := playedUnder(t, g, nil)
			_, atZero := playedUnder(t, g, table{"drop": 0, "garble": 0, "byte_cost": 0})
			if err := store.CheckFigures(episodes, atZero); err != nil {
				t.Error(err)
			}
			corrupt, _ := playedUnder(t, g, table{"corrupt": true})
			if garbled, _ := playedUnder(t, g, table{"garble": 1}); !reflect.DeepEqual(garbled, corrupt) {
				t.Error("garbling everything is not heard as corrupt rules are")
			}
			for _, lever := range []string{"drop", "garble"} {
				if seen, _ := playedUnder(t, g, table{lever: 0.5}); reflect.DeepEqual(seen, plain) || reflect.DeepEqual(seen, corrupt) {
					t.Errorf("%s = 0.5 is heard as the plain channel is, or the corrupt one", lever)
				}
			}
		})
	}
}

func TestEachItemMeetsNoiseAtItsChance(t *testing.T) {
	const count = 20_000
	said := make([]int, count)
	for i := range said {
		said[i] = i + 1
	}
	carry := func(l game.Levers) []int { return game.Carry(l.Noise(1), said, func(item int) int { return -item }) }
	heard := carry(game.Levers{Drop: 0.2, Garble: 0.3})
	whole := slices.DeleteFunc(slices.Clone(heard), func(item int) bool { return item < 0 })
	dropped, garbled := 1-float64(len(heard))/count, 1-float64(len(whole))/float64(len(heard))
	if math.Abs(dropped-0.2) > 0.01 || math.Abs(garbled-0.3) > 0.01 {
		t.Errorf("%.3f were dropped and %.3f of the rest garbled, want 0.2 and 0.3", dropped, garbled)
	}
	for _, item := range carry(game.Levers{Drop: 0.4, Garble: 0.5}) {
		if _, spared := slices.BinarySearch(whole, item); item > 0 && !spared {
			t.Fatalf("item %d came through more noise, and not through less", item)
		}
	}
}

func TestBytesAreTakenFromTheRewardAndNotTheScore(t *testing.T) {
	for _, g := range priced {
		_, free := playedUnder(t, g, nil)
		_, charged := playedUnder(t, g, table{"byte_cost": 0.01})
		bytes := 0
		for i := range free {
			before, o := g.Outcome(free[i]), g.Outcome(charged[i])
			bytes += o.Cost().Bytes
			if want := before.Score - 0.01*float64(o.Cost().Bytes); before.Reward() != before.Score || o.Score != before.Score || math.Abs(o.Reward()-want) > 1e-12 {
				t.Errorf("%s: score %v and reward %v, want %v and %v", g.Name, o.Score, o.Reward(), before.Score, want)
			}
		}
		if bytes == 0 {
			t.Errorf("%s: nothing was said", g.Name)
		}
		if _, err := g.Change(g.Rules, table{"drop": 1.5}); err == nil || err.Error() != "drop is 1.5: use 0 to 1" {
			t.Errorf("%s: %v", g.Name, err)
		}
	}
}
