package booking_test

import (
	"cmp"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/planning/booking"
	"github.com/frugal/frugal/games/planning/internal/village"
	"github.com/frugal/frugal/games/planning/trip"
	"github.com/frugal/frugal/internal/random"
)

func arm(name string) booking.Rules {
	usual, further := booking.DefaultRules().Arms()
	arms, _ := game.Pick(usual, further, name)
	return arms[0].Rules
}

func play(t *testing.T, rules booking.Rules, texts ...string) *booking.State {
	t.Helper()
	state, err := booking.New(rules, village.Board(), 1)
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range texts {
		state.Apply(game.Reply{Text: text})
	}
	return state
}

const silent, proposes = "s0 s1 s2", "s0 s1 s2 propose"

func TestTheLastRecordIsRuledOnAndPriced(t *testing.T) {
	for _, test := range []struct {
		arm, texts, reason string
		bytes              int
	}{
		{texts: "s0 s1 s0 propose", reason: "incomplete: a site is visited twice"},
		{texts: "s3 s3 s3", reason: "incomplete: a site is visited twice"},
		{texts: "s0 s1 propose", reason: "incomplete"},
		{texts: "propose", reason: "incomplete"},
		{texts: "s0 s1 s5", reason: "malformed: there is no site s5"},
		{texts: "s0 s1 s2 s3", reason: "malformed"},
		{texts: "s0 s1 s2 none kids:+yes-no", reason: "out of order"},
		{texts: "s0 s1 s2 accept p0", reason: "out of order"},
		{texts: "s0 s1 s2 propose kids? wish? type?", bytes: 15},
		{texts: proposes + "|reject|" + proposes, bytes: 8},
		{texts: strings.Repeat(proposes+"|reject|", 5) + proposes, reason: "over budget"},
		{texts: silent + "|kids:-no+yes distance", bytes: 16},
		{texts: silent + "|" + strings.Repeat("distance ", 7), reason: "over budget"},
		{texts: silent + "|kids:+yes", reason: "untrue"},
		{texts: silent + "|type:park", reason: "untrue"},
		{texts: silent + "|kids:+yes-no=4", reason: "untrue: no scorecard"}, // right, and not shown
		{texts: silent + "|p0=-4", reason: "untrue: no scorecard"},
		{texts: silent + "|accept p0", reason: "out of order"},
		{texts: silent + "|reject", reason: "out of order"},
		{texts: silent + "|propose", reason: "out of order"},
		{texts: silent + "|kids?", reason: "out of order"},
		{texts: silent + "|" + silent, reason: "out of order"},
		{texts: proposes + "|reject kids:+yes-no=4 p0=-4", bytes: 16},
		{texts: proposes + "|reject kids:+yes-no=5", reason: "untrue"},
		{texts: proposes + "|reject wish:s3=5", reason: "untrue"}, // a missed lenient wish scores 0
		{texts: proposes + "|reject p0=4", reason: "untrue"},
		{texts: proposes + "|none", reason: "out of order"},
		{texts: proposes + "|accept", reason: "incomplete"},
		{texts: proposes + "|accept p1", reason: "out of order"},
		{texts: proposes + "|accept p0 distance", reason: "out of order"},
		{texts: proposes + "|nonsense|" + silent + "|accept p0"},
		{arm: "T-proposal-only", texts: silent + "|distance", reason: "out of order"},
		{arm: "T-proposal-only", texts: silent + " kids?", reason: "out of order"},
		{arm: "T-one-shot", texts: proposes, reason: "out of order"},
		{arm: "S-pooled-reflect", texts: silent + " kids?", reason: "out of order"},
		{arm: "T-drip", texts: silent + "|" + proposes + "|p0=-4", reason: "untrue"}, // the call that speaks has seen no scorecard
	} {
		calls := play(t, arm(cmp.Or(test.arm, game.Treatment)), strings.Split(test.texts, "|")...).Episode().Calls
		last := calls[len(calls)-1]
		if !strings.HasPrefix(last.Reason, test.reason) || last.Legal() != (test.reason == "") || last.Cost.Bytes != test.bytes {
			t.Errorf("%s %q: %d bytes and the reason %q, want %d and %q", test.arm, test.texts, last.Cost.Bytes, last.Reason, test.bytes, test.reason)
		}
	}
}

func TestEachEndingScoresItsItinerary(t *testing.T) {
	good, poor := "s1 s0 s3", "s1 s4 s2"
	for _, test := range []struct {
		arm, texts, ending, decision string
	}{
		{game.Treatment, good + " propose|reject|" + poor + " propose|accept p0", game.Agreed, good},
		{"T-proposal-only", good + " propose|reject|" + poor + " propose|accept p0", game.Agreed, good},
		{"T-corrupt", good + " propose|accept p0", game.Agreed, good},
		{game.Treatment, poor + strings.Repeat("|none|"+good, 5) + "|none", game.NoAgreement, poor},
		{game.Treatment, "oops" + strings.Repeat("|none|"+good, 5) + "|none", game.NoAgreement, ""},
		{"T-one-shot", poor + "|distance|" + good, game.Answered, good},
		{"T-one-shot", poor + "|distance|oops", game.Answered, poor},
		{"S-local", "oops", game.Answered, ""},
	} {
		e := play(t, arm(test.arm), strings.Split(test.texts, "|")...).Episode()
		decision, score := "", 0.0
		if e.Decision != nil {
			decision, score = e.Decision.String(), e.Scale.Norm(float64(village.Board().Scorecard(*e.Decision).Total))
		}
		if e.Ending != test.ending || decision != test.decision || e.Score != score {
			t.Errorf("%s %q: %s on %q for %v", test.arm, test.texts, e.Ending, decision, e.Score)
		}
	}
}

func TestRoundsFollowTheCandidateAndThenTheAcceptedProposal(t *testing.T) {
	e := play(t, booking.DefaultRules(), silent, "none", "oops", "none", "s1 s0 s3 propose", "reject", "s1 s4 s2 propose", "accept p0").Episode()
	o, opening := e.Outcome(), e.Scale.Norm(-4)
	if want := []float64{opening, opening, 1, 1, 1, 1}; !slices.Equal(o.Rounds(), want) || o.Opening() != opening || o.Measures[booking.Regret] != 0 {
		t.Errorf("rounds %v from %v with %v, want %v", o.Rounds(), o.Opening(), o.Measures, want)
	}
	if regret := play(t, booking.DefaultRules(), silent).Episode().Measures()[booking.Regret]; !math.IsNaN(regret) {
		t.Errorf("an unfinished episode has the regret %v", regret)
	}
}

func TestWhatEachArmLetsASeatHear(t *testing.T) {
	shown := village.Board().Shown()
	if seen := play(t, arm("S-pooled")).Observe(); len(seen.Told()) != len(shown) || slices.ContainsFunc(seen.Told(), func(p trip.Weighted) bool { return p.Weight != 0 }) {
		t.Errorf("the pooled assistant is told %v", seen.Told())
	}
	if seen := play(t, arm("T-questions-withheld"), silent+" kids?").Observe(); seen.Asked() != 0 {
		t.Errorf("a withheld question is heard: %v", seen.Transcript)
	}
	rules := arm("T-corrupt")
	rules.Budget = game.Unlimited
	state := play(t, rules, proposes+" kids?")
	user := state.Observe()
	if heard := user.Scorecards[0].Itinerary; heard[0] == 0 || heard[1] == 1 || heard[2] == 2 || heard != user.Proposals()[0] || user.Asked().Has(int(trip.Kids)) {
		t.Errorf("the corrupt channel delivers %v", user.Transcript)
	}
	said := trip.Unweighted(shown[:len(shown)-1]) // distance has nothing but its weight to change
	state.Apply(game.Reply{Text: booking.Record{Move: booking.Reject, Speech: booking.Speech{Statements: said}}.String()})
	assistant := state.Observe()
	if heard := assistant.Told(); len(heard) != len(said) || slices.ContainsFunc(heard, func(p trip.Weighted) bool { return slices.Index(said, p) == slices.Index(heard, p) }) {
		t.Errorf("%v is heard as %v", said, heard)
	}
}

func TestEveryOptionIsLegalAndReadsBack(t *testing.T) {
	stream := random.Stream(1, "test")
	for range 40 {
		state, _ := booking.New(booking.DefaultRules().At(game.Ladder()[4]), trip.Draw(stream), 1)
		for _, over := state.Turn(); !over; _, over = state.Turn() {
			seen := state.Observe()
			record := seen.Random(stream)
			for _, item := range seen.Items() {
				option := seen.Moves()[0]
				option.Candidate, option.Speech = record.Candidate, item
				if read, err := booking.ParseRecord(option.String()); err != nil || !reflect.DeepEqual(read, option) || seen.Check(option) != nil {
					t.Fatalf("%v reads as %v, %v, and is ruled %v", option, read, err, seen.Check(option))
				}
			}
			state.Apply(game.Reply{Text: record.String()})
		}
	}
}
