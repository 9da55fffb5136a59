package cli

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/frugal/frugal/agents/players"
	"github.com/frugal/frugal/agents/transport"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/store"
)

// playSeated has play work in dir, keeps the guests' replies there, and says what
// they cost. Replies in the other folders are used too. It closes the seats.
func playSeated[R any](
	cmd *cobra.Command, seated *players.Seated, workers int,
	play func(evaluation.Options) (R, error), dir string, others ...string,
) (R, error) {
	if err := cmp.Or(keepPrivate(cmd, dir, others...), seated.Journal.KeepIn(cmd.Context(), dir, others...)); err != nil {
		var none R
		return none, cmp.Or(err, seated.Close())
	}
	if seated.HasGuests() {
		// An episode spends its time waiting for a guest, not on a core.
		workers = cmp.Or(workers, guestSettings(cmd, 1)[0].InFlight)
	}
	options, closeProgress := evaluationOptions(cmd, workers)
	result, err := play(options)
	if seated.Journal.Released() && cmd.Context().Err() == nil {
		result, err = play(options)
	}
	closeProgress()
	if err == nil {
		err = seated.Journal.Confirm(cmd.Context())
	}
	err = cmp.Or(err, seated.Close())
	if spent := seated.Journal.Spent(); seated.HasGuests() && (err == nil || spent != transport.Spent{}) {
		printSpent(cmd.ErrOrStderr(), spent, seated.Journal.Models())
	}
	return result, err
}

// keepPrivate closes a folder to those who cannot read the files that the flags name, or the further sources.
func keepPrivate(cmd *cobra.Command, dir string, sources ...string) error {
	for _, name := range []string{"boards", "prompt", partnerPrefix + "prompt", "study-file"} {
		if flag := cmd.Flag(name); flag != nil {
			sources = append(sources, filesAmong(flag.Value.String())...)
		}
	}
	if len(sources) == 0 {
		return nil
	}
	return store.KeepPrivate(dir, sources...)
}

// filesAmong leaves out the names of what is built in, such as a set or a member.
func filesAmong(names ...string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		info, err := os.Stat(name)
		return err != nil || !info.Mode().IsRegular()
	})
}

func printSpent(w io.Writer, spent transport.Spent, models []string) {
	fmt.Fprintf(w, "This command got %d new replies, for %d tokens read and %d written\n", spent.Replies, spent.TokensRead, spent.TokensWritten)
	for _, model := range models {
		fmt.Fprintf(w, "The server's replies name the model %q\n", model)
	}
	if spent.Checks > 0 {
		fmt.Fprintf(w, "It made %d more calls to check that the player has not changed\n", spent.Checks)
	}
	if spent.Unrepeatable {
		fmt.Fprintln(w, "The program does not repeat its answers, so only its files could be checked: have it draw from each request's seed")
	}
	if spent.Unchecked {
		fmt.Fprintln(w, "Some stored replies come from an earlier Frugal, and cannot be checked: if the player has changed since, give a new --out")
	}
	if spent.Cut > 0 {
		fmt.Fprintf(w, "A limit on tokens cut off %d replies, which count as illegal\n", spent.Cut)
	}
	if spent.Faults > 0 {
		fmt.Fprintf(w, "%d calls failed by the player's own fault, and count as illegal replies; in the first, %s\n", spent.Faults, spent.FirstFault)
	}
}

// folderFor returns the folder for a recipe with these seats, which is out or else is named
// for the recipe's id. It leaves the seats as they are to be stored: with no keys, and with
// an endpoint at the address where the folder was begun, since a server may move.
func folderFor(out, prefix string, seats []game.Seat, id func() (string, error)) (string, error) {
	for seat := range seats {
		if transport.Opens(seats[seat].Source) {
			seats[seat].Source = transport.Public(seats[seat].Source)
		}
	}
	if out != "" {
		takeAddresses(seats, out)
		return out, nil
	}
	named := func() (string, error) {
		name, err := id()
		return filepath.Join("runs", prefix+name), err
	}
	own, err := named()
	if _, missing := os.Stat(own); err != nil || missing == nil || !slices.ContainsFunc(seats, func(s game.Seat) bool { return transport.IsEndpoint(s.Source) }) {
		return own, err
	}
	given := slices.Clone(seats)
	begun, _ := filepath.Glob(filepath.Join("runs", prefix+"*")) // the pattern is sound
	for _, dir := range begun {
		// Finished work at another address may be another model's, served under the same name.
		if finished := takeAddresses(seats, dir); !finished {
			if moved, err := named(); err != nil || moved == dir {
				return dir, err
			}
		}
		copy(seats, given)
	}
	return own, nil
}

// takeAddresses gives the endpoints among the seats the addresses that a folder has for them.
func takeAddresses(seats []game.Seat, dir string) (finished bool) {
	stored, err := evaluation.Open(dir)
	if err != nil {
		return false
	}
	for seat, begun := range stored.Recipe.Players {
		if seat < len(seats) && transport.IsEndpoint(seats[seat].Source) && transport.IsEndpoint(begun.Source) {
			seats[seat].Source = begun.Source
		}
	}
	return stored.Finished() == nil && stored.Failed() == 0
}
