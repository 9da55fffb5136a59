//go:build unix

package cli

import (
	"bytes"
	"os"
	"os/exec"
	"regexp"
	"sync"
	"testing"
	"time"
)

// patience is how long a test waits for something that should come at once.
const patience = time.Minute

// A process is a running frugal command. It is killed when its test ends.
type process struct {
	*exec.Cmd
	t              *testing.T
	stdout, stderr transcript
	ended          chan struct{}
}

// A transcript may be read while a process writes it.
type transcript struct {
	mutex sync.Mutex
	text  bytes.Buffer
}

func (t *transcript) Write(data []byte) (int, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.text.Write(data)
}

func (t *transcript) String() string {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.text.String()
}

// launch starts the frugal that TestMain put on the path.
func launch(t *testing.T, dir string, args ...string) *process {
	t.Helper()
	p := &process{Cmd: exec.CommandContext(t.Context(), "frugal", args...), t: t, ended: make(chan struct{})}
	p.Dir, p.Stdout, p.Stderr = dir, &p.stdout, &p.stderr
	p.Env = append(os.Environ(), "TMPDIR="+t.TempDir()) // a killed process cannot clear up after itself
	if err := p.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		_ = p.Wait() // ProcessState has the outcome
		close(p.ended)
	}()
	t.Cleanup(func() { <-p.ended })
	return p
}

// exit waits for an exit status, and returns the standard output.
func (p *process) exit(want int) string {
	p.t.Helper()
	if <-p.ended; p.ProcessState.ExitCode() != want {
		p.t.Fatalf("%v: %v, want status %d\n%s", p.Args, p.ProcessState, want, &p.stderr)
	}
	return p.stdout.String()
}

func (p *process) signal(s os.Signal) {
	p.t.Helper()
	if err := p.Process.Signal(s); err != nil {
		p.t.Fatalf("%v: %v\n%s", p.Args, err, &p.stderr)
	}
}

// await returns the last group of a pattern once it is on standard error, and calls pause until then.
func (p *process) await(pattern string, pause func()) string {
	p.t.Helper()
	wanted := regexp.MustCompile(pattern)
	for start := time.Now(); time.Since(start) < patience; pause() {
		if found := wanted.FindStringSubmatch(p.stderr.String()); found != nil {
			return found[len(found)-1]
		}
	}
	p.t.Fatalf("%v never wrote %q:\n%s", p.Args, pattern, &p.stderr)
	return ""
}

func nap() { time.Sleep(10 * time.Millisecond) }
