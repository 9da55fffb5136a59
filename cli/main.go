package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/frugal/frugal/agents/transport"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/release"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/internal/store/seal"
	"github.com/frugal/frugal/internal/text/terminal"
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

// Main runs the command that the program's arguments give, with these games to
// choose from, and exits. The first game is the default.
func Main(games ...*game.Any) { mainFor(seal.UserAccount(), games...) }

func mainFor(account seal.Account, games ...*game.Any) {
	ctx, stop := signal.NotifyContext(transport.FollowHost(context.Background()), os.Interrupt, syscall.SIGTERM)
	// The first signal asks the work to stop. A second kills the process.
	context.AfterFunc(ctx, stop)

	root := newRoot(games...)
	root.Use = release.Program()
	store.Arguments = transport.PublicArguments(os.Args[1:])
	nameHelp(root)
	output := terminal.NewOutput(os.Stdout)
	root.SetOut(output)
	root.SetErr(terminal.NewOutput(os.Stderr))
	err := root.ExecuteContext(account.For(ctx))
	err = cmp.Or(err, output.Err())
	switch {
	case err == nil:
		os.Exit(0)
	case ctx.Err() != nil && (errors.Is(err, context.Canceled) || errors.Is(err, context.Cause(ctx))):
		printNotice(root, "interrupted: run the same command again to finish")
		if stopped, ok := errors.AsType[inFolderError](err); ok {
			fmt.Fprintf(root.ErrOrStderr(), "The work so far is kept, and '%s status %s' shows it.\n", root.Name(), stopped.dir)
		}
		os.Exit(statusInterrupted)
	default:
		printNotice(root, err.Error())
		os.Exit(statusFailed)
	}
}
