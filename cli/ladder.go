package cli

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/frugal/frugal/agents/person"
	"github.com/frugal/frugal/agents/players"
	"github.com/frugal/frugal/agents/transport"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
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
	result, err := playSeated(cmd, seated, workers, func(options evaluation.Options) (*evaluation.Stored, error) {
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
	return cmp.Or(err, result.Failures())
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
	seats := slices.Clone(stored.Recipe.Players)
	sources, err := named.sources(len(seats), "")
	if err != nil {
		return nil, err
	}
	own := playerSeat(cmd)
	for seat, then := range stored.Recipe.Players {
		flag := "--partner"
		if seat == own {
			flag = "--player"
		}
		if named.partner == "" && then.Source != stored.Recipe.Players[own].Source {
			sources[seat].Source = "" // --player stands for other seats only if they were alike
		}
		switch {
		case sources[seat].Source != "":
			seats[seat] = sources[seat]
		case seats[seat].Source == person.Name || seats[seat].Source == game.RecordedPlayer:
			return nil, fmt.Errorf("seat %d was played by a person, and this needs a team that repeats its play", seat)
		case transport.IsHosted(seats[seat].Source):
			return nil, fmt.Errorf("seat %d was played by a Python function, which this command cannot call: for a ladder, give frugal.evaluate each budget in its rules", seat)
		case transport.Opens(seats[seat].Source):
			return nil, fmt.Errorf("seat %d was played by %q: to allow the calls, name it with %s and give its settings again", seat, seats[seat].Source, flag)
		}
	}
	seated, err := players.Seat(stored.Recipe.Game, seats, stored.Dir, guestSettings(cmd, len(seats)))
	if _, found := players.Guest(seats); err != nil && !found {
		err = fmt.Errorf("%w; --player can say where %s is", err, stored.Recipe.Players[own])
	}
	return seated, err
}
