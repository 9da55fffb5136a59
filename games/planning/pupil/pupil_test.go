package pupil

import (
	"slices"
	"testing"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/planning/booking"
	"github.com/frugal/frugal/games/planning/trip"
	"github.com/frugal/frugal/internal/random"
	"github.com/frugal/frugal/model"
)

// after returns what is seen after some records.
func after(t *testing.T, board trip.Board, records ...string) *booking.Observation {
	t.Helper()
	state, err := booking.New(booking.DefaultRules(), board, 1)
	if err != nil {
		t.Fatal(err)
	}
	for i, text := range records {
		if state.Apply(game.Reply{Text: text}); !state.Episode().Calls[i].Legal() {
			t.Fatalf("%q: %s", text, state.Episode().Calls[i].Reason)
		}
	}
	return new(state.Observe())
}

func promptOf(seen *booking.Observation) (prompt model.Sequence) {
	NewDraft(seen).Prompt(&prompt)
	return prompt
}

func TestASitesPositionDependsOnNoOtherSiteButForTheMapsEdges(t *testing.T) {
	board := trip.Draw(random.Stream(1, "test"))
	told := "none " + board.Preferences[0].Preference.String() + " " + board.Preferences[1].Preference.String()
	before := promptOf(after(t, board, "s0 s1 s2", told))

	// All but the first site trade places, features and prices, which changes every route.
	board.Sites = slices.Clone(board.Sites)
	slices.Reverse(board.Sites[1:])
	if now := promptOf(after(t, board, "s0 s1 s2", told)); !slices.Equal(now.Features(0), before.Features(0)) {
		t.Errorf("the first site had %v, and now has %v", before.Features(0), now.Features(0))
	}
}

func TestOnlyAPrintedWeightIsCopied(t *testing.T) {
	board := trip.Draw(random.Stream(1, "test"))
	board.Preferences = []trip.Weighted{
		{Preference: trip.Preference{Kind: trip.Wish, Sites: trip.SetOf(0)}, Weight: 7},
		{Preference: trip.Preference{Kind: trip.Distance}, Weight: 9},
	}
	board.Sentences = board.Sentences[:2]
	draft := NewDraft(after(t, board, "s0 s1 s2 propose"))
	for _, token := range []Token{MoveToken(booking.Reject), Say, KindToken(trip.Wish), Say, KindToken(trip.Distance), End} {
		draft.Write(token)
	}
	if want := "reject wish:s0=7 distance"; draft.Text() != want || !draft.Finished() {
		t.Errorf("the record is %q, want %q", draft.Text(), want)
	}
}

func TestAnyTokensGiveARecordThatReadsBackAndAStrayOneIsRefused(t *testing.T) {
	board, r := trip.Draw(random.Stream(1, "test")), random.Stream(1, "tokens")
	board.Sites[0].Longitude = 170 // far off the lattice
	for _, seen := range []*booking.Observation{after(t, board), after(t, board, "s0 s1 s2 propose")} {
		for range 3000 {
			var positions model.Sequence
			var written []Token
			draft := NewDraft(seen)
			for draft.Prompt(&positions); !draft.Finished(); {
				draft.Last(&positions)
				written = append(written, firstSite-1+r.Int32N(vocabulary-firstSite+2))
				draft.Write(written[len(written)-1])
			}
			read := Tokens(draft.Text())
			if len(read) > len(written) || !slices.Equal(read, written[:len(read)]) {
				t.Fatalf("%v gave %q, which reads as %v", written, draft.Text(), read)
			}
			if _, err := booking.ParseRecord(draft.Text()); err == nil && len(read) < len(written) {
				t.Fatalf("%v gave %q, which parses", written, draft.Text())
			}
			for position := range positions.Len() {
				if slices.ContainsFunc(positions.Features(position), func(f model.Feature) bool { return f.Index < 0 || int(f.Index) >= features }) {
					t.Fatalf("position %d has %v", position, positions.Features(position))
				}
			}
		}
	}
}
