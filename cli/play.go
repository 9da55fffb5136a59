package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/frugal/frugal/agents/person"
	"github.com/frugal/frugal/agents/players"
	"github.com/frugal/frugal/agents/transport"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/internal/survey"
)

func newPlayCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "play",
		Short: "Take a seat yourself, for one board",
		Long: `Take a seat yourself, for one board.

You see your view and the conversation so far. A line that breaks a rule is explained
and not sent. At the end come the true table, the score and the rungs.

The game is stored as an evaluation, which 'frugal replay' and 'frugal export' take.
Without --seed, each game has a new board.`,
		Example: `  frugal play
  frugal play --partner scripted:exact --seat 1 --arm T-one-shot
  frugal play --boards optimization.jsonl --board 12`,
		Args: arguments(),
	}
	flags := cmd.Flags()
	var choice survey.Choice
	flags.StringVar(&choice.Name, "boards", "main", "a `set` of boards (main, hard, dialop), or a board file")
	flags.Var((*seed)(&choice.Seed), "seed", "the `number` that fixes the board and your partner's draws (default a new one)")
	index := flags.Uint16("board", 0, "the board's `index`, from 0")
	seat := flags.Uint8("seat", 0, "your `seat`: 0 opens, and 1 replies")
	partner := flags.String("partner", players.Default, "the `player` in the other seat: "+players.Usage())
	armName := flags.String("arm", game.Treatment, "the `arm` to play")
	out := addOutFlag(cmd, "the `folder` for the game (default a new one under runs/)")
	addGuestFlags(cmd)
	addRulesFlag(cmd)

	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		if !flags.Changed("seed") {
			choice.Seed = rand.Uint64N(1e9)
		}
		recipe := evaluation.Recipe{Seed: choice.Seed, Players: players.Both(*partner)}
		if recipe.Arms, err = evaluation.Arms(conductor.DefaultRules(), *armName); err != nil {
			return err
		}
		switch {
		case *seat > 1:
			return usageError(cmd, errors.New("--seat is 0 or 1"))
		case *seat == 1 && recipe.Arms[0].Rules.Schedule == conductor.Solo:
			return usageError(cmd, fmt.Errorf("in %s seat 0 plays alone: leave --seat out", *armName))
		case !transport.Opens(*partner):
			if err := refuseGuestFlags(cmd); err != nil {
				return err
			}
		}
		choice.Count = int(*index) + 1
		set, err := choice.Set(boards.Test)
		if err != nil {
			return err
		}
		board, err := set.At(int(*index))
		if err != nil {
			return err
		}
		recipe.Boards = boards.Listed(fmt.Sprintf("%s (seed %d, board %d)", set.Name, choice.Seed, *index), []boards.Board{board})
		return playOneBoard(cmd, recipe, int(*seat), *out)
	}
	return cmd
}

func notScored(cause string, seed uint64) error {
	return fmt.Errorf("the game is not scored (%s), and --seed %d starts it again", cause, seed)
}

// playOneBoard plays a recipe of one episode, with the person in a seat.
func playOneBoard(cmd *cobra.Command, recipe evaluation.Recipe, seat int, out string) error {
	w := cmd.OutOrStdout()
	seated, err := players.Seat(recipe.Players, out, guestSettings(cmd))
	if err != nil {
		return err
	}
	if recipe.Arms, err = armsFor(cmd, seated.Team[:], recipe.Arms[0].Name); err != nil {
		return err
	}
	seated.Team[seat], recipe.Players[seat].Source = person.New(cmd.InOrStdin(), w), person.Name
	if partner := &recipe.Players[1-seat]; seated.HasGuests() {
		partner.Source = transport.Public(partner.Source)
	}
	id, err := recipe.ID(seated.Team)
	if err != nil {
		return err
	}
	dir := cmp.Or(out, filepath.Join("runs", "play-"+id+time.Now().Format("-20060102-150405")))
	if _, err := store.FolderFormat(dir); err == nil {
		return fmt.Errorf("%s holds an earlier game or other work: give another --out", dir)
	}
	fmt.Fprintf(w, "%s with %s, on %s\n", recipe.Arms[0].Name, seated.Team[1-seat].Name(), recipe.Boards.Name)
	result, err := playSeated(cmd, seated, 1, func(options evaluation.Options) (evaluation.Result, error) {
		options.Progress = nil // a bar would write over the prompt
		return evaluation.Run(cmd.Context(), dir, recipe, seated.Team, options)
	}, dir)
	if cmd.Context().Err() != nil {
		return notScored("interrupted", recipe.Seed)
	}
	if err != nil {
		return err
	}
	stored, err := evaluation.Open(dir)
	if err != nil {
		return err
	}
	entry, err := stored.First(evaluation.Choice{})
	if err != nil {
		return err
	}
	if entry.Failed() {
		return notScored(entry.Failure, recipe.Seed)
	}
	fmt.Fprintln(w)
	if err := cmp.Or(person.Reveal(w, recipe.Boards.Boards[0], entry.Episode.Matching), printConversation(cmd, entry), printListener(cmd, result)); err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "Stored in %s\n", dir)
	return err
}
