// Frugal studies how well two small models solve a problem by talking within a
// budget. Run "frugal --help" for its commands.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
)

const (
	statusFailed      = 1
	statusInterrupted = 130 // what a shell reports after Ctrl-C
)

// inFolderError is an error that stopped the work in a folder.
type inFolderError struct {
	error
	dir string
}

func (e inFolderError) Unwrap() error { return e.error }

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// The first signal asks the work to stop. A second kills the process.
	context.AfterFunc(ctx, stop)

	err := newRoot().ExecuteContext(ctx)
	switch {
	case err == nil:
	case ctx.Err() != nil && (errors.Is(err, context.Canceled) || errors.Is(err, context.Cause(ctx))):
		fmt.Fprintln(os.Stderr, "frugal: interrupted: run the same command again to finish")
		if stopped, ok := errors.AsType[inFolderError](err); ok {
			fmt.Fprintf(os.Stderr, "The work so far is kept, and 'frugal status %s' shows it.\n", stopped.dir)
		}
		os.Exit(statusInterrupted)
	default:
		fmt.Fprintln(os.Stderr, "frugal:", err)
		os.Exit(statusFailed)
	}
}
