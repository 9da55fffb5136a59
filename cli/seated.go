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
) (result R, err error) {
	if err := keepPrivate(cmd, dir, others...); err != nil {
		return result, cmp.Or(err, seated.Close())
	}
	result, err = withOptions(cmd, workersFor(cmd, workers, seated.HasGuests()), func(options evaluation.Options) (played R, err error) {
		err = seated.Play(cmd.Context(), func() (err error) {
			played, err = play(options)
			return err
		}, append([]string{dir}, others...)...)
		return played, err
	})
	if seated.HasGuests() {
		printSpent(cmd.ErrOrStderr(), err, &seated.Journal)
	}
	return result, err
}

// workersFor gives guests a worker for each call in flight, since their episodes wait on no core.
func workersFor(cmd *cobra.Command, workers int, guests bool) int {
	if guests {
		return cmp.Or(workers, guestSettings(cmd, 1)[0].InFlight)
	}
	return workers
}

// keepPrivate closes a folder to those who cannot read the files that the flags name, or the further sources.
func keepPrivate(cmd *cobra.Command, dir string, sources ...string) error {
	for _, name := range []string{"boards", "prompt", partnerPrefix + "prompt", "study-file"} {
		sources = append(sources, filesAmong(givenValues(cmd, name)...)...)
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

// printSpent says what guests cost, unless play failed before they cost anything.
func printSpent(w io.Writer, failure error, journals ...*transport.Journal) {
	var (
		spent  transport.Spent
		models []string
	)
	for _, journal := range journals {
		spent.Add(journal.Spent())
		models = append(models, journal.Models()...)
	}
	if len(journals) == 0 || failure != nil && spent == (transport.Spent{}) {
		return
	}
	fmt.Fprintf(w, "This command got %d new replies", spent.Replies)
	if spent.Uncounted == 0 || spent.TokensRead+spent.TokensWritten > 0 {
		fmt.Fprintf(w, ", for %d tokens read and %d written", spent.TokensRead, spent.TokensWritten)
	}
	if spent.Uncounted > 0 {
		fmt.Fprintf(w, "; %d came with no count of tokens", spent.Uncounted)
	}
	fmt.Fprintln(w)
	for _, model := range slices.Compact(slices.Sorted(slices.Values(models))) {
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
