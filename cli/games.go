package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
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
			Of      string   `json:"of,omitempty"`
			Variant string   `json:"variant,omitempty"`
		}
		var list []listed
		var text strings.Builder
		for _, g := range games {
			l := listed{g.Name, g.Seats, g.Boards.Names(), g.ArmNames(), players.Names(g), g.Rules, g.At != nil, g.Solver != nil, g.Of, g.Variant}
			list = append(list, l)
			fmt.Fprintf(&text, "%s, for %d seats\n  boards:  %s\n  arms:    %s\n  players: %s\n",
				l.Name, l.Seats, strings.Join(l.Boards, ", "), strings.Join(l.Arms, ", "), strings.Join(l.Players, ", "))
			if g.Of != "" {
				fmt.Fprintf(&text, "  also:    --game %s --rules %s\n", g.Of, g.Variant)
			}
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

// ownRules is the value of --rules for a game that is no [game.Variant].
const ownRules = "frugal"

// rulesOf returns the --game and --rules that choose a game.
func rulesOf(g *game.Any) (name, rules string) {
	return cmp.Or(g.Of, g.Name), cmp.Or(g.Variant, ownRules)
}

// addGameFlag adds --game and --rules, which [chosenGame] reads.
func addGameFlag(cmd *cobra.Command) {
	cmd.Flags().Var(&gameFlag{}, "game", "the `name` of the game; 'frugal games' lists them")
	cmd.Flags().String("rules", "", "the game's `rules`, which are "+ownRules+" for priced records, or dialop for the public benchmark's free text (default the game's own)")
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
	flag, wanted := cmd.Flag("game").Value.(*gameFlag), cmd.Flag("rules").Value.String()
	if flag.chosen == nil {
		return nil, errors.New("this program was built with no game")
	}
	if wanted == "" {
		return flag.chosen, nil
	}
	family, _ := rulesOf(flag.chosen)
	var known []string
	for _, g := range flag.games {
		if name, rules := rulesOf(g); name == family {
			if known = append(known, rules); rules == wanted {
				return g, nil
			}
		}
	}
	advice := strings.Join(known, " or ")
	if filepath.Ext(wanted) == ".toml" && cmd.Flag("study-file") != nil {
		advice += ", and give a file of rules as --study-file"
	}
	return nil, usageError(cmd, fmt.Errorf("no rules are named %q: for %s use %s", wanted, family, advice))
}

// checkGameFlag refuses a --game or --rules other than those of the game that a file stores.
func checkGameFlag(cmd *cobra.Command, stored, path string) error {
	g, err := game.Named(stored)
	if err != nil {
		return err
	}
	_, rules := rulesOf(g)
	if flag := cmd.Flag("rules"); flag.Changed && flag.Value.String() != rules {
		return fmt.Errorf("%s: is for the rules %s, and --rules gives %s", path, rules, flag.Value)
	}
	if !cmd.Flag("game").Changed {
		return nil
	}
	chosen, err := chosenGame(cmd)
	if err == nil && chosen.Name != g.Name {
		err = fmt.Errorf("%s: is for the game %s, and --game gives %s", path, g.Name, chosen.Name)
	}
	return err
}

// suggestGame adds, to the error in a board file, the game whose boards the file does hold.
func suggestGame(cmd *cobra.Command, err error, path string) error {
	if err == nil || len(filesAmong(path)) == 0 {
		return err
	}
	flag := cmd.Flag("game").Value.(*gameFlag)
	chosen, _ := rulesOf(flag.chosen)
	for _, g := range flag.games {
		if g.Of != "" || g.Name == chosen {
			continue
		}
		if _, unread := g.Boards.Read(path); unread == nil {
			return fmt.Errorf("%w; the file holds boards of %s, so give --game %[2]s", err, g.Name)
		}
	}
	return err
}
