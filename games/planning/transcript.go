package planning

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/planning/booking"
	"github.com/frugal/frugal/games/planning/chat"
	"github.com/frugal/frugal/games/planning/route"
	"github.com/frugal/frugal/games/planning/trip"
)

// Transcript shows an episode call by call, with each candidate's score.
func (Rulebook) Transcript(e booking.Episode) game.Transcript {
	t := game.Transcript{Header: []string{"turn", "seat", "candidate", "score", "said"}, Ending: describeEnding(e.Result)}
	distorted := e.Rules.Corrupt || e.Rules.WithholdQuestions || e.Rules.Noisy()
	if distorted {
		t.Header = append(t.Header, "heard as")
	}
	proposals := 0
	for i := range e.Calls {
		call := &e.Calls[i]
		candidate, score, said := "-", "-", call.Said().String()
		if call.Record.Candidate != nil {
			candidate, score = call.Record.Candidate.String(), fmt.Sprintf("%.3f", e.Norm(call))
		}
		if !call.Legal() {
			said += " (illegal, " + call.Reason + ")"
		} else if call.Record.Move == booking.Propose {
			said, proposals = said+" ("+booking.ProposalWord(proposals)+")", proposals+1
		}
		row := []string{strconv.Itoa(call.Turn), roles[call.Seat&1], candidate, score, said}
		if distorted {
			row = append(row, call.Heard.String())
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}

// wrapped is as much of a message as fits a row.
var wrapped = regexp.MustCompile(`\S.{0,99}(?:\s|$)|\S{100}`)

func (free) Transcript(e chat.Episode) game.Transcript {
	t := game.Transcript{Header: []string{"turn", "seat", "said"}, Ending: describeEnding(e.Result)}
	for i, turn := range e.Turns {
		said := turn.Action.String()
		if turn.Reason != "" {
			said = "(illegal, " + turn.Reason + ")"
		}
		number, role := strconv.Itoa(i), roles[turn.Seat&1]
		for _, line := range wrapped.FindAllString(said, -1) {
			t.Rows, number, role = append(t.Rows, []string{number, role, strings.TrimSpace(line)}), "", ""
		}
	}
	return t
}

func describeEnding(r booking.Result) string {
	if r.Decision == nil {
		return r.Ending + ", with no itinerary to score"
	}
	return fmt.Sprintf("%s; %v scores %.3f: %d points, on a board that runs from %d to %d", r.Ending, r.Decision, r.Score, r.Points, r.Scale.Worst, r.Scale.Best)
}

// Reveal shows the weights, and the scorecards of the decision and of the best itinerary.
func (Rulebook) Reveal(board trip.Board, e booking.Episode) string { return reveal(board, e.Decision) }

func (free) Reveal(board trip.Board, e chat.Episode) string { return reveal(board, e.Decision) }

func reveal(board trip.Board, decision *trip.Itinerary) string {
	var text strings.Builder
	text.WriteString("The user's preferences, with their weights:\n")
	for i, p := range board.Preferences {
		fmt.Fprintf(&text, "  %2d  %s (%v)\n", p.Weight, board.Sentences[i], p.Preference)
	}
	card := func(title string, it trip.Itinerary) {
		fmt.Fprintf(&text, "%s, %v:\n  %s\n", title, it, strings.Join(board.Scorecard(it).Describe(trip.Kind.String), "\n  "))
	}
	if decision != nil {
		card("The itinerary that was scored", *decision)
	}
	card("The best itinerary", best(board))
	return text.String()
}

func best(board trip.Board) trip.Itinerary {
	it, _ := route.NewTown(board.Sites).Values(board.Preferences).Best()
	return it
}
