package workers

import (
	"context"
	"fmt"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/asynkron/protoactor-go/remote"
	"github.com/vmihailenco/msgpack/v5"
	"google.golang.org/grpc/metadata"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/games/assignment"
	"github.com/frugal/frugal/internal/store"
)

// contentOf returns a value as it lies inside a message's checksums.
func contentOf(format store.Format, value any) []byte {
	var content msgpack.RawMessage
	return must(content, store.Decode(must(store.Encode(format, value)), format, &content))
}

func FuzzRequest(f *testing.F) {
	team := must(lineUp(assignment.Game, evaluation.Team{exact, exact}))
	for _, r := range []request{{Match: must(store.Marshal(matchOn(0)))}, {Team: &team.roster}, {Part: &part{[]byte("weights"), true}}, {Hello: true}} {
		f.Add(contentOf(requestFormat, r))
	}
	client := remote.NewRemotingClient(dialled(f).contacts[0].connection)
	f.Fuzz(func(t *testing.T, content []byte) {
		message, err := pack(requestFormat, msgpack.RawMessage(content))
		if err != nil {
			return
		}
		ctx, hangUp := context.WithCancel(metadata.AppendToOutgoingContext(t.Context(), versionHeader, quiet.Version))
		defer hangUp()
		l, err := openLink(ctx, client, team)
		if err != nil {
			t.Fatalf("the worker did not go on: %v", err)
		}
		if err := l.transmit(message); err != nil {
			return
		}
		if answer, err := l.stream.Recv(); err == nil {
			if r, err := replyIn(answer); err == nil && r.Result == nil {
				t.Errorf("the answer is neither an episode nor a refusal: %+v", r)
			}
		}
	})
}

func FuzzReply(f *testing.F) {
	match := matchOn(0)
	played := must(resultOf(must(store.Marshal(match)), playHere(assignment.Game, evaluation.Team{exact, exact}, match)))
	for _, r := range []reply{played, {Welcome: &welcome{2, []string{"a hash"}}}, {Failure: "a cause"}} {
		f.Add(contentOf(replyFormat, r))
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		messages := []*remote.RemoteMessage{{MessageType: batchOf(content, nil)}}
		if sound, err := pack(replyFormat, msgpack.RawMessage(content)); err == nil {
			messages = append(messages, sound)
		}
		for _, message := range messages {
			if r, err := replyIn(message); err == nil && r.Failure != "" {
				t.Errorf("the failure %q was taken for an answer", r.Failure)
			} else if err == nil && r.Result != nil {
				if episode, err := assignment.Game.DecodeEpisode(r.Result.Entry.Episode); err == nil {
					assignment.Game.Outcome(episode) // the coordinator reads it next, and must not panic
				}
			}
		}
	})
}

// FuzzSecretAndAddress only parses: nothing is bound or dialled.
func FuzzSecretAndAddress(f *testing.F) {
	for _, text := range []string{secretPrefix + strings.Repeat("0a", len(Secret{})) + "\r\n", "localhost:1", "[::1]:7070", ":0"} {
		f.Add(text)
	}
	path := filepath.Join(f.TempDir(), "secret")
	f.Fuzz(func(t *testing.T, text string) {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if secret, err := ReadSecret(path); err == nil && !strings.EqualFold(strings.TrimSpace(text), fmt.Sprintf("%s%x", secretPrefix, secret[:])) {
			t.Errorf("%q was read as %x", text, secret[:])
		}
		if host, _, err := (*Secret)(nil).admit(text); err == nil && !netip.MustParseAddr(host).IsLoopback() {
			t.Errorf("%q goes without a secret", text)
		}
	})
}
