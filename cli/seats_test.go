//go:build unix

package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/frugal/frugal/agents/transport"
	"github.com/frugal/frugal/evaluation"
)

const everyArm = "S-local,S-pooled,S-pooled-reflect,T-one-shot,T-proposal-only,T-dialogue,T-corrupt,T-drip,T-questions-withheld"

// A chatServer is an endpoint on loopback.
type chatServer struct {
	source string
	calls  atomic.Int64
}

type chatRequest struct {
	Model    string
	Messages []transport.Message
	key      string
	number   int64
}

func serveChat(t *testing.T, answer func(http.ResponseWriter, chatRequest)) *chatServer {
	s := &chatServer{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		request := chatRequest{key: strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "), number: s.calls.Add(1)}
		if err := json.NewDecoder(r.Body).Decode(&request); err != nil {
			t.Error(err)
		}
		answer(w, request)
	}))
	t.Cleanup(server.Close)
	s.source = "chat:" + server.URL + "/v1"
	return s
}

// playLegally never gives one reply twice, and echoes the key in its reasoning.
func playLegally(w http.ResponseWriter, request chatRequest) {
	move := "none"
	if prompt := request.Messages[len(request.Messages)-1].Content; strings.Contains(prompt, "Your partner proposes") {
		move = "accept"
	} else if strings.Contains(prompt, "A proposal is free") {
		move = "propose"
	}
	text := fmt.Sprintf("<think>%d %s</think>%s %s", request.number, request.key, "0123456701234567"[request.number%8:][:8], move)
	fmt.Fprintf(w, `{"choices":[{"message":{"content":%q}}],"usage":{"prompt_tokens":100,"completion_tokens":3}}`, text)
}

func resultIn(t *testing.T, output string) (result evaluation.Result) {
	t.Helper()
	if err := json.Unmarshal([]byte(output), &result); err != nil {
		t.Fatal(err)
	}
	return result
}

func wantLegalPlay(t *testing.T, result evaluation.Result) {
	t.Helper()
	for name := range strings.SplitSeq(everyArm, ",") {
		if arm := result.Arms[name]; arm.Episodes != result.Count || arm.LegalRate != 1 || arm.Parsing == nil {
			t.Errorf("%s: %+v", name, arm)
		}
	}
}

func TestEachSeatHasItsOwnEndpointModelKeyAndPrompt(t *testing.T) {
	dir := t.TempDir()
	t.Setenv(transport.DefaultKeyVariable, "key of first")
	t.Setenv("OTHER_KEY", "key of second")
	const template = `{{if .Pending}}Your partner proposes{{else if .FreeProposal}}A proposal is free{{end}}.`
	if err := os.WriteFile(filepath.Join(dir, "short.tmpl"), []byte(template), 0o600); err != nil {
		t.Fatal(err)
	}
	serve := func(model string, messages int) *chatServer {
		return serveChat(t, func(w http.ResponseWriter, request chatRequest) {
			if request.Model != model || request.key != "key of "+model || len(request.Messages) != messages {
				t.Errorf("%s was sent %+v", model, request)
			}
			playLegally(w, request)
		})
	}
	first, second := serve("first", 2), serve("second", 1)
	result := resultIn(t, launch(t, dir, "eval", "--count", "2", "--arms", everyArm, "--json", "--player", first.source, "--model", "first",
		"--key-variable", transport.DefaultKeyVariable,
		"--partner", second.source, "--partner-model", "second", "--partner-key-variable", "OTHER_KEY", "--partner-prompt", "short.tmpl").exit(0))
	wantLegalPlay(t, result)
	if first.calls.Load() == 0 || second.calls.Load() == 0 {
		t.Errorf("the seats got %d and %d calls", first.calls.Load(), second.calls.Load())
	}
	if arm := result.Arms["S-local"]; arm.Cost.TokensRead != 200 || arm.Cost.TokensWritten != 6 || arm.Parsing.AfterCleanUp != 1 {
		t.Errorf("two calls are reported as %+v, %+v", arm.Cost, arm.Parsing)
	}
}

func TestAKeyGoesOnlyWhereItWasNamed(t *testing.T) {
	t.Setenv(transport.DefaultKeyVariable, "the default key")
	t.Setenv("OTHER_KEY", "the named key")
	expecting := func(key string) string {
		return serveChat(t, func(w http.ResponseWriter, request chatRequest) {
			if request.key != key {
				t.Errorf("got the key %q, want %q", request.key, key)
			}
			playLegally(w, request)
		}).source
	}
	const program = `exec:env >> seen; while read -r request; do echo '{"id":1,"text":"01234567"}'; exit; done`
	dir, eval := t.TempDir(), strings.Fields("eval --count 2 --arms T-one-shot --model m")
	for i, seats := range [][]string{
		{"--player", expecting("")},
		{"--player", expecting("the named key"), "--partner", expecting(""), "--key-variable", "OTHER_KEY"},
		{"--player", expecting("the named key"), "--partner", program, "--key-variable", "OTHER_KEY"},
		{"--player", program, "--partner", expecting("the named key"), "--partner-key-variable", "OTHER_KEY"},
	} {
		launch(t, dir, slices.Concat(eval, seats, []string{"--out", strconv.Itoa(i)})...).exit(0)
	}
	if seen, err := os.ReadFile(filepath.Join(dir, "seen")); err != nil || strings.Contains(string(seen), "the named key") || strings.Contains(string(seen), "the default key") {
		t.Errorf("a program inherited a key, %v", err)
	}
}

func TestAServerThatHasMovedResumes(t *testing.T) {
	for _, work := range []string{"--count 30 --arms S-local --out run", "--count 30 --arms S-local", "--count 1 --rules dialop --out run"} {
		dir, before, after := t.TempDir(), serveChat(t, playLegally), serveChat(t, playLegally)
		eval := strings.Fields("eval --model m " + work + " --player")
		launch(t, dir, append(eval, before.source, "--max-calls", "4")...).exit(1)
		launch(t, dir, append(eval, after.source+"/")...).exit(0)
		if after.calls.Load() != 26 {
			t.Errorf("%s: the last 26 replies took %d calls", work, after.calls.Load())
		}
	}
}

func TestAProgramAndItsChildrenEndWithFrugal(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGHUP, syscall.SIGKILL} {
		dir := t.TempDir()
		if err := syscall.Mkfifo(filepath.Join(dir, "alive"), 0o600); err != nil {
			t.Fatal(err)
		}
		eval := launch(t, dir, "eval", "--count", "1", "--arms", "S-local", "--player", "exec:exec 3>alive; sleep 3600 & sleep 3600")
		alive, err := os.Open(filepath.Join(dir, "alive")) // waits for the program
		if err != nil {
			t.Fatal(err)
		}
		if err := eval.Process.Signal(signal); err != nil {
			t.Fatal(err)
		}
		// The pipe ends only once all that hold it are gone.
		if _, err := io.ReadAll(alive); err != nil {
			t.Error(err)
		}
		alive.Close()
	}
}

func TestOnlyALadderCallsAnEndpointAgain(t *testing.T) {
	dir, server := t.TempDir(), serveChat(t, playLegally)
	guest := []string{"--player", server.source, "--model", "m"}
	eval := append([]string{"eval", "--count", "3", "--partner", "scripted:exact", "--out", "run", "--json"}, guest...)
	first := launch(t, dir, eval...).exit(0)
	played := server.calls.Load()

	if again := launch(t, dir, eval...).exit(0); again != first {
		t.Errorf("resumed as\n%s\nafter\n%s", again, first)
	}
	for _, command := range []string{"replay", "verify", "export"} {
		launch(t, dir, command, "run").exit(0)
	}
	launch(t, dir, "verify", "run", "--play").exit(1)
	unnamed := launch(t, dir, "replay", "run", "--ladder")
	unnamed.exit(1)
	announced, _ := strconv.ParseInt(unnamed.await(`needs at most (\d+) new calls`, nap), 10, 64)
	if calls := server.calls.Load(); calls != played {
		t.Fatalf("%d calls followed the first run", calls-played)
	}

	// The normal step must repeat the run, which this server would not do if asked.
	launch(t, dir, append([]string{"replay", "run", "--ladder"}, guest...)...).exit(0)
	if made := server.calls.Load() - played; made == 0 || made > announced {
		t.Errorf("the ladder made %d calls, and announced %d", made, announced)
	}
	launch(t, dir, "verify", "run").exit(0)
}

func TestAnEndpointsFailureFailsOnlyItsEpisode(t *testing.T) {
	for name, fail := range map[string]func(http.ResponseWriter){
		"error body":   func(w http.ResponseWriter) { fmt.Fprint(w, `{"error":{"message":"01234567 accept"}}`) },
		"no choices":   func(w http.ResponseWriter) { fmt.Fprint(w, `{"choices":[]}`) },
		"null content": func(w http.ResponseWriter) { fmt.Fprint(w, `{"choices":[{"message":{"content":null}}]}`) },
		"rate limit": func(w http.ResponseWriter) {
			w.Header().Set("Retry-After", "1")
			w.WriteHeader(http.StatusTooManyRequests)
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			// An episode takes two calls. The first one's second call fails, and so does its retry.
			dir, server := t.TempDir(), serveChat(t, func(w http.ResponseWriter, request chatRequest) {
				if request.number == 2 || request.number == 3 {
					fail(w)
				} else {
					playLegally(w, request)
				}
			})
			eval := strings.Fields("eval --count 2 --arms T-dialogue --workers 1 --retries 1 --out run --json --model m --player " + server.source)
			broken := resultIn(t, launch(t, dir, eval...).exit(1)).Arms["T-dialogue"]
			stored, err := evaluation.Open(filepath.Join(dir, "run"))
			if err != nil {
				t.Fatal(err)
			}
			for entry, err := range stored.Entries() {
				if err != nil || broken.Episodes != 1 || broken.Failed != 1 || !entry.Failed() && entry.Score() != broken.Mean {
					t.Errorf("%+v is summed up as %+v, %v", entry, broken, err)
				}
			}
			mended := resultIn(t, launch(t, dir, eval...).exit(0)).Arms["T-dialogue"]
			if mended.Episodes != 2 || server.calls.Load() != 6 {
				t.Errorf("%d episodes took %d calls, want 2 for 4 good calls and 2 bad", mended.Episodes, server.calls.Load())
			}
		})
	}
}

func TestTheKeyReachesNoFileOrOutput(t *testing.T) {
	const key = "sk-0123456789-test"
	t.Setenv(transport.DefaultKeyVariable, key)
	dir, server := t.TempDir(), serveChat(t, func(w http.ResponseWriter, request chatRequest) {
		if request.number == 1 {
			http.Error(w, "incorrect key: "+request.key, http.StatusUnauthorized)
		} else {
			playLegally(w, request)
		}
	})
	eval := launch(t, dir, "eval", "--count", "2", "--player", server.source, "--model", "m", "--key-variable", transport.DefaultKeyVariable)
	all := eval.exit(1) + eval.stderr.String()
	decoder, err := zstd.NewReader(nil)
	if err != nil {
		t.Fatal(err)
	}
	defer decoder.Close()
	err = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		if err == nil && filepath.Ext(path) == ".zst" {
			data, err = decoder.DecodeAll(data, nil)
		}
		all += path + string(data)
		return err
	})
	if err != nil || strings.Contains(all, key) || !strings.Contains(all, "incorrect key: [key]") || !strings.Contains(all, "/think") {
		t.Errorf("%v:\n%s", err, all)
	}
}

func TestThePythonExamplePlaysEveryArm(t *testing.T) {
	if _, err := exec.LookPath("python3"); err != nil && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	result := resultIn(t, launch(t, moduleRoot, "eval", "--player", "exec:python3 examples/player.py",
		"--count", "20", "--arms", everyArm, "--in-flight", "2", "--out", t.TempDir(), "--json").exit(0))
	wantLegalPlay(t, result)
	if talk := result.Arms["T-dialogue"]; talk.Parsing.AsWritten != 1 || talk.Mean <= result.Arms["S-local"].Mean {
		t.Errorf("its talk is worth nothing: %+v", talk)
	}
}
