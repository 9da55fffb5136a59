package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/frugal/frugal/agents/players"
	"github.com/frugal/frugal/agents/transport"
	"github.com/frugal/frugal/game"
)

// addRosterFlags is [addGuestFlags] for a command that takes a list of players, which [enter] reads.
func addRosterFlags(cmd *cobra.Command) {
	addSettingFlags(cmd, func(name, usage string) {
		cmd.Flags().StringArray(name, nil, usage+"; give it once for all, or once for each in order")
	})
}

// givenValues returns each value that a flag has, if the command has the flag.
func givenValues(cmd *cobra.Command, name string) []string {
	flag := cmd.Flag(name)
	if flag == nil {
		return nil
	}
	if list, ok := flag.Value.(pflag.SliceValue); ok {
		return list.GetSlice()
	}
	return []string{flag.Value.String()}
}

// enter opens the players that the user listed.
func enter(cmd *cobra.Command, g *game.Any, sources []string) (*players.Roster, error) {
	if !slices.ContainsFunc(sources, transport.Opens) {
		if err := refuseGuestFlags(cmd); err != nil {
			return nil, err
		}
	}
	values := map[string][]string{}
	for _, name := range perSeatFlags {
		heeds, kind := transport.IsEndpoint, "chat:"
		if name == "prompt" {
			heeds, kind = transport.Opens, "chat: and exec:"
		}
		var heeding []int
		for i, source := range sources {
			if heeds(source) {
				heeding = append(heeding, i)
			}
		}
		given := givenValues(cmd, name)
		if len(given) > 1 && len(given) != len(heeding) {
			return nil, usageError(cmd, fmt.Errorf("--%s is given %d times for %d %s players: give it once, or once for each", name, len(given), len(heeding), kind))
		}
		values[name] = make([]string, len(sources))
		for n, i := range heeding {
			switch {
			case len(given) > 1:
				values[name][i] = given[n]
			// A key that was named for one host does not go to another.
			case len(given) == 1 && (name != "key-variable" || !transport.TwoHosts(sources[heeding[0]], sources[i])):
				values[name][i] = given[0]
			}
		}
	}
	settings := make([]*players.Settings, len(sources))
	for i := range settings {
		settings[i] = readSettings(cmd, func(name string) string { return values[name][i] })
	}
	return players.Enter(g, sources, "", settings)
}

// splitPlayers cuts lists of players at their commas, but not at one inside a command.
func splitPlayers(lists []string) (sources []string) {
	for _, list := range lists {
		inCommand := false
		for piece := range strings.SplitSeq(list, ",") {
			if inCommand && !players.IsSource(piece) {
				sources[len(sources)-1] += "," + piece
				continue
			}
			sources, inCommand = append(sources, piece), transport.Opens(piece) && !transport.IsEndpoint(piece)
		}
	}
	return sources
}
