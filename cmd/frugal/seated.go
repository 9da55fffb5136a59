package main

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/frugal/frugal/internal/evaluation"
	"github.com/frugal/frugal/internal/players"
	"github.com/frugal/frugal/internal/transport"
)

// playSeated has play work in dir, keeps the guests' replies there, and says what
// they cost. Replies in the other folders are used too. It closes the seats.
func playSeated[R any](
	cmd *cobra.Command, seated *players.Seated, workers int,
	play func(evaluation.Options) (R, error), dir string, others ...string,
) (R, error) {
	seated.Journal.KeepIn(dir, others...)
	if seated.HasGuests() {
		// An episode spends its time waiting for a guest, not on a core.
		workers = cmp.Or(workers, guestSettings(cmd)[0].InFlight)
	}
	options, closeProgress := evaluationOptions(cmd, workers)
	result, err := play(options)
	closeProgress()
	err = cmp.Or(err, seated.Close())
	if spent := seated.Journal.Spent(); seated.HasGuests() && (err == nil || spent != transport.Spent{}) {
		fmt.Fprintf(cmd.ErrOrStderr(), "This command got %d new replies, for %d tokens read and %d written\n",
			spent.Replies, spent.TokensRead, spent.TokensWritten)
		if err == nil && spent.Replies == 0 {
			fmt.Fprintln(cmd.ErrOrStderr(), "Stored replies are never asked for again: if the player has changed, give a new --out")
		}
		if spent.Cut > 0 {
			fmt.Fprintf(cmd.ErrOrStderr(), "A limit on tokens cut off %d of them, which count as illegal: for a fair score, raise it and give a new --out\n", spent.Cut)
		}
	}
	return result, err
}
