//go:build unix

package workers

import (
	"context"
	"math/rand/v2"
	"net"
	"syscall"
	"testing"
	"time"

	"github.com/asynkron/protoactor-go/remote"
	"google.golang.org/grpc"

	"github.com/frugal/frugal/agents/member"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
)

// BenchmarkCoordinator gives the processor time of an evaluation whose play
// costs nothing, because a stand-in worker answers with recorded conversations.
// It counts drawing, supervision, encoding, TLS, the log, the digest and the
// statistics, and also the stand-in's end of the stream.
func BenchmarkCoordinator(b *testing.B) {
	const recordings = 100
	m, match := must(member.Builtin("frozen")), matches(recordings)
	stand := &standIn{team: evaluation.Team{m, m}, answers: map[string]*remote.RemoteMessage{}}
	traffic, calls := 0, 0
	for i := range recordings {
		match := must(match(i))
		episode := playHere(stand.team, match)
		question := must(payloadOf(must(pack(requestFormat, request{Match: &match}))))
		answer := must(pack(replyFormat, reply{Episode: &episode}))
		stand.matches, stand.answers[string(question)] = append(stand.matches, match), answer
		traffic, calls = traffic+len(question)+len(must(payloadOf(answer))), calls+len(episode.Calls)
	}

	options := quiet
	options.Secret = new(Secret)
	server := grpc.NewServer(grpc.Creds(must(options.Secret.credentials())))
	remote.RegisterRemotingServer(server, stand)
	listener := must(new(net.ListenConfig).Listen(b.Context(), "tcp", "127.0.0.1:0"))
	go func() { _ = server.Serve(listener) }()
	defer server.Stop()
	stand.pool = must(Dial(b.Context(), []string{listener.Addr().String()}, options))
	defer stand.pool.Close()

	recipe := evaluation.Recipe{
		Boards: boards.Drawn(must(boards.Named("main")), boards.Test, 1, b.N),
		Arms:   []evaluation.Arm{{Name: game.Treatment, Rules: conductor.DefaultRules()}},
	}
	b.ResetTimer()
	before := processorTime()
	must(evaluation.Run(b.Context(), b.TempDir(), recipe, evaluation.Team{idler{}, idler{}}, evaluation.Options{Workers: 1, Machines: stand}))
	b.ReportMetric(float64((processorTime()-before).Microseconds())/float64(b.N), "cpu-µs/episode")
	b.ReportMetric(float64(traffic)/recordings, "wire-B/episode")
	b.ReportMetric(float64(calls)/recordings, "calls/episode")
}

func processorTime() time.Duration {
	var usage syscall.Rusage
	err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return must(time.Duration(usage.Utime.Nano()+usage.Stime.Nano()), err)
}

// A standIn is a worker that knows its answers, and the machines that ask it only for those.
type standIn struct {
	remote.UnimplementedRemotingServer
	pool    *Pool
	team    evaluation.Team
	matches []evaluation.Match
	answers map[string]*remote.RemoteMessage // by request
}

func (s *standIn) Receive(stream remote.Remoting_ReceiveServer) error {
	for {
		message, err := stream.Recv()
		if err != nil {
			return err
		}
		answer, ok := s.answers[string(must(payloadOf(message)))]
		if !ok {
			answer = must(pack(replyFormat, reply{Welcome: &welcome{Cores: 32}}))
		}
		if err := stream.Send(answer); err != nil {
			return err
		}
	}
}

func (s *standIn) Seat(ctx context.Context, _ evaluation.Team, join func(int, func(context.Context, evaluation.Match) (conductor.Episode, error))) {
	s.pool.Seat(ctx, s.team, func(cores int, play func(context.Context, evaluation.Match) (conductor.Episode, error)) {
		join(cores, func(ctx context.Context, m evaluation.Match) (conductor.Episode, error) {
			return play(ctx, s.matches[m.Seed%uint64(len(s.matches))])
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
