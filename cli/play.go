package cli

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/frugal/frugal/agents/person"
	"github.com/frugal/frugal/agents/players"
	"github.com/frugal/frugal/agents/transport"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/store"
)

func newPlayCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "play",
		Short: "Take a seat yourself, for one board",
		Long: `Take a seat yourself, for one board.

You see your view and the conversation so far. A line that breaks a rule is explained
and not sent. At the end come the whole board, the score and the rungs.

The game is stored as an evaluation, which 'frugal replay' and 'frugal export' take.
Without --seed, each game has a new board.`,
		Example: `  frugal play
  frugal play --partner scripted:exact --seat 1 --arm T-one-shot
  frugal play --rules dialop
  frugal play --boards optimization.jsonl --board 12`,
		Args: arguments(),
	}
	flags := cmd.Flags()
	choice := boardsFlags{cmd: cmd}
	addGameFlag(cmd)
	flags.StringVar(&choice.Name, "boards", "", boardsUsage)
	flags.Var((*seed)(&choice.Seed), "seed", "the `number` that fixes the board and your partner's draws (default a new one)")
	index := flags.Uint16("board", 0, "the board's `index`, from 0")
	seat := flags.Uint8("seat", 0, "your `seat`, from 0")
	partner := flags.String("partner", "", "the `player` in the other seats: "+playerUsage)
	armName := flags.String("arm", "", "the `arm` to play (default the treatment)")
	out := addOutFlag(cmd, "the `folder` for the game (default a new one under runs/)")
	addGuestFlags(cmd)
	addRulesFlag(cmd)

	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		if !flags.Changed("seed") {
			choice.Seed = rand.Uint64N(1e9)
		}
		if !transport.Opens(*partner) {
			if err := refuseGuestFlags(cmd); err != nil {
				return err
			}
		}
		choice.Count = int(*index) + 1
		g, set, err := choice.Test()
		if err != nil {
			return err
		}
		if err := checkSeat(cmd, g.Seats); err != nil {
			return err
		}
		board, err := set.Slice(int(*index), 1)
		if err != nil {
			return err
		}
		recipe := evaluation.Recipe{
			Game: g, Seed: choice.Seed, Players: players.All(g, cmp.Or(*partner, players.Default(g))),
			Boards: g.Boards.List(fmt.Sprintf("%s (seed %d, board %d)", set.Origin().Name, choice.Seed, *index), board),
		}
		return playOneBoard(cmd, recipe, cmp.Or(*armName, g.TreatmentName()), int(*seat), *out)
	}
	return cmd
}

func notScored(cause string, seed uint64) error {
	return fmt.Errorf("the game is not scored (%s), and --seed %d starts it again", cause, seed)
}

// playOneBoard plays a recipe of one episode, with the person in a seat.
func playOneBoard(cmd *cobra.Command, recipe evaluation.Recipe, arm string, seat int, out string) error {
	w, g := cmd.OutOrStdout(), recipe.Game
	seated, err := players.Seat(g, recipe.Players, out, guestSettings(cmd, g.Seats))
	if err != nil {
		return err
	}
	if recipe.Arms, err = armsFor(cmd, g, seated.Team, arm); err != nil {
		return err
	}
	match, err := g.Match(recipe.Boards, 0, recipe.Arms[0].Rules, recipe.Seed)
	if err != nil {
		return err
	}
	if speakers, err := g.Speakers(match); err != nil || !slices.Contains(speakers, seat) {
		return cmp.Or(err, usageError(cmd, fmt.Errorf("in %s seat %d has no turn: choose another --seat", arm, seat)))
	}
	you, err := person.New(g, cmd.InOrStdin(), w)
	if err != nil {
		return err
	}
	partner := game.Seat{Name: seated.Team[seat].Name(), Source: recipe.Players[seat].Source}.Called()
	if seated.HasGuests() {
		recipe.Players = players.All(g, transport.Public(recipe.Players[0].Source))
	}
	seated.Team[seat], recipe.Players[seat].Source = you, person.Name
	id, err := recipe.ID(seated.Team)
	if err != nil {
		return err
	}
	dir := cmp.Or(out, filepath.Join("runs", "play-"+id+time.Now().Format("-20060102-150405")))
	if _, err := store.FolderFormat(dir); err == nil {
		return fmt.Errorf("%s holds an earlier game or other work: give another --out", dir)
	}
	fmt.Fprintf(w, "%s with %s, on %s\n", arm, partner, recipe.Boards.Origin().Name)
	stored, err := playSeated(cmd, seated, 1, func(options evaluation.Options) (*evaluation.Stored, error) {
		options.Progress = nil // a bar would write over the prompt
		return evaluation.Run(cmd.Context(), dir, recipe, seated.Team, options)
	}, dir)
	if cmd.Context().Err() != nil {
		return notScored("interrupted", recipe.Seed)
	}
	if err != nil {
		return err
	}
	entry, err := stored.Log().First(evaluation.Choice{})
	if err != nil {
		return err
	}
	if entry.Failed() {
		return notScored(entry.Failure, recipe.Seed)
	}
	fmt.Fprintln(w)
	if err := cmp.Or(you.Reveal(match.Board, entry.Episode), printConversation(cmd, g, entry), printListener(cmd, g, stored.Result)); err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "Stored in %s\n", dir)
	return err
}
