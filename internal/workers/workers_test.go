package workers

import (
	"bytes"
	"context"
	"io"
	"log"
	"net"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/asynkron/protoactor-go/remote"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"github.com/frugal/frugal/agents"
	"github.com/frugal/frugal/agents/member"
	"github.com/frugal/frugal/agents/member/core"
	"github.com/frugal/frugal/agents/players"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/assignment"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/model"
)

// All tests share a worker, because starting a node replaces gRPC's global logger.
var (
	worker *Worker
	quiet  = Options{Version: "v1", Log: log.New(io.Discard, "", 0)}
)

func TestMain(m *testing.M) {
	game.Register(relay)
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

var exact = assignment.Game.Scripts["exact"]

func matchOn(board int) game.Match[any, any] {
	set := boards.Drawn(must(boards.Named("main")), boards.Test, 1, board+1)
	return must(assignment.Game.Match(set, board, conductor.DefaultRules(), 1))
}

// playsAlike fails a test unless the worker plays a match as this process does. It returns how many members the worker lacked.
func playsAlike(t *testing.T, g *game.Any, team evaluation.Team, match game.Match[any, any]) (sent int) {
	t.Helper()
	pool, lined := dialled(t), must(lineUp(g, team))
	for hash := range lined.members {
		if _, shelved := worker.shelf.get(hash); shelved {
			delete(lined.members, hash) // so that asking for it is an error
		}
	}
	l := must(pool.open(t.Context(), pool.contacts[0], lined))
	go func() { _ = l.listen() }()
	if got, want := must(l.play(t.Context(), match)), playHere(g, team, match); must(store.Hash(got)) != must(store.Hash(want)) {
		t.Errorf("the worker played\n%+v\nand this process\n%+v", got, want)
	}
	return len(lined.members)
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

func TestAMemberTravelsOnceAndInParts(t *testing.T) {
	weights := must(model.NewWeights(member.Shape(model.Shape{Width: 32, Layers: 1, Experts: 2, ExpertWidth: 8, Vocabulary: 45_000}), 1))
	m, match, rules := must(member.New(weights, core.Card{Temperature: 0.5})), matchOn(0), conductor.DefaultRules()
	rules.Turns = 1
	match.Rules, match.Learning = rules, true
	worker.shelf.items, worker.shelf.size = nil, 0
	sent := 0
	for range 2 {
		sent += playsAlike(t, assignment.Game, evaluation.Team{m, m}, match)
	}
	if size := len(must(m.MarshalBinary())); sent != 1 || size < 4<<20 {
		t.Errorf("%d bytes were sent %d times, want more than gRPC's limit once", size, sent)
	}
}

func TestAScriptOfTheFirstReleaseKeepsItsTies(t *testing.T) {
	namesake, differed := players.As(exact, exact.Name()), false
	for board := range 10 {
		team, match := evaluation.Team{namesake, exact}, matchOn(board)
		playsAlike(t, assignment.Game, team, match)
		differed = differed || must(store.Hash(playHere(assignment.Game, team, match))) != must(store.Hash(playHere(assignment.Game, evaluation.Team{exact, exact}, match)))
	}
	if !differed {
		t.Error("no board tells the two apart")
	}
}

// A wrapped member has the name, identity and bytes of the one inside.
type wrapped struct{ *member.Member }

func TestABadRequestEndsOnlyItsSession(t *testing.T) {
	pool, frozen := dialled(t), must(member.Builtin("frozen"))
	client := remote.NewRemotingClient(pool.contacts[0].connection)
	asked := func(r request) *remote.RemoteMessage { return must(pack(requestFormat, r)) }
	seatedIn := func(game string, p player) *remote.RemoteMessage {
		return asked(request{Team: &roster{game, []player{p}, []int{0, 0}}})
	}
	seated := func(p player) *remote.RemoteMessage { return seatedIn(game.First, p) }
	sending := func(data []byte, is likeness) []*remote.RemoteMessage {
		return []*remote.RemoteMessage{seated(player{Hash: hashOf(data), Is: is}), asked(request{Part: &part{data, true}})}
	}
	match, script := asked(request{Match: must(store.Marshal(matchOn(0)))}), player{Script: "exact", Is: likenessOf(exact)}
	noRules := matchOn(0)
	noRules.Rules = conductor.Rules{}
	badRules := matchOn(0) // for members, whose other episodes are then waiting for their matches
	badRules.Rules = conductor.Rules{Turns: -1}
	taught := must(member.Builtin("taught")) // which no other case leaves on the shelf
	worker.shelf.items, worker.shelf.size = nil, 0
	for want, messages := range map[string][]*remote.RemoteMessage{
		"one envelope":               {{}},
		"not a file":                 {{MessageType: batchOf([]byte{0x0a, 5, 0xdd, 0xff, 0xff, 0xff, 0xff}, nil)}},
		"out of order":               {match},
		`has no game "chess"`:        {seatedIn("chess", script)},
		"no scripted player":         {seated(player{Script: "pupil.member"}), match},
		"a place for none":           {asked(request{Team: &roster{game.First, []player{script}, []int{0, 1}}})},
		"and a worker seats":         {asked(request{Team: &roster{Players: slices.Repeat([]player{script}, mostPlayers+1)}})},
		"the team has 1 players":     {asked(request{Team: &roster{game.First, []player{script}, []int{0}}}), match},
		"turns is 0":                 {seated(script), asked(request{Match: must(store.Marshal(noRules))})},
		"turns is -1":                append(sending(must(taught.MarshalBinary()), likenessOf(taught)), asked(request{Match: must(store.Marshal(badRules))})),
		"unexpected contents":        {seated(script), asked(request{Match: must(store.Marshal("a match"))})},
		"that arrived is not a hash": {seated(player{Hash: "a hash"}), asked(request{Part: &part{[]byte("bytes"), true}})},
		`not "member"`:               sending(must(store.Encode(requestFormat, request{})), likenessOf(frozen)),
		"a *member.Member, would be": sending(must(frozen.MarshalBinary()), likeness{game.Seat{Name: frozen.Name(), Identity: "another"}, "*member.Member"}),
		"workers.wrapped, would be":  sending(must(frozen.MarshalBinary()), likenessOf(wrapped{frozen})),
		"a panic":                    {seatedIn(relay.Name, player{Hash: hashOf(nil)}), asked(request{Part: &part{Last: true}})},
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

func TestAnAnswerToAnotherMatchIsCaught(t *testing.T) {
	team, asked, other := evaluation.Team{exact, exact}, matchOn(0), matchOn(0)
	other.Board = matchOn(1).Board // the seed, the rules and the opener are the same
	stand := &standIn{answers: map[string]*remote.RemoteMessage{}}
	stand.record(asked, must(resultOf(must(store.Marshal(other)), playHere(assignment.Game, team, other))))
	pool := stand.serve(t, quiet)
	l := must(pool.open(t.Context(), pool.contacts[0], must(lineUp(assignment.Game, team))))
	go func() { _ = l.listen() }()
	if _, err := l.play(t.Context(), asked); err == nil || !strings.Contains(err.Error(), "the episode that was asked for") {
		t.Errorf("got %v", err)
	}
}

// A variant has its game's name, and might have other rules.
type variant struct{ assignment.Rulebook }

func TestOtherPlayersAndGamesStayOnThisMachine(t *testing.T) {
	for g, partner := range map[*game.Any]game.Player{assignment.Game: struct{ agents.Agent }{exact.(agents.Agent)}, game.New(variant{}): exact} {
		var said bytes.Buffer
		pool := &Pool{Options: Options{Log: log.New(&said, "", 0)}}
		pool.Seat(t.Context(), g, evaluation.Team{exact, partner}, nil)
		if !strings.Contains(said.String(), "playing on this machine only") {
			t.Errorf("the log says %q", &said)
		}
	}
}

func playHere(g *game.Any, team evaluation.Team, match game.Match[any, any]) (played game.Entry[any]) {
	one := evaluation.Matches{Game: g, Team: team, Count: 1, At: func(int) (game.Match[any, any], error) { return match, nil }}
	err := one.Play(context.Background(), evaluation.Options{}, func(_ int, entry evaluation.Entry) error {
		played = entry.Entry
		return nil
	})
	return must(played, err)
}

// A standIn is a worker that knows its answers, and welcomes any other request.
type standIn struct {
	remote.UnimplementedRemotingServer
	answers map[string]*remote.RemoteMessage // by request
}

// record returns the bytes of the exchange.
func (s *standIn) record(match game.Match[any, any], r reply) int {
	question, answer := must(payloadOf(must(pack(requestFormat, request{Match: must(store.Marshal(match))})))), must(pack(replyFormat, r))
	s.answers[string(question)] = answer
	return len(question) + len(must(payloadOf(answer)))
}

func (s *standIn) serve(t testing.TB, options Options) *Pool {
	server := grpc.NewServer(grpc.Creds(must(options.Secret.credentials())))
	remote.RegisterRemotingServer(server, s)
	listener := must(new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0"))
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(server.Stop)
	pool := must(Dial(t.Context(), []string{listener.Addr().String()}, options))
	t.Cleanup(pool.Close)
	return pool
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
