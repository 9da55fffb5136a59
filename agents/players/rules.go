package players

import (
	"fmt"
	"strings"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/store"
)

// Rules returns the treatment's rules that the [game.Trained] among some players
// learned under, or with none the game's defaults. It is an error if two disagree.
func Rules(g *game.Any, team ...game.Player) (any, error) {
	rules, first := g.Rules, ""
	for _, player := range team {
		trained, ok := player.(game.Trained)
		if !ok || trained.TrainedUnder() == nil {
			continue
		}
		if first == "" {
			rules, first = trained.TrainedUnder(), player.Name()
		}
		differences, err := store.Differences(rules, trained.TrainedUnder())
		if err != nil {
			return nil, err
		}
		var listed []string
		for _, d := range differences {
			listed = append(listed, fmt.Sprintf("%s is %s and %s", d.Name, d.A, d.B))
		}
		if listed != nil {
			return nil, fmt.Errorf("%s and %s trained under different rules (%s): choose with --study-file, a file with a [rules] table",
				first, player.Name(), strings.Join(listed, "; "))
		}
	}
	return rules, nil
}
