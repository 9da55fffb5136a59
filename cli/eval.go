package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/frugal/frugal/agents/players"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/store"
)

func newEvalCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "eval",
		Short: "Play test boards under each condition (arm), and compare with exact solvers",
		Long: `Play test boards under each condition (arm), and compare with exact solvers.

All arms play the same boards with the same seeds.

Each seat is chosen on its own, and the seats take turns to open. A chat: or exec:
player's replies are stored, and a folder refuses a player that has changed.

--rules dialop plays the public benchmark's own game, which has no arms. In Assignment's the
player 'recorded' reads out the conversations in a file of games.

The same command again resumes the folder, and plays again any episodes that failed.
While any have failed, the result is printed and the exit status is not 0.`,
		Example: `  frugal eval --boards main --count 2000 --seed 7
  frugal eval --boards optimization.jsonl --player scripted:exact --arms S-local,T-dialogue --out runs/exact --json
  frugal eval --player chat:http://127.0.0.1:8080/v1 --model NAME --partner builtin:assignment-2 --count 20
  frugal eval --player 'exec:python3 examples/player.py' --count 20
  frugal eval --rules dialop --boards optimization.jsonl --player recorded`,
		Args: arguments(),
	}
	choice, workers, asJSON := addBoardsFlags(cmd, 500), addWorkersFlag(cmd), addJSONFlag(cmd)
	out := addOutFlag(cmd, "the `folder` for the episodes and the result (default under runs/, named for the recipe)")
	label := addLabelFlag(cmd)
	addRemoteFlags(cmd)
	flags := cmd.Flags()
	seats := addSeatFlags(cmd, "the `player` in seat 0 or --seat, and in the others unless --partner is given: "+playerUsage)
	addPlayerSeatFlag(cmd, "--player")
	armNames := flags.StringSlice("arms", nil, "the `arms` to play, with commas between (default the game's usual ones)")
	addRulesFlag(cmd)
	addArmsHelp(cmd)
	playSeed := addSeedFlag(cmd, "play-seed", "the `number` that fixes the players' draws (default --seed)")

	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		if err := seats.refuseUnused(); err != nil {
			return err
		}
		g, set, err := choice.Test()
		if err != nil {
			return err
		}
		recipe := evaluation.Recipe{Game: g, Boards: set, Seed: choice.Seed}
		begun := seatsIn(*out)
		if recipe.Players, err = seats.sources(g.Seats, defaultPlayer(g, begun, playerSeat(cmd))); err != nil {
			return err
		}
		if flags.Changed("play-seed") {
			recipe.Seed = *playSeed
		}
		seated := &players.Seated{}
		if recipe.Recites() {
			recipe, seated.Team, err = recipe.Recited(*armNames...)
		} else if seated, err = players.Seat(g, recipe.Players, *out, guestSettings(cmd, g.Seats)); err == nil {
			seated.Team = players.Again(seated.Team, begun)
			recipe.Arms, err = armsFor(cmd, g, seated.Team, *armNames...)
		}
		if err != nil {
			return err
		}
		dir, err := folderFor(*out, cmp.Or(g.StoredName(), "eval")+"-", recipe.Players, func() (string, error) { return recipe.ID(seated.Team) })
		if err != nil {
			return err
		}

		stored, err := playSeated(cmd, seated, *workers, func(options evaluation.Options) (*evaluation.Stored, error) {
			return evaluation.Run(cmd.Context(), dir, recipe, seated.Team, options)
		}, dir)
		if err == nil {
			err = store.SetLabel(dir, *label)
		}
		if err != nil {
			return inFolderError{err, dir}
		}
		if *asJSON {
			err = printJSON(cmd, joined{map[string]string{"folder": dir}, stored.Result, filedResult(stored)})
		} else if stored.Failed() < recipe.Episodes() { // empty tables would bury the cause
			err = printResult(cmd, "arm", stored)
			fmt.Fprintf(cmd.OutOrStdout(), "Stored in %s\n", dir)
		}
		return cmp.Or(err, stored.Failures())
	}
	return cmd
}

// seatsIn returns the players with which an evaluation was begun, or nil if the folder holds none.
func seatsIn(dir string) []game.Seat {
	if stored, err := evaluation.Open(dir); dir != "" && err == nil {
		return stored.Recipe.Players
	}
	return nil
}

// defaultPlayer returns a seat's player when none is named: the built-in one that it was begun with, or else the game's default.
func defaultPlayer(g *game.Any, begun []game.Seat, seat int) string {
	if seat < len(begun) && players.IsBuiltin(begun[seat].Source) {
		return begun[seat].Source
	}
	return players.Default(g)
}

// filedResult returns a result in its game's own form, or nil if that is the usual one.
func filedResult(stored *evaluation.Stored) any {
	if own, ok := stored.Recipe.Filed(); ok {
		return own.FileResult(stored.Result)
	}
	return nil
}
