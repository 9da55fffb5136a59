//go:build unix

package workers

import (
	"context"
	"math/rand/v2"
	"syscall"
	"testing"
	"time"

	"github.com/asynkron/protoactor-go/remote"

	"github.com/frugal/frugal/agents/member"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/assignment"
	"github.com/frugal/frugal/internal/store"
)

// BenchmarkCoordinator gives the processor time of an evaluation whose play
// costs nothing, because a stand-in worker answers with recorded conversations.
// It counts drawing, supervision, encoding, TLS, the log, the digest and the
// statistics, and also the stand-in's end of the stream.
func BenchmarkCoordinator(b *testing.B) {
	const recordings = 100
	m, stand := must(member.Builtin("frozen")), &standIn{answers: map[string]*remote.RemoteMessage{}}
	machines := &recorded{team: evaluation.Team{m, m}}
	traffic, calls := 0, 0
	for i := range recordings {
		match := matchOn(i)
		entry := playHere(assignment.Game, machines.team, match)
		machines.matches = append(machines.matches, match)
		traffic += stand.record(match, must(resultOf(must(store.Marshal(match)), entry)))
		calls += len(assignment.Game.Outcome(entry.Episode).Calls)
	}
	options := quiet
	options.Secret = new(Secret)
	machines.pool = stand.serve(b, options)

	recipe := evaluation.Recipe{
		Boards: boards.Drawn(must(boards.Named("main")), boards.Test, 1, b.N),
		Arms:   []evaluation.Arm{{Name: game.Treatment, Rules: conductor.DefaultRules()}},
	}
	b.ResetTimer()
	before := processorTime()
	must(evaluation.Run(b.Context(), b.TempDir(), recipe, evaluation.Team{idler{}, idler{}}, evaluation.Options{Workers: 1, Machines: machines}))
	b.ReportMetric(float64((processorTime()-before).Microseconds())/float64(b.N), "cpu-µs/episode")
	b.ReportMetric(float64(traffic)/recordings, "wire-B/episode")
	b.ReportMetric(float64(calls)/recordings, "calls/episode")
}

func processorTime() time.Duration {
	var usage syscall.Rusage
	err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return must(time.Duration(usage.Utime.Nano()+usage.Stime.Nano()), err)
}

// recorded machines ask a stand-in only for the matches that it knows.
type recorded struct {
	pool    *Pool
	team    evaluation.Team
	matches []game.Match[any, any]
}

func (r *recorded) Seat(ctx context.Context, g *game.Any, _ evaluation.Team, join func(int, evaluation.Remote)) {
	r.pool.Seat(ctx, g, r.team, func(cores int, play evaluation.Remote) {
		join(cores, func(ctx context.Context, m game.Match[any, any]) (game.Entry[any], error) {
			return play(ctx, r.matches[m.Seed%uint64(len(r.matches))])
		})
	})
}

// An idler keeps the coordinator's own worker out of the way.
type idler struct{}

func (idler) Name() string { return "idler" }

func (idler) Act(context.Context, conductor.Observation, *rand.Rand) (conductor.Reply, error) {
	time.Sleep(5 * time.Millisecond)
	return conductor.Reply{}, nil
}
