package workers

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"sync/atomic"
	"testing"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
)

// In relay, three seats each hold a digit and say a number in turn. The last should be the sum.
var relay = game.New[digits, modulus, heard, said](relayRules{})

type (
	relayRules struct{ game.Learned }
	digits     struct{ Held [3]int }
	modulus    struct{ Of int }
	heard      struct{ Own, Last int }
	said       struct {
		Calls []game.Call
		Right bool
	}
	relayState struct {
		game.Match[digits, modulus]
		said
		last int
	}
)

func (relayRules) Name() string   { return "relay" }
func (relayRules) Seats() int     { return 3 }
func (relayRules) Rules() modulus { return modulus{10} }

func (relayRules) Boards() game.Source {
	return game.Generator[digits]{"main": func(r *rand.Rand) digits { return digits{[3]int{r.IntN(10), r.IntN(10), r.IntN(10)}} }}
}

func (relayRules) Start(m game.Match[digits, modulus]) (game.State[heard, said], error) {
	return &relayState{Match: m}, nil
}

func (relayRules) Outcome(e said) game.Outcome {
	outcome := game.Outcome{Calls: e.Calls}
	if len(e.Calls) == 3 {
		outcome.Ending = game.Answered
	}
	if e.Right {
		outcome.Score = 1
	}
	return outcome
}

func (relayRules) Random(_ heard, r *rand.Rand) string { return strconv.Itoa(r.IntN(10)) }

// Cast takes three players in a row from a team of any length.
func (relayRules) Cast(m game.Match[digits, modulus], team []game.Player) ([]game.Actor[heard], error) {
	return game.SitAll[heard](m.Seed, team[m.Index%len(team)], team[(m.Index+1)%len(team)], team[(m.Index+2)%len(team)])
}

// Decode panics if there are no bytes.
func (relayRules) Decode(file []byte) (game.Player, error) { return adder(file[0]), nil }

func (s *relayState) Turn() (int, bool) { return (s.Opener + len(s.Calls)) % 3, len(s.Calls) == 3 }
func (s *relayState) Episode() said     { return said{slices.Clone(s.Calls), s.Right} }

func (s *relayState) Observe() heard {
	seat, _ := s.Turn()
	return heard{s.Board.Held[seat], s.last}
}

func (s *relayState) Apply(reply game.Reply) {
	seat, _ := s.Turn()
	s.Calls = append(s.Calls, reply.Logged(seat))
	s.last, _ = strconv.Atoi(reply.Text) // anything else counts as 0
	s.Right = len(s.Calls) == 3 && (s.Board.Held[0]+s.Board.Held[1]+s.Board.Held[2]-s.last)%s.Rules.Of == 0
}

// An adder is a member that adds its digit and its own value. That of 0 crashes.
type adder byte

func (a adder) Name() string                   { return fmt.Sprint("adder ", byte(a)) }
func (a adder) MarshalBinary() ([]byte, error) { return []byte{byte(a)}, nil }

func (a adder) Act(_ context.Context, seen heard, _ *rand.Rand) (game.Reply, error) {
	if a == 0 {
		return game.Reply{}, game.ErrFault
	}
	text := strconv.Itoa(seen.Last + seen.Own + int(a))
	return game.Reply{Text: text, Written: new("I say " + text)}, nil
}

func relayBoards(count int) game.Boards { return must(relay.Boards.Draw("main", game.Test, 1, count)) }

func TestALongTeamSendsEachMemberOnce(t *testing.T) {
	worker.shelf.items, worker.shelf.size = nil, 0
	var team evaluation.Team
	for place := range 5000 {
		team = append(team, adder(place%40))
	}
	if listed := len(must(lineUp(relay, team)).Players); listed != 40 {
		t.Errorf("40 members are listed as %d players", listed)
	}
	for _, want := range []int{40, 0} {
		// The first of these three crashes, which the entry must tell.
		if sent := playsAlike(t, relay, team, must(relay.Match(relayBoards(41), 40, relay.Rules, 1))); sent != want {
			t.Errorf("%d members were sent, want %d", sent, want)
		}
	}
}

// A waiter keeps the coordinator's own core waiting until a worker has played.
type waiter struct {
	game.Agent[heard]
	until chan struct{}
}

func (w waiter) Act(ctx context.Context, seen heard, random *rand.Rand) (game.Reply, error) {
	select {
	case <-w.until:
		return w.Agent.Act(ctx, seen, random)
	case <-ctx.Done():
		return game.Reply{}, errors.New("no worker played")
	}
}

// releasing machines seat a team without its waiter, and release it once they have played enough.
type releasing struct {
	pool   *Pool
	team   evaluation.Team
	played func()
}

func (r releasing) Seat(ctx context.Context, g *game.Any, _ evaluation.Team, join func(int, evaluation.Remote)) {
	r.pool.Seat(ctx, g, r.team, func(cores int, play evaluation.Remote) {
		join(cores, func(ctx context.Context, m game.Match[any, any]) (game.Entry[any], error) {
			defer r.played()
			return play(ctx, m)
		})
	})
}

func TestAGameOfThreeSeatsHasTheSameDigestOnAWorker(t *testing.T) {
	team := evaluation.Team{relay.Scripts["random"], adder(10), adder(0)}
	recipe := evaluation.Recipe{Boards: relayBoards(60), Arms: must(evaluation.ArmsOf(relay, relay.Rules))}
	want := must(evaluation.Run(t.Context(), t.TempDir(), recipe, team, evaluation.Options{}))

	var played atomic.Int32
	held := waiter{team[0].(game.Agent[heard]), make(chan struct{})}
	machines := releasing{dialled(t), team, func() {
		if played.Add(1) == 8 {
			close(held.until)
		}
	}}
	got := must(evaluation.Run(t.Context(), t.TempDir(), recipe, evaluation.Team{held, team[1], team[2]}, evaluation.Options{Workers: 1, Machines: machines}))
	if !reflect.DeepEqual(got.Result, want.Result) {
		t.Errorf("with a worker:\n%+v\nalone:\n%+v", got.Result, want.Result)
	}
}
