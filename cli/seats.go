package cli

import (
	"cmp"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"github.com/frugal/frugal/agents/players"
	"github.com/frugal/frugal/agents/transport"
	"github.com/frugal/frugal/game"
)

// seatFlags choose who sits in each seat.
type seatFlags struct {
	cmd             *cobra.Command
	player, partner string
}

// addSeatFlags adds --player, --partner, and the flags of [addGuestFlags] for both.
func addSeatFlags(cmd *cobra.Command, defaultPlayer, playerUsage string) *seatFlags {
	f, flags := &seatFlags{cmd: cmd}, cmd.Flags()
	flags.StringVar(&f.player, "player", defaultPlayer, playerUsage)
	flags.StringVar(&f.partner, "partner", "", "the `player` in seat 1 (default --player)")
	addGuestFlags(cmd)
	for _, name := range perSeatFlags {
		flags.String(partnerPrefix+name, "", "--"+name+" for seat 1, if it is another `value`")
	}
	return f
}

// sources returns the player that was named for each seat, or else "".
func (f *seatFlags) sources() [2]game.Seat {
	return [2]game.Seat{{Source: f.player}, {Source: cmp.Or(f.partner, f.player)}}
}

// refuseUnused returns an error for a guest's flag that no named player would heed.
func (f *seatFlags) refuseUnused() error {
	seats := f.sources()
	var err error
	if !transport.Opens(seats[1].Source) {
		for _, name := range perSeatFlags {
			err = cmp.Or(err, refuseFlags(f.cmd, "needs a chat: or exec: player in seat 1", partnerPrefix+name))
		}
		if !transport.Opens(seats[0].Source) {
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
	limitFlags   = []string{"timeout", "retries", "in-flight", "max-calls"}
)

// addGuestFlags adds the settings of chat: and exec: players, which [guestSettings] reads.
func addGuestFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.String("model", "", "the `name` of a chat: player's model")
	flags.String("prompt", "", "a template's `file`, in place of the default prompt")
	flags.String("request-fields", "", "a `JSON` object to add to each chat: request, such as '{\"temperature\":0}'")
	flags.String("key-variable", "", "the `name` of the environment variable that holds a chat: player's key (default "+transport.DefaultKeyVariable+" for api.openai.com, and no key elsewhere)")
	flags.Duration("timeout", 0, "the longest wait for one reply, such as 90s (default 5m for chat: and 1m for exec:)")
	flags.Int("retries", 3, "the `number` of further attempts after a chat: player's passing failure")
	flags.Var(positive{new(defaultInFlight), maxWorkers}, "in-flight", "the most calls at once to each chat: or exec: player")
	flags.Var(positive{new(int), math.MaxInt32}, "max-calls", "the most calls, with retries, to each chat: or exec: player (default no cap)")
}

// guestSettings returns each seat's settings, for a command with [addGuestFlags].
func guestSettings(cmd *cobra.Command) (settings [2]*players.Settings) {
	flags := cmd.Flags()
	timeout, _ := flags.GetDuration("timeout") // these fail only for a flag that was never added
	retries, _ := flags.GetInt("retries")
	number := func(name string) int { return *flags.Lookup(name).Value.(positive).value }
	for seat := range settings {
		text := func(name string) string {
			if seat == 1 && flags.Changed(partnerPrefix+name) {
				name = partnerPrefix + name
			}
			return flags.Lookup(name).Value.String()
		}
		settings[seat] = &players.Settings{Prompt: text("prompt"), Options: transport.Options{
			Model: text("model"), Fields: text("request-fields"), KeyVariable: text("key-variable"),
			Timeout: timeout, Retries: retries, InFlight: number("in-flight"), MaxCalls: number("max-calls"),
		}}
	}
	// A key that was named for one host does not go to another.
	player, partner := flags.Lookup("player"), flags.Lookup("partner")
	if player != nil && partner != nil && !flags.Changed(partnerPrefix+"key-variable") && transport.TwoHosts(player.Value.String(), partner.Value.String()) {
		settings[1].KeyVariable = ""
	}
	return settings
}
