package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/frugal/frugal/agents/players"
	"github.com/frugal/frugal/game"
)

func newGamesCommand(games []*game.Any) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "games",
		Short:   "List the games, with their boards, arms and players",
		Example: `  frugal games --json`,
		Args:    arguments(),
	}
	asJSON := addJSONFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		type listed struct {
			Name    string   `json:"name"`
			Seats   int      `json:"seats"`
			Boards  []string `json:"boards"`
			Arms    []string `json:"arms"`
			Players []string `json:"players"`
			Rules   any      `json:"rules"`
			Ladder  bool     `json:"ladder"`
			Solver  bool     `json:"solver"`
		}
		var list []listed
		var text strings.Builder
		for _, g := range games {
			l := listed{g.Name, g.Seats, g.Boards.Names(), g.ArmNames(), players.Names(g), g.Rules, g.At != nil, g.Solver != nil}
			list = append(list, l)
			fmt.Fprintf(&text, "%s, for %d seats\n  boards:  %s\n  arms:    %s\n  players: %s\n",
				l.Name, l.Seats, strings.Join(l.Boards, ", "), strings.Join(l.Arms, ", "), strings.Join(l.Players, ", "))
		}
		if *asJSON {
			return printJSON(cmd, map[string]any{"games": list})
		}
		_, err := io.WriteString(cmd.OutOrStdout(), text.String())
		return err
	}
	return cmd
}

// gameFlag is a flag that takes the name of one of the program's games.
type gameFlag struct {
	games  []*game.Any
	chosen *game.Any
}

func (f *gameFlag) Type() string { return "name" }

func (f *gameFlag) String() string {
	if f.chosen == nil {
		return ""
	}
	return f.chosen.Name
}

func (f *gameFlag) Set(name string) error {
	names := gameNames(f.games)
	at := slices.Index(names, name)
	if at < 0 {
		return fmt.Errorf("the games are %s", strings.Join(names, ", "))
	}
	f.chosen = f.games[at]
	return nil
}

func gameNames(games []*game.Any) (names []string) {
	for _, g := range games {
		names = append(names, g.Name)
	}
	return names
}

// addGameFlag adds --game, which [chosenGame] reads.
func addGameFlag(cmd *cobra.Command) {
	cmd.Flags().Var(&gameFlag{}, "game", "the `name` of the game; 'frugal games' lists them")
}

// offerGames gives every --game below a command its choices, and its default.
func offerGames(cmd *cobra.Command, games []*game.Any) {
	if flag := cmd.Flags().Lookup("game"); flag != nil && len(games) > 0 {
		*flag.Value.(*gameFlag), flag.DefValue = gameFlag{games, games[0]}, games[0].Name
	}
	for _, child := range cmd.Commands() {
		offerGames(child, games)
	}
}

func chosenGame(cmd *cobra.Command) (*game.Any, error) {
	if g := cmd.Flag("game").Value.(*gameFlag).chosen; g != nil {
		return g, nil
	}
	return nil, errors.New("this program was built with no game")
}
