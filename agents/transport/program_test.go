//go:build unix

package transport

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestAProgramServesManyCalls(t *testing.T) {
	program := open(t, `exec:n=0; while read -r line; do n=$((n+1)); echo "{\"id\":$n,\"text\":\"call $n\",\"tokens_read\":3}"; done`, Options{})
	for _, want := range []string{"call 1", "call 2"} {
		if got, err := program.Call(t.Context(), Request{}); err != nil || got != (Response{Text: want, TokensRead: 3}) {
			t.Errorf("got %+v, %v, want %q", got, err, want)
		}
	}
}

func TestABrokenProgramIsAtFaultOnceItHasReadARequest(t *testing.T) {
	for cause, broken := range map[string]string{
		"exit status 3":       "exit 3",
		`ends "oops"`:         "echo oops >&2; exit",
		"signal: killed":      "kill -9 $$",
		`wrote "y"`:           "yes",
		"a line of more than": `yes | tr -d '\n'`,
		`not {"id":1`:         `echo '{"id":2,"text":"stale"}'; sleep 600`,
		`wrote "{\"id\":1}"`:  `echo '{"id":1}'; sleep 600`,
	} {
		for _, read := range []string{"", "read -r request; "} {
			t.Run(read+cause, func(t *testing.T) {
				t.Parallel()
				program := open(t, `exec:if mkdir '`+t.TempDir()+`/broke' 2>&-; then `+read+broken+`; fi; echo '{"id":1,"text":"well"}'`, Options{Retries: 3})
				if response, err := program.Call(t.Context(), Request{}); read == "" {
					wantError(t, err, cause)
				} else if err != nil || !strings.Contains(response.Fault, cause) {
					t.Errorf("got %+v, %v", response, err)
				}
				for range 2 {
					if response, err := program.Call(t.Context(), Request{}); err != nil || response.Text != "well" {
						t.Errorf("a later call got %+v, %v", response, err)
					}
				}
			})
		}
	}
}

func TestAProgramThatCannotStartIsAnOutage(t *testing.T) {
	for _, command := range []string{"./no-such-player", "head -n 1 | ./no-such-player", "if"} {
		_, err := open(t, "exec:"+command, Options{}).Call(t.Context(), Request{Observation: strings.Repeat("fills the pipe", 10_000)})
		wantError(t, err, "read no request")
	}
}

func TestAHungProgramIsKilledWithItsChildren(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := syscall.Mkfifo("alive", 0o600); err != nil {
		t.Fatal(err)
	}
	alive, err := os.OpenFile("alive", os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer alive.Close()
	program := open(t, "exec:sleep 3600 >alive & yes >&2", Options{Timeout: 200 * time.Millisecond})
	_, err = program.Call(t.Context(), Request{})
	wantError(t, err, "no answer within 200ms")
	// The pipe ends only once the child that writes to it is gone.
	if _, err := io.ReadAll(alive); err != nil {
		t.Error(err)
	}
}

func TestAnEditedScriptIsAnotherPlayer(t *testing.T) {
	script := filepath.Join(t.TempDir(), "player.sh")
	identity := func(text string) string {
		if err := os.WriteFile(script, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return open(t, "exec:sh "+script, Options{}).Identity()
	}
	if first := identity("one"); first == identity("two") || first != identity("one") {
		t.Error("the identity does not follow the script")
	}
}

func FuzzReadLine(f *testing.F) {
	f.Add([]byte(`{"id":1,"text":"01234567 accept","tokens_read":3}`))
	f.Add([]byte(`{"id":1,"text":"` + testKey + `"}`))
	f.Add([]byte(`{"id":1,"text":null,"tokens_written":-1}`))
	f.Fuzz(func(t *testing.T, line []byte) {
		response, err := readLine(line, 1, secrets{testKey})
		if strings.Contains(fmt.Sprint(response, err), testKey) {
			t.Errorf("the key is in %+v, %v", response, err)
		}
		if _, nextErr := readLine(line, 2, secrets{testKey}); err == nil && nextErr == nil {
			t.Error("one line answers two requests")
		}
		if err != nil && response != (Response{}) || response.TokensRead < 0 || response.TokensWritten < 0 {
			t.Errorf("got %+v, %v", response, err)
		}
	})
}
