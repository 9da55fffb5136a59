package messages

import (
	"fmt"
	"strings"
	"testing"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/mediation/flights"
	"github.com/frugal/frugal/internal/random"
)

const (
	hello    = "[message] Hello"
	proposal = "all: [propose] user 0: id 3, user 1: id 7"
)

func play(t *testing.T, replies ...string) *State {
	t.Helper()
	s, err := New(flights.Draw(random.Stream(1, "test")))
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range replies {
		s.Apply(game.Reply{Text: text})
	}
	return s
}

func TestTheAssistantsReplyIsReadAndNeverGuessed(t *testing.T) {
	for reply, want := range map[string]string{
		proposal: proposal,
		"<think>0: [message] no</think>1: [message] Hi": "1: [message] Hi",
		"Sure.\n**User 1:** [Message] Hi,\nthere":       "1: [message] Hi, there",
		"[message] 0: Hi":                         "0: [message] Hi",
		"0: [message] 1: is it cheap?":            "0: [message] 1: is it cheap?",
		"[propose]\nuser 0: 3 ($162)\nuser 1: #7": proposal,
		hello:                              "incomplete",
		"all: " + hello:                    "incomplete",
		"[message] 0:":                     "incomplete",
		"0: " + hello + "\n1: " + hello:    "ambiguous",
		proposal + " or 8":                 "malformed",
		proposal + " (or id 8)":            "malformed",
		proposal + ". Wait, scratch that.": "ambiguous",
		"[propose] user 0: 3, user 0: 7":   "malformed",
		"[propose] user 0: -3, user 1: 7":  "malformed",
		"[propose] user 0: id 3":           "malformed",
	} {
		action, asWritten, err := Read(reply, flights.Assistant)
		if err != nil && !strings.HasPrefix(err.Error(), want) || err == nil && action.Spell(flights.Assistant) != want || asWritten != (reply == want) {
			t.Errorf("%q: got %+v, %v, %v, want %q", reply, action, asWritten, err, want)
		}
	}
}

func TestEachRoomHasItsOwnTurn(t *testing.T) {
	// A seat is followed by ! where its reply is illegal.
	for want, replies := range map[string][]string{
		"0 1 2 1 2 0 2":          {hello, hello, "1: " + hello, hello, "0: " + hello, hello, proposal},
		"0! 0! 0 1 2! 2! 2 0! 0": {proposal, "[accept]", hello, hello, "[accept]", "[propose] user 0: id 3, user 1: id 99", proposal, hello, "[accept]"},
		"0 1 2 0 1 0 1 2":        {hello, hello, proposal, "[accept]", "[reject]", hello, hello, proposal},
		"0 1 2 0 1! 1 2! 2 0":    {hello, hello, proposal, "[reject]", "[accept]", hello, "0: " + hello, "1: " + hello, hello},
	} {
		s := play(t, replies...)
		var seats []string
		for _, turn := range s.Episode().Turns {
			seats = append(seats, fmt.Sprint(turn.Seat, map[bool]string{true: "!"}[turn.Reason != ""]))
		}
		if got := strings.Join(seats, " "); got != want || s.Episode().Ending != "" {
			t.Errorf("%q: got %s, want %s", replies, got, want)
		}
	}
}

func TestOnlyTwoAcceptancesOfOneProposalScore(t *testing.T) {
	s := play(t, hello, hello, proposal, "[accept]", "[accept]")
	if e := s.Episode(); e.Ending != game.Agreed || *e.Decision != (flights.Pair{3, 7}) || e.Score != s.board.Result(e.Decision).Score {
		t.Errorf("got %+v", e)
	}
	if e := play(t, make([]string, Turns)...).Episode(); e.Ending != game.NoAgreement || e.Decision != nil || e.Score != 0 || e.Regret == 0 {
		t.Errorf("got %+v", e)
	}
}
