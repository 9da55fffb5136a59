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

// ReadOut returns a recipe with the conversation that its board file records for each
// board, and the team that reads them out.
func ReadOut(r evaluation.Recipe) (evaluation.Recipe, evaluation.Team, error) {
	if r.Players[0].Source != r.Players[1].Source {
		return r, nil, fmt.Errorf("%q fills both seats, since a recording cannot answer anyone else", RecordedPlayer)
	}
	origin := r.Boards.Origin()
	if !origin.Listed() {
		return r, nil, fmt.Errorf("%q needs a file of games as its boards", RecordedPlayer)
	}
	games, err := boards.ReadFile(origin.Name)
	if err != nil {
		return r, nil, err
	}
	var rules Rules
	for index, game := range games[:min(len(games), r.Boards.Len())] {
		if !game.Played {
			return r, nil, fmt.Errorf("%s: board %d has no action_log to read out", origin.Name, index)
		}
		for step, line := range game.Lines {
			if line.Seat < 0 {
				return r, nil, fmt.Errorf("%s: board %d: action_log[%d] needs player to be 0 or 1", origin.Name, index, step)
			}
		}
		rules.Recorded = append(rules.Recorded, game.Lines)
	}
	r.Arms = []evaluation.Arm{{Name: Name, Rules: rules}}
	return r, evaluation.Team{reader{}, reader{}}, nil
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
