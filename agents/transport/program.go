package transport

import (
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"sync"

	"github.com/frugal/frugal/internal/store"
)

// A program is a command, run once for each call in flight. A process that
// fails a call is killed, and the next call starts another.
type program struct {
	command     string
	environment []string
	keys        secrets
	identity    string
	files       files
	idle        chan *process
}

var redirection = regexp.MustCompile(`(?:>|\btee(?: +-a)?) +\S+`)

func newProgram(command string, keys secrets, options Options) (*program, error) {
	words := strings.Fields(redirection.ReplaceAllString(command, ">"))
	if len(words) == 0 {
		return nil, errors.New("exec: needs a command, as in 'exec:python3 player.py'")
	}
	identity, err := store.Hash([]any{Public(command), firstFile(words[:1]), firstFile(words[1:])})
	return &program{command, environmentWithout(options.Withheld), keys, identity, filesOf(command), make(chan *process, options.InFlight)}, err
}

func (p *program) Identity() string { return p.identity }

func (p *program) Traits() Traits { return Traits{Files: p.files.digests()} }

func (p *program) Close() error {
	var stopping sync.WaitGroup
	for len(p.idle) > 0 {
		running := <-p.idle
		stopping.Go(func() { running.stop(grace) })
	}
	stopping.Wait()
	return nil
}

func (p *program) Call(ctx context.Context, request Request) (response Response, err error) {
	var running *process
	select {
	case running = <-p.idle:
	default:
		if path := p.files.edited(); path != "" {
			return Response{}, attemptError{error: fmt.Errorf("the program was not started again, since %s was edited during play", path), outage: true}
		}
		if running, err = start(p.command, p.environment); err != nil {
			return Response{}, attemptError{error: fmt.Errorf("the program did not start: %w", err), outage: true}
		}
	}
	if response, err = running.exchange(ctx, request, p.keys); err == nil {
		p.idle <- running
		return response, nil
	}

	patience, ended := grace, errors.Is(err, io.EOF)
	if ctx.Err() != nil {
		patience = 0
	}
	read := running.stop(patience)
	if ended && !read && running.calls > 1 {
		return p.Call(ctx, request) // it had left after its last answer
	}
	if ended {
		err = fmt.Errorf("ended without an answer (%v)", running.cmd.ProcessState)
	}
	if said := strings.TrimSpace(p.keys.scrub(string(running.stderr))); said != "" {
		const shown = 400
		err = fmt.Errorf("%w; its standard error ends %q", err, said[max(0, len(said)-shown):])
	}
	// A pipeline may have read the request for a command that the shell could not run.
	const cannotRun, notFound = 126, 127
	status := running.cmd.ProcessState.ExitCode()
	if running.calls == 1 && (!read || status == cannotRun || status == notFound) {
		return Response{}, attemptError{error: fmt.Errorf("the program read no request, and %w", err), outage: true}
	}
	return Response{Fault: "the program " + err.Error()}, nil
}
