package mediation

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/mediation/flights"
	"github.com/frugal/frugal/games/mediation/messages"
	"github.com/frugal/frugal/games/mediation/rooms"
)

func seatName(seat int) string {
	if seat == flights.Assistant {
		return "assistant"
	}
	return "user " + strconv.Itoa(seat)
}

// spoken spells a call's messages. The assistant has one in each room.
func spoken(said []rooms.Message) string {
	if len(said) == 1 {
		return said[0].String()
	}
	return fmt.Sprintf("to 0: %s; to 1: %s", said[0], said[1])
}

// Transcript shows an episode call by call, with each candidate's score.
func (priced) Transcript(e rooms.Episode) game.Transcript {
	t := game.Transcript{Header: []string{"turn", "seat", "candidate", "score", "said"}, Ending: e.Ending + "; " + e.Result.String()}
	distorted := e.Rules.Corrupt || e.Rules.WithholdQuestions || e.Rules.Noisy()
	if distorted {
		t.Header = append(t.Header, "heard as")
	}
	for _, call := range e.Calls {
		candidate, score, said := "-", "-", spoken(call.Record.Messages(call.Seat))
		if call.Record.Candidate != nil {
			candidate, score = call.Record.Candidate.String(), fmt.Sprintf("%.3f", call.Score)
		}
		if call.Reason != "" {
			said = fmt.Sprintf("(illegal, %s)", call.Reason)
		}
		row := []string{strconv.Itoa(call.Turn), seatName(call.Seat), candidate, score, said}
		if distorted {
			row = append(row, spoken(call.Heard))
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}

// Transcript shows an episode reply by reply. A long one takes a row for each sentence.
func (free) Transcript(e messages.Episode) game.Transcript {
	t := game.Transcript{Header: []string{"seat", "said"}, Ending: e.Ending + "; " + e.Result.String()}
	for _, turn := range e.Turns {
		seat, said := seatName(turn.Seat), fmt.Sprintf("(illegal, %s)", turn.Reason)
		if turn.Reason == "" {
			said = turn.Action.Spell(turn.Seat)
		}
		for sentence := range strings.SplitAfterSeq(said, ". ") {
			t.Rows, seat = append(t.Rows, []string{seat, strings.TrimSpace(sentence)}), ""
		}
	}
	return t
}

func (priced) Reveal(board flights.Board, e rooms.Episode) string  { return reveal(board, e.Decision) }
func (free) Reveal(board flights.Board, e messages.Episode) string { return reveal(board, e.Decision) }

// reveal gives the numbers that nobody was shown, and the terms of the scored pair beside those of the best.
func reveal(board flights.Board, scored *flights.Pair) string {
	var text strings.Builder
	fmt.Fprintf(&text, "Three hours between the arrivals cost each user %d.\n", board.ArrivalWeight)
	for i, user := range board.Users {
		fmt.Fprintf(&text, "User %d loses %d for each $%d above $%[3]d, and gains likewise below it.\n", i, user.PriceWeight, user.MeanPrice)
	}
	best, _ := board.Solve()
	describe := func(title string, p flights.Pair) {
		fmt.Fprintf(&text, "The %s pair is %s, with %d points.\n", title, p, board.Points(p))
		for i, user := range board.Users {
			card, flight := board.Scorecard(i, p), user.Flights[p[i]]
			fmt.Fprintf(&text, "  user %d: %s, $%d: calendar %d, price %d, arrival %d\n", i, flight.Span, flight.Price, card.Calendar, card.Price, card.Arrival)
		}
	}
	if *cmp.Or(scored, &best) != best {
		describe("scored", *scored)
	}
	describe("best", best)
	return text.String()
}
