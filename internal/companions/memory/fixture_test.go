package memory

import (
	"context"
	"path/filepath"
	"strings"
	"testing"

	"github.com/frugal/frugal/agents/transport"
	"github.com/frugal/frugal/internal/companions/memory/embedding"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func input(name string, lines ...string) Input {
	return must(Read(strings.NewReader(strings.Join(lines, "\n")), name))
}

func encoderIn(t *testing.T, dir string) embedding.Encoder {
	return must(embedding.Open(t.Context(), dir, transport.Options{}))
}

func stored(t *testing.T, encoder embedding.Encoder, inputs ...Input) *Memory {
	dir := filepath.Join(t.TempDir(), "memory")
	must(Add(t.Context(), dir, inputs, AddOptions{Encoder: encoder}))
	return must(Open(dir, nil))
}

// A script is a player that replies from what it is shown.
type script func(seen observation) string

func (s script) Call(_ context.Context, request transport.Request) (transport.Response, error) {
	return transport.Response{Text: s(request.Observation.(observation))}, nil
}

func saying(reply string) script { return func(observation) string { return reply } }

var plainPrompt = must(ReadPrompt(""))

func ask(t *testing.T, m *Memory, question string, player Player) Answer {
	last, _ := m.Stage()
	return must(m.Ask(t.Context(), question, AskOptions{Player: player, Prompt: plainPrompt, Lines: 5, Stage: last}))
}
