package dialop

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/game"
)

var _ game.Recited[Rules] = rulebook{}

func (rulebook) Recite(path string, count int) (rules Rules, _ game.Player, err error) {
	games, err := boards.ReadFile(path)
	if err != nil {
		return rules, nil, err
	}
	for index, recording := range games[:min(len(games), count)] {
		if !recording.Played {
			return rules, nil, fmt.Errorf("%s: board %d has no action_log to read out", path, index)
		}
		for step, line := range recording.Lines {
			if line.Seat < 0 {
				return rules, nil, fmt.Errorf("%s: board %d: action_log[%d] needs player to be 0 or 1", path, index, step)
			}
		}
		rules.Recorded = append(rules.Recorded, recording.Lines)
	}
	return rules, reader{}, nil
}

// renamed respells the one public game whose rows bore other names. Any other
// player's use of these names stays illegal.
var renamed = strings.NewReplacer(
	"Olivia Anderson", Reviewers[0], "Lucas Brown", Reviewers[1], "Alexander Hill", Reviewers[2], "Noah Lee", Reviewers[3],
	"Mason Martin", Reviewers[4], "Ava Thompson", Reviewers[5], "Harper Walker", Reviewers[6], "Isabella Wright", Reviewers[7],
)

// A reader says the next line of one recorded conversation.
type reader []boards.Line

func (reader) Name() string { return game.RecordedPlayer }

func (r reader) Act(_ context.Context, seen Observation, _ *rand.Rand) (conductor.Reply, error) {
	return conductor.Reply{Text: renamed.Replace(r[len(r)-seen.TurnsLeft].Text)}, nil
}
