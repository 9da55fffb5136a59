package dialop

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/evaluation"
)

// RecordedPlayer is the source that stands for the conversations in a file of games.
const RecordedPlayer = "recorded"

// WithRecorded returns the recipe with the conversation that its board file
// records for each board.
func (r Recipe) WithRecorded() (Recipe, error) {
	if r.Players[0].Source != r.Players[1].Source {
		return r, fmt.Errorf("%q fills both seats, since a recording cannot answer anyone else", RecordedPlayer)
	}
	if r.Boards.Boards == nil {
		return r, fmt.Errorf("%q needs a file of games as its boards", RecordedPlayer)
	}
	games, err := boards.ReadFile(r.Boards.Name)
	if err != nil {
		return r, err
	}
	for index, game := range games[:min(len(games), r.Boards.Len())] {
		if !game.Played {
			return r, fmt.Errorf("%s: board %d has no action_log to read out", r.Boards.Name, index)
		}
		for step, line := range game.Lines {
			if line.Seat < 0 {
				return r, fmt.Errorf("%s: board %d: action_log[%d] needs player to be 0 or 1", r.Boards.Name, index, step)
			}
		}
		r.Recorded = append(r.Recorded, game.Lines)
	}
	player := evaluation.Player{Name: RecordedPlayer, Source: RecordedPlayer}
	r.Players = [2]evaluation.Player{player, player}
	return r, nil
}

// renamed respells the one public game whose rows bore other names. Any other
// player's use of these names stays illegal.
var renamed = strings.NewReplacer(
	"Olivia Anderson", Reviewers[0], "Lucas Brown", Reviewers[1], "Alexander Hill", Reviewers[2], "Noah Lee", Reviewers[3],
	"Mason Martin", Reviewers[4], "Ava Thompson", Reviewers[5], "Harper Walker", Reviewers[6], "Isabella Wright", Reviewers[7],
)

// A reader says the next line of one recorded conversation.
type reader []boards.Line

func (reader) Name() string { return RecordedPlayer }

func (r reader) Act(_ context.Context, seen Observation, _ *rand.Rand) (conductor.Reply, error) {
	return conductor.Reply{Text: renamed.Replace(r[len(r)-seen.TurnsLeft].Text)}, nil
}
