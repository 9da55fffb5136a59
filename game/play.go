package game

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/frugal/frugal/internal/random"
	"github.com/frugal/frugal/internal/store"
)

// ArmNames lists the game's arms, the usual ones first.
func (a *Any) ArmNames() (names []string) {
	usual, further := a.AllArms(a.Rules)
	for _, arm := range slices.Concat(usual, further) {
		names = append(names, arm.Name)
	}
	return names
}

// TreatmentName returns [Treatment] or, in a game with no such arm, the name of the one that
// plays the game's own rules, or else of the first.
func (a *Any) TreatmentName() string {
	if slices.Contains(a.ArmNames(), Treatment) {
		return Treatment
	}
	arms := slices.Concat(a.AllArms(a.Rules))
	return arms[max(slices.IndexFunc(arms, func(arm Arm[any]) bool { return reflect.DeepEqual(arm.Rules, a.Rules) }), 0)].Name
}

// Arms returns the named arms, or with no names the usual ones, derived from the treatment's rules.
func (a *Any) Arms(base any, names ...string) ([]Arm[any], error) {
	usual, further := a.AllArms(base)
	return Pick(usual, further, names...)
}

// Pick returns the named arms, or with no names the usual ones.
func Pick[R any](usual, further []Arm[R], names ...string) ([]Arm[R], error) {
	if len(names) == 0 {
		return usual, nil
	}
	var picked []Arm[R]
	var known []string
	all := slices.Concat(usual, further)
	for _, arm := range all {
		known = append(known, arm.Name)
	}
	for _, name := range names {
		at := slices.Index(known, name)
		if at < 0 {
			return nil, fmt.Errorf("no arm is named %q: the arms are %s", name, strings.Join(known, ", "))
		}
		picked = append(picked, all[at])
	}
	return picked, nil
}

// Match returns the match on a set's board. Its seed ignores the rules, so all arms sample alike.
func (a *Any) Match(set Boards, index int, rules any, seed uint64) (Match[any, any], error) {
	board, err := At(set, index)
	return Match[any, any]{Board: board, Index: index, Rules: rules, Opener: index % a.Seats, Seed: PlaySeed(seed, index)}, err
}

// PlaySeed returns the seed of every episode on the board with an index.
func PlaySeed(seed uint64, board int) uint64 { return random.Key(seed, "play", uint64(board)) }

// SilentCalls returns how many calls each seat makes in a match if no reply is legal. No episode is longer.
func (a *Any) SilentCalls(match Match[any, any]) ([]int, error) {
	return a.countCalls(match, func(any) string { return "" })
}

// Speakers returns the seats that get a turn in a match, whether it is played in silence or at random.
func (a *Any) Speakers(match Match[any, any]) (seats []int, err error) {
	silent, err := a.SilentCalls(match)
	drawn, stream := silent, random.Stream(match.Seed, "speakers")
	if err == nil && a.Random != nil {
		drawn, err = a.countCalls(match, func(seen any) string { return a.Random(seen, stream) })
	}
	for seat := range drawn {
		if silent[seat]+drawn[seat] > 0 {
			seats = append(seats, seat)
		}
	}
	return seats, err
}

func (a *Any) countCalls(match Match[any, any], reply func(seen any) string) ([]int, error) {
	state, err := a.Start(match)
	if err != nil {
		return nil, err
	}
	calls := make([]int, a.Seats)
	for seat, over := state.Turn(); !over; seat, over = state.Turn() {
		calls[seat]++
		state.Apply(Reply{Text: reply(state.Observe())})
	}
	return calls, nil
}

// Resume starts a match, and applies as many of its given replies as the game takes.
func (a *Any) Resume(match Match[any, any]) (State[any, any], error) {
	state, err := a.Start(match)
	if err != nil {
		return nil, err
	}
	for _, reply := range match.Given {
		if _, over := state.Turn(); !over {
			state.Apply(reply)
		}
	}
	return state, nil
}

// Replay applies an episode's replies to a fresh state, and names the first thing that comes out
// differently. The episode need not be finished. Unless visit is nil, it is handed each call
// with the observation that it was made from.
func (a *Any) Replay(match Match[any, any], episode any, visit func(seen any, call Call)) error {
	state, err := a.Start(match)
	if err != nil {
		return err
	}
	stored := a.Outcome(episode)
	for i, call := range stored.Calls {
		if _, over := state.Turn(); over {
			return fmt.Errorf("the game is over after %d of the episode's %d calls", i, len(stored.Calls))
		}
		if i < len(match.Given) && call.Text != match.Given[i].Text {
			return fmt.Errorf("call %d is not the reply that the match gives", i+1)
		}
		if visit != nil {
			visit(state.Observe(), call)
		}
		state.Apply(call.Reply())
	}
	if _, over := state.Turn(); !over && stored.Ending != "" {
		return fmt.Errorf("the game is not over after the episode's %d calls", len(stored.Calls))
	}
	if replayed := state.Episode(); !reflect.DeepEqual(episode, replayed) {
		if err := store.CheckFigures(episode, replayed); err != nil {
			return fmt.Errorf("it is not logged as it replays: %w", err)
		}
	}
	return nil
}
