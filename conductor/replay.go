package conductor

import (
	"fmt"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/game"
)

// Replay runs a stored episode's replies through a fresh game and returns that
// game's episode. Unless visit is nil, it is handed each stored call in order,
// with the observation that the call was made from.
func Replay(stored Episode, board boards.Board, visit func(Observation, Call)) (Episode, error) {
	g, err := New(stored.Rules, board, stored.Opener, stored.Seed)
	if err != nil {
		return Episode{}, err
	}
	for i, call := range stored.Calls {
		if _, over := g.Turn(); over {
			return Episode{}, fmt.Errorf("the game is over after %d of the episode's %d calls", i, len(stored.Calls))
		}
		if visit != nil {
			visit(g.Observe(), call)
		}
		g.Apply(game.Call{Text: call.Text, Cost: call.Cost, Reason: call.Reason, Probabilities: call.Probabilities}.Reply())
	}
	if _, over := g.Turn(); !over {
		return Episode{}, fmt.Errorf("the game is not over after the episode's %d calls", len(stored.Calls))
	}
	return g.episode, nil
}
