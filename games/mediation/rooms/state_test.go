package rooms

import (
	"fmt"
	"strings"
	"testing"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/mediation/flights"
)

// alike gives both users a flight at 09:00 on each of three days. They miss a shared
// event each, of importance 9, 5 and 1, and the second misses a private one too.
func alike() flights.Board {
	at := func(day, hour, hours int) flights.Span {
		return flights.Span{Start: day*flights.Day + hour*flights.Hour, End: day*flights.Day + (hour+hours)*flights.Hour}
	}
	user := flights.User{MeanPrice: 100, PriceWeight: 5}
	for day := range 3 {
		user.Flights = append(user.Flights, flights.Flight{Span: at(day, 9, 4), Price: 100})
		user.Shared = append(user.Shared, flights.Event{Span: at(day, 10, 1), Importance: 9 - 4*day})
	}
	user.Private = []flights.Event{{Span: at(1, 12, 2), Importance: 2}}
	return flights.Board{Users: [2]flights.User{user, user}, ArrivalWeight: 1}
}

func play(t *testing.T, d game.Departure, records ...string) *State {
	t.Helper()
	s, err := New(DefaultRules().Depart(d), alike(), 1)
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range records {
		s.Apply(game.Reply{Text: text})
	}
	return s
}

func TestEachRuleHasItsReason(t *testing.T) {
	for records, want := range map[string]string{
		"propose":                                "incomplete: begin with",
		"f0 propose":                             "incomplete: a candidate",
		"f0 f3":                                  "incomplete: user 1 has no flight 3",
		"f0 f0 0:e3?":                            "incomplete: 0:e3? names nothing",
		"f0 f0 accept":                           "out of order",
		"f0 f0 e0=9":                             "out of order",
		"f0 f0 hello":                            "malformed",
		"f0 f0" + strings.Repeat(" 1:f2?", 8):    "",
		"f0 f0" + strings.Repeat(" 1:f2?", 9):    "over budget",
		"f0 f0|accept":                           "out of order",
		"f0 f0|f0 f0":                            "out of order",
		"f0 f0|0:e0?":                            "out of order",
		"f0 f0|e0=9 d2@12:00+120=2":              "",
		"f0 f0|e0=8":                             "untrue",
		"f0 f0|d2@10:00+60=5":                    "untrue",
		"f0 f0|f0=-9":                            "untrue",
		"f0 f0|e0=9 e0=9 e0=9 e0=9 e0=9":         "over budget",
		"f0 f1 propose|none":                     "out of order",
		"f0 f1 propose|accept f0=-9":             "",
		"f0 f1 propose|reject f1=-7":             "untrue",
		"f0 f1 propose|reject|reject f1=-7":      "",
		"f0 f0 propose|accept|oops|f0 f0|accept": "out of order",
	} {
		calls := play(t, game.Departure{}, strings.Split(records, "|")...).Episode().Calls
		if reason := calls[len(calls)-1].Reason; !strings.HasPrefix(reason, want) || (reason == "") != (want == "") {
			t.Errorf("%s: got %q, want %q", records, reason, want)
		}
	}
}

func TestWhatEachEndingScores(t *testing.T) {
	for _, test := range []struct {
		rules         game.Departure
		records, want string
	}{
		{game.Departure{}, "f0 f0 propose|accept|reject|f2 f2 propose|accept|accept", "agreed f2 f2 0 8"},
		{game.Departure{Turns: 4}, "f0 f0 propose|accept|reject|f2 f2 propose|reject|accept", "no agreement f0 f0 16 8"},
		{game.Departure{Turns: 3}, "oops|none|none|f2 f2 propose", "no agreement <nil> 40 0"},
		{game.Departure{Schedule: game.OneShot}, "f0 f0|e1=5|none|f1 f1", "answered f1 f1 12 8"},
		{game.Departure{Schedule: game.Solo, Turns: 3}, "f0 f0|f2 f2|oops", "answered f2 f2 0 0"},
		{game.Departure{Schedule: game.Drip}, "f0 f0|f2 f2 propose|e0=9|none|accept|accept", "agreed f2 f2 0 8"},
		{game.Departure{Corrupt: true}, "f2 f2 propose|accept|accept", "agreed f2 f2 0 0"},
	} {
		e := play(t, test.rules, strings.Split(test.records, "|")...).Episode()
		if got := fmt.Sprint(e.Ending, " ", e.Decision, e.Regret, e.Outcome().Cost().Bytes); got != test.want {
			t.Errorf("%s: got %s, want %s", test.records, got, test.want)
		}
	}
}

func TestWhatEachCallHasHeard(t *testing.T) {
	for _, test := range []struct {
		rules         game.Departure
		records, want string
	}{
		{game.Departure{}, "f0 f1 propose 0:e0? 1:e2?|reject e0=9", "[propose f1 1:e2?]"},
		{game.Departure{}, "f0 f1|e0=9|e1=5", "[none none none e0=9 none e1=5]"},
		{game.Departure{WithholdQuestions: true}, "f0 f1 0:e0?", "[none]"},
		{game.Departure{Schedule: game.OneShot}, "f0 f1 0:e0?", "[]"},
		{game.Departure{Schedule: game.Drip}, "f0 f0 0:e0?|f0 f0 propose", "[]"},
		{game.Departure{Schedule: game.Drip}, "f0 f0|f0 f0 propose|e0=9|none|reject|reject", "[none none]"},
		{game.Departure{Schedule: game.Solo, Pooled: true}, "f0 f0", "[none e0=9 e1=5 e2=1 d2@12:00+120=2 none e0=9 e1=5 e2=1 d2@12:00+120=2]"},
	} {
		if got := fmt.Sprint(play(t, test.rules, strings.Split(test.records, "|")...).Observe().Transcript); got != test.want {
			t.Errorf("%s: got %s, want %s", test.records, got, test.want)
		}
	}
}

func TestNothingComesThroughACorruptChannelAsItself(t *testing.T) {
	s := play(t, game.Departure{Corrupt: true}, "f0 f0 propose 0:e0?")
	seen := s.Observe()
	asked := seen.Transcript[0].Questions[0].Index
	s.Apply(game.Reply{Text: fmt.Sprintf("reject %s %s d2@12:00+120=2", seen.Truths()[asked], seen.Pending.Fact())})
	heard := s.Episode().Calls[1].Heard[0].Statements
	if asked == 0 || seen.Pending.Flight == 0 || heard[0].Index == 0 || heard[1].Index == 0 || heard[2].String() != "d3@12:00+120=2" {
		t.Errorf("the user saw %+v, and was heard as %v", seen, heard)
	}
}

func TestGainRunsFromTheFirstCandidateToTheAgreedOne(t *testing.T) {
	o := play(t, game.Departure{}, "f0 f0", "none", "none", "f2 f2 propose", "accept", "accept").Episode().Outcome()
	if got := fmt.Sprint(o.Opening(), o.Rounds()); got != "0.6 [0.6 1 1 1]" {
		t.Errorf("got %s", got)
	}
}
