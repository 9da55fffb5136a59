package assignment

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/game"
)

// Transcript shows an episode turn by turn, with each candidate's score.
func (Rulebook) Transcript(episode conductor.Episode) game.Transcript {
	t := game.Transcript{Header: []string{"turn", "seat", "candidate", "score", "said"}}
	distorted := episode.Rules.Corrupt || episode.Rules.WithholdQuestions || episode.Rules.Noisy()
	if distorted {
		t.Header = append(t.Header, "heard as")
	}
	for number, turn := range episode.Turns() {
		candidate, score := "-", "-"
		if turn.Candidate != nil {
			candidate, score = turn.Candidate.String(), fmt.Sprintf("%.3f", turn.Score)
		}
		row := []string{strconv.Itoa(number), strconv.Itoa(turn.Seat), candidate, score, formatSaid(turn)}
		if distorted {
			row = append(row, turn.Heard.String())
		}
		t.Rows = append(t.Rows, row)
	}
	if t.Ending = fmt.Sprintf("%s, with no legal matching to score", episode.Ending); episode.Matching != nil {
		t.Ending = fmt.Sprintf("%s; %s scores %.3f", episode.Ending, episode.Matching, episode.Score)
	}
	return t
}

// formatSaid spells a turn's message. Half of a turn with two calls may be legal.
func formatSaid(turn conductor.Turn) string {
	if turn.Legal {
		return turn.Said.String()
	}
	if strings.Contains(turn.Reason, `"<too"`) { // the Conductor's quote of a member's "<too long>"
		turn.Reason = "the record ran past the most that a member can write"
	}
	return fmt.Sprintf("%s (illegal, %s)", turn.Said, turn.Reason)
}
