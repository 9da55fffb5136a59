package transport

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"
	"time"
)

// grace is how long a process has to exit once its input is closed.
const grace = time.Second

// A process is one run of a program.
type process struct {
	cmd           *exec.Cmd
	kill          func()
	input, output *os.File
	// unread is the program's end of its input, where what it never read is left.
	unread *os.File
	sent   chan int // the bytes of the last request that were written
	lines  *bufio.Scanner
	calls  int
	exited chan struct{}
	stderr tail // read only after exited
}

func start(command string, environment []string) (*process, error) {
	// The pipes of exec.Cmd close when it exits, and could lose a last answer.
	stdin, input, inputErr := os.Pipe()
	output, stdout, outputErr := os.Pipe()
	defer stdout.Close()
	p := &process{cmd: shell(command), input: input, output: output, unread: stdin, lines: bufio.NewScanner(output), exited: make(chan struct{})}
	p.lines.Buffer(nil, maxResponse)
	p.cmd.Stdin, p.cmd.Stdout, p.cmd.Stderr, p.cmd.Env, p.cmd.WaitDelay = stdin, stdout, &p.stderr, environment, grace
	var kill func()
	err := cmp.Or(inputErr, outputErr)
	if err == nil {
		kill, err = startTied(p.cmd)
	}
	if err != nil {
		return nil, errors.Join(err, stdin.Close(), input.Close(), output.Close())
	}
	p.kill = sync.OnceFunc(kill)
	go func() {
		_ = p.cmd.Wait() // the status stays in ProcessState
		p.kill()
		close(p.exited)
	}()
	return p, nil
}

// exchange writes a line and reads one. The error is io.EOF if the output ends.
func (p *process) exchange(ctx context.Context, request Request, keys secrets) (Response, error) {
	p.calls++
	line, err := json.Marshal(struct {
		ID int `json:"id"`
		Request
	}{p.calls, request})
	if err != nil {
		return Response{}, fmt.Errorf("cannot be sent the request: %w", err)
	}
	disarm := context.AfterFunc(ctx, func() { p.output.Close() })
	sent := make(chan int, 1)
	p.sent = sent
	go func() {
		written, _ := p.input.Write(append(line, '\n')) // if this fails, reading says more of why
		sent <- written
	}()
	answered := p.lines.Scan()
	switch {
	case !disarm():
		return Response{}, fmt.Errorf("was stopped: %w", context.Cause(ctx))
	case errors.Is(p.lines.Err(), bufio.ErrTooLong):
		return Response{}, fmt.Errorf("wrote a line of more than %d bytes", maxResponse)
	case !answered:
		return Response{}, io.EOF
	}
	return readLine(p.lines.Bytes(), p.calls, keys)
}

// readLine reads the answer to a request. The id keeps a stray line from being
// taken for the answer to the next one.
func readLine(line []byte, id int, keys secrets) (Response, error) {
	var answer struct {
		ID            int     `json:"id"`
		Text          *string `json:"text"`
		TokensRead    uint32  `json:"tokens_read"`
		TokensWritten uint32  `json:"tokens_written"`
	}
	if err := json.Unmarshal(line, &answer); err != nil || answer.ID != id || answer.Text == nil {
		return Response{}, fmt.Errorf(`wrote %.100q and not {"id":%d,"text":"..."}; all else belongs on standard error`, keys.scrub(string(line)), id)
	}
	return Response{Text: keys.scrubText(*answer.Text), TokensRead: int(answer.TokensRead), TokensWritten: int(answer.TokensWritten)}, nil
}

// stop closes the input, and kills the process if it outlasts the patience. It
// reports whether the process had read any of its last request.
func (p *process) stop(patience time.Duration) (read bool) {
	written, done := 0, p.sent == nil
	if !done {
		select {
		case written = <-p.sent:
			done = true
		case <-time.After(grace): // the pipe is full
		}
	}
	p.input.Close()
	select {
	case <-p.exited:
	case <-time.After(patience):
		p.kill()
		<-p.exited
	}
	if !done {
		written = <-p.sent
	}
	left, _ := io.Copy(io.Discard, p.unread) // it ends, since the input is closed
	p.unread.Close()
	p.output.Close()
	return int(left) < written
}

// A tail keeps the end of what is written to it.
type tail []byte

func (t *tail) Write(more []byte) (int, error) {
	const kept = 4096
	all := append(*t, more...)
	*t = append(all[:0], all[max(0, len(all)-kept):]...)
	return len(more), nil
}
