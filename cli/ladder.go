package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/frugal/frugal/agents/person"
	"github.com/frugal/frugal/agents/players"
	"github.com/frugal/frugal/agents/transport"
	"github.com/frugal/frugal/evaluation"
)

func replayLadder(cmd *cobra.Command, stored *evaluation.Stored, arm string, named *seatFlags, dir string, workers int, asJSON bool) error {
	if err := cmp.Or(
		refuseFlags(cmd, "picks a conversation, and --ladder shows none", "board", "ending", "worst"),
		announceCalls(cmd, stored, arm, dir),
	); err != nil {
		return err
	}
	seated, err := seatAgain(cmd, stored, named)
	if err != nil {
		return err
	}
	result, err := playSeated(cmd, seated, workers, func(options evaluation.Options) (evaluation.Result, error) {
		return stored.RunLadder(cmd.Context(), dir, arm, players.Again(seated.Team, stored.Recipe.Players), options)
	}, dir, stored.Dir)
	if err != nil {
		return err
	}
	if asJSON {
		err = printJSON(cmd, map[string]any{
			"folder": dir, "arm": arm, "digest": result.Digest, "ladder": result.Arms,
			"statements": result.Statements, "rungs": result.Rungs, "notes": result.Notes,
		})
	} else {
		fmt.Fprintf(cmd.OutOrStdout(), "%s by budget: ", arm)
		err = printResult(cmd, "budget", result)
		fmt.Fprintf(cmd.OutOrStdout(), "Stored in %s\n", dir)
	}
	return cmp.Or(err, failedEpisodes(dir, result))
}

// announceCalls says how many calls a ladder may make to guests, if it has any.
func announceCalls(cmd *cobra.Command, stored *evaluation.Stored, arm, dir string) error {
	if _, found := players.Guest(stored.Recipe.Players); !found {
		return nil
	}
	calls, err := stored.LadderCalls(dir, arm)
	if err != nil {
		return err
	}
	total := 0
	for seat, player := range stored.Recipe.Players {
		if transport.Opens(player.Source) {
			total += calls[seat]
		}
	}
	_, err = fmt.Fprintf(cmd.ErrOrStderr(), "The ladder needs at most %d new calls\n", total)
	return err
}

// seatAgain seats a stored team. A folder may be anyone's, so a guest is seated
// only where the user names it again.
func seatAgain(cmd *cobra.Command, stored *evaluation.Stored, named *seatFlags) (*players.Seated, error) {
	seats, settings := stored.Recipe.Players, guestSettings(cmd)
	sources := named.sources()
	if named.partner == "" && seats[0].Source != seats[1].Source {
		sources[1].Source = "" // --player stands for both seats only if they were alike
	}
	for seat, flag := range []string{"--player", "--partner"} {
		switch {
		case sources[seat].Source != "":
			seats[seat] = sources[seat]
		case seats[seat].Source == person.Name:
			return nil, fmt.Errorf("seat %d was played by a person, and a ladder needs a team that repeats its play", seat)
		case transport.Opens(seats[seat].Source):
			return nil, fmt.Errorf("seat %d was played by %q: to allow the calls, name it with %s and give its settings again", seat, seats[seat].Source, flag)
		}
	}
	seated, err := players.Seat(seats, stored.Dir, settings)
	if _, found := players.Guest(seats); err != nil && !found {
		err = fmt.Errorf("%w; --player can say where %s is", err, stored.Recipe.Players[0])
	}
	return seated, err
}
