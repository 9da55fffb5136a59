package cli

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/evaluation"
)

// printConversation shows an episode turn by turn, with each candidate's score.
func printConversation(cmd *cobra.Command, entry evaluation.Entry) error {
	w, episode := cmd.OutOrStdout(), entry.Episode
	fmt.Fprintf(w, "%s on board %d\n", entry.Arm, entry.Board)

	header := []string{"turn", "seat", "candidate", "score", "said"}
	distorted := episode.Rules.Corrupt || episode.Rules.WithholdQuestions
	if distorted {
		header = append(header, "heard as")
	}
	var rows [][]string
	for number, turn := range episode.Turns() {
		candidate, score := noFigure, noFigure
		if turn.Candidate != nil {
			candidate, score = turn.Candidate.String(), formatScore(turn.Score)
		}
		row := []string{strconv.Itoa(number), strconv.Itoa(turn.Seat), candidate, score, formatSaid(turn)}
		if distorted {
			row = append(row, turn.Heard.String())
		}
		rows = append(rows, row)
	}
	if err := printTable(cmd, header, rows); err != nil {
		return err
	}

	var err error
	switch {
	case entry.Failed():
		_, err = fmt.Fprintf(w, "Failed, and not scored: %q\n", entry.Failure)
	case episode.Matching == nil:
		_, err = fmt.Fprintf(w, "Ending: %s, with no legal matching to score\n", episode.Ending)
	default:
		_, err = fmt.Fprintf(w, "Ending: %s; %s scores %s\n", episode.Ending, episode.Matching, formatScore(episode.Score))
	}
	return err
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
