package cli

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"github.com/frugal/frugal/agents/players"
	"github.com/frugal/frugal/agents/transport"
	"github.com/frugal/frugal/game"
)

const playerUsage = "builtin:NAME, scripted:NAME, chat:BASE_URL, exec:COMMAND or a member's file; 'frugal games' lists the names (default the game's first member, or else scripted:exact or scripted:random)"

// seatFlags choose who sits in each seat.
type seatFlags struct {
	cmd             *cobra.Command
	player, partner string
}

// addSeatFlags adds --player, --partner, and the flags of [addGuestFlags] for both.
func addSeatFlags(cmd *cobra.Command, usage string) *seatFlags {
	f, flags := &seatFlags{cmd: cmd}, cmd.Flags()
	flags.StringVar(&f.player, "player", "", usage)
	flags.StringVar(&f.partner, "partner", "", "the `player` in every other seat (default --player)")
	addGuestFlags(cmd)
	for _, name := range perSeatFlags {
		flags.String(partnerPrefix+name, "", "--"+name+" for the partner, if it is another `value`")
	}
	return f
}

// addPlayerSeatFlag adds --seat, which [playerSeat] reads.
func addPlayerSeatFlag(cmd *cobra.Command, whose string) {
	cmd.Flags().Uint8("seat", 0, "the `seat` of "+whose+", from 0")
}

// playerSeat returns the seat that --partner does not have.
func playerSeat(cmd *cobra.Command) int {
	seat, _ := cmd.Flags().GetUint8("seat") // 0 where the flag was never added
	return int(seat)
}

// checkSeat refuses a --seat beyond so many.
func checkSeat(cmd *cobra.Command, count int) error {
	if playerSeat(cmd) >= count {
		return usageError(cmd, fmt.Errorf("--seat is from 0 to %d", count-1))
	}
	return nil
}

// sources returns the player that was named for each of so many seats, or else the fallback.
func (f *seatFlags) sources(count int, fallback string) ([]game.Seat, error) {
	if err := checkSeat(f.cmd, count); err != nil {
		return nil, err
	}
	seats := slices.Repeat([]game.Seat{{Source: cmp.Or(f.partner, f.player, fallback)}}, count)
	seats[playerSeat(f.cmd)].Source = cmp.Or(f.player, fallback)
	return seats, nil
}

// refuseUnused returns an error for a guest's flag that no named player would heed.
func (f *seatFlags) refuseUnused() error {
	var err error
	if !transport.Opens(cmp.Or(f.partner, f.player)) {
		for _, name := range perSeatFlags {
			err = cmp.Or(err, refuseFlags(f.cmd, "needs a chat: or exec: player as the partner", partnerPrefix+name))
		}
		if !transport.Opens(f.player) {
			err = cmp.Or(err, refuseGuestFlags(f.cmd))
		}
	}
	return err
}

func refuseGuestFlags(cmd *cobra.Command) error {
	return refuseFlags(cmd, "needs a chat: or exec: player", slices.Concat(perSeatFlags, limitFlags)...)
}

const (
	partnerPrefix   = "partner-"
	defaultInFlight = 4
)

var (
	perSeatFlags = []string{"model", "prompt", "request-fields", "key-variable"}
	limitFlags   = []string{"timeout", "retries", "in-flight", "max-calls", contextFlag}
)

// addGuestFlags adds the settings of chat: and exec: players, which [guestSettings] reads.
func addGuestFlags(cmd *cobra.Command) {
	addSettingFlags(cmd, func(name, usage string) { cmd.Flags().String(name, "", usage) })
}

// addSettingFlags adds the limits, and has add declare each of [perSeatFlags].
func addSettingFlags(cmd *cobra.Command, add func(name, usage string)) {
	flags := cmd.Flags()
	add("model", "the `name` of a chat: player's model")
	add("prompt", "a template's `file`, in place of the default prompt")
	add("request-fields", "a `JSON` object to add to each chat: request, such as '{\"temperature\":0}'")
	add("key-variable", "the `name` of the environment variable that holds a chat: player's key (default "+transport.DefaultKeyVariable+" for api.openai.com, and no key elsewhere)")
	flags.Duration("timeout", 0, "the longest wait for one reply, such as 90s (default 5m for chat: and 1m for exec:)")
	flags.Int("retries", 3, "the `number` of further attempts after a chat: player's passing failure")
	flags.Var(positive{new(defaultInFlight), maxWorkers}, "in-flight", "the most calls at once to each chat: or exec: player")
	flags.Var(positive{new(int), math.MaxInt32}, "max-calls", "the most calls, with retries, to each chat: or exec: player (default no cap)")
	flags.Var(positive{new(int), math.MaxInt32}, contextFlag, "the most tokens of the transcript that a chat: or exec: player is sent (default all of it)")
}

// guestSettings returns each seat's settings, for a command with [addGuestFlags].
func guestSettings(cmd *cobra.Command, seats int) []*players.Settings {
	settings := make([]*players.Settings, seats)
	flags := cmd.Flags()
	for seat := range settings {
		settings[seat] = readSettings(cmd, func(name string) string {
			if seat != playerSeat(cmd) && flags.Changed(partnerPrefix+name) {
				name = partnerPrefix + name
			}
			return flags.Lookup(name).Value.String()
		})
	}
	// A key that was named for one host does not go to another.
	player, partner := flags.Lookup("player"), flags.Lookup("partner")
	if player != nil && partner != nil && !flags.Changed(partnerPrefix+"key-variable") && transport.TwoHosts(player.Value.String(), partner.Value.String()) {
		for seat, s := range settings {
			if seat != playerSeat(cmd) {
				s.KeyVariable = ""
			}
		}
	}
	return settings
}

// readSettings returns the limits, with the value that text gives for each of [perSeatFlags].
func readSettings(cmd *cobra.Command, text func(name string) string) *players.Settings {
	flags := cmd.Flags()
	timeout, _ := flags.GetDuration("timeout") // these fail only for a flag that was never added
	retries, _ := flags.GetInt("retries")
	number := func(name string) int { return *flags.Lookup(name).Value.(positive).value }
	return &players.Settings{Prompt: text("prompt"), Bound: contextBound(number(contextFlag)), Options: transport.Options{
		Model: text("model"), Fields: text("request-fields"), KeyVariable: text("key-variable"),
		Timeout: timeout, Retries: retries, InFlight: number("in-flight"), MaxCalls: number("max-calls"),
	}}
}
