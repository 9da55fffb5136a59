package workers

import (
	"bytes"
	"context"
	"io"
	"log"
	"os"
	"strings"
	"testing"

	"github.com/asynkron/protoactor-go/remote"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"github.com/frugal/frugal/actors"
	"github.com/frugal/frugal/agents"
	"github.com/frugal/frugal/agents/member"
	"github.com/frugal/frugal/agents/scripted"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/model"
)

// All tests share a worker, because starting a node replaces gRPC's global logger.
var (
	worker *Worker
	quiet  = Options{Version: "v1", Log: log.New(io.Discard, "", 0)}
)

func TestMain(m *testing.M) {
	worker = must(Listen("127.0.0.1:0", 1, quiet))
	os.Exit(m.Run())
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func dialled(t testing.TB) *Pool {
	pool := must(Dial(t.Context(), []string{worker.Address()}, quiet))
	t.Cleanup(pool.Close)
	return pool
}

func matches(count int) func(int) (evaluation.Match, error) {
	return evaluation.Matches(boards.Drawn(must(boards.Named("main")), boards.Test, 1, count), conductor.DefaultRules(), 1)
}

func TestOnlyLoopbackGoesWithoutASecret(t *testing.T) {
	var none *Secret
	for address, allowed := range map[string]bool{
		"127.0.0.1:1": true, "localhost:1": true, "[::1]:1": true,
		":1": false, "0.0.0.0:1": false, "[::]:1": false, "192.0.2.1:1": false, "localhost.example:1": false,
	} {
		if _, _, err := none.admit(address); (err == nil) != allowed {
			t.Errorf("%s with no secret: %v", address, err)
		}
		if _, _, err := new(Secret).admit(address); err != nil {
			t.Errorf("%s with a secret: %v", address, err)
		}
	}
	// No such host can be bound or dialled, even if the guard were gone.
	const impossible = "no host:1"
	_, listenErr := Listen(impossible, 1, quiet)
	_, dialErr := Dial(t.Context(), []string{impossible}, quiet)
	for _, err := range []error{listenErr, dialErr} {
		if err == nil || !strings.Contains(err.Error(), "needs TLS and a shared secret") {
			t.Errorf("got %v, want the guard's refusal", err)
		}
	}
}

func TestAnotherVersionIsRefusedByName(t *testing.T) {
	_, err := Dial(t.Context(), []string{worker.Address()}, Options{Version: "v2", Log: quiet.Log})
	if want := worker.Address() + " is refused: it is version v1, and the caller is version v2"; err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestWeightsTravelOnceAndInParts(t *testing.T) {
	weights := must(model.NewWeights(member.Shape(model.Shape{Width: 16, Layers: 1, Experts: 2, ExpertWidth: 8, Vocabulary: 45_000}), 1))
	pool, match, sent := dialled(t), must(matches(1)(0)), 0
	match.Rules.Turns = 1
	worker.shelf.items = nil
	for _, temperature := range []float64{1, 0.5} {
		m := must(member.New(weights, member.Card{Temperature: temperature}))
		team := must(lineUp(evaluation.Team{m, m}))
		encode := team.encoded[team.players[0].Weights]
		team.encoded[team.players[0].Weights] = func() ([]byte, error) {
			sent++
			return encode()
		}
		l := must(pool.open(t.Context(), pool.contacts[0], team))
		go func() { _ = l.listen() }()
		if got, want := must(l.play(t.Context(), match)), playHere(evaluation.Team{m, m}, match); must(store.Hash(got)) != must(store.Hash(want)) {
			t.Errorf("the worker played\n%+v\nand this process\n%+v", got, want)
		}
		if size := len(must(encode())); sent != 1 || size < 4<<20 {
			t.Errorf("%d bytes of weights were sent %d times, want more than gRPC's limit once", size, sent)
		}
	}
}

func TestABadRequestEndsOnlyItsSession(t *testing.T) {
	pool, match := dialled(t), must(matches(1)(0))
	client := remote.NewRemotingClient(pool.contacts[0].connection)
	asked := func(r request) *remote.RemoteMessage { return must(pack(requestFormat, r)) }
	seated := func(p player) *remote.RemoteMessage { return asked(request{Team: &[2]player{p, p}}) }
	for want, messages := range map[string][]*remote.RemoteMessage{
		"one envelope":       {{}},
		"not a file":         {{MessageType: batchOf([]byte{0x0a, 5, 0xdd, 0xff, 0xff, 0xff, 0xff}, nil)}},
		"out of order":       {asked(request{Match: &match})},
		"no scripted player": {seated(player{Scripted: "pupil.member"}), asked(request{Match: &match})},
		"turns is 0":         {seated(player{Scripted: "exact"}), asked(request{Match: &evaluation.Match{}})},
		"there are 0 weights": {seated(player{Weights: "a hash"}), asked(request{Part: &part{
			must(store.Encode(weightsFormat, model.Weights{Shape: must(model.Preset("small"))})), true,
		}})},
	} {
		stream := must(client.Receive(metadata.AppendToOutgoingContext(t.Context(), versionHeader, quiet.Version)))
		var err error
		for _, message := range messages {
			err = stream.Send(message)
		}
		for err == nil {
			var message *remote.RemoteMessage
			if message, err = stream.Recv(); err == nil {
				_, err = replyIn(message)
			}
		}
		if !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := client.ListProcesses(t.Context(), &remote.ListProcessesRequest{}); status.Code(err) != codes.Unimplemented {
		t.Errorf("listing processes gave %v", err)
	}
	if _, err := pool.open(t.Context(), pool.contacts[0], lineup{}); err != nil {
		t.Errorf("the worker did not go on: %v", err)
	}
}

func TestOtherPlayersStayOnThisMachine(t *testing.T) {
	var said bytes.Buffer
	pool, exact := &Pool{Options: Options{Log: log.New(&said, "", 0)}}, must(scripted.Named("exact"))
	pool.Seat(t.Context(), evaluation.Team{exact, struct{ agents.Agent }{exact}}, nil)
	if !strings.Contains(said.String(), "playing on this machine only") {
		t.Errorf("the log says %q", &said)
	}
}

func playHere(team evaluation.Team, match evaluation.Match) (played conductor.Episode) {
	err := evaluation.Play(context.Background(), actors.Job{Count: 1}, team,
		func(int) (evaluation.Match, error) { return match, nil },
		func(_ int, episode conductor.Episode, failure error) error {
			played = episode
			return failure
		})
	return must(played, err)
}
