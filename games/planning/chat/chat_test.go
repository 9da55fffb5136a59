package chat_test

import (
	"cmp"
	"strings"
	"testing"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/planning/booking"
	"github.com/frugal/frugal/games/planning/chat"
	"github.com/frugal/frugal/games/planning/internal/village"
)

func play(texts string) *chat.State {
	state, _ := chat.New(village.Board())
	for text := range strings.SplitSeq(texts, "|") {
		state.Apply(game.Reply{Text: text})
	}
	return state
}

const (
	opened  = "[message] Hello|"
	pending = opened + "[propose] [Elm Park, Corner Cafe, Toy Museum]|[message] Well?|"
	partial = opened + "[propose] [Elm Park, NULL, Toy Museum]|[message] Well?|"
)

func TestTheLastReplyIsRuledOnAndOnlyAMessagePassesTheTurn(t *testing.T) {
	const user, assistant = booking.User, booking.Assistant
	for _, test := range []struct {
		texts, reason string
		next          int
	}{
		{"[message] Hello", "", assistant},
		{"[think] What matters most?", "", user},
		{"[think] Hm.\n[message] Hello", "malformed", user},
		{"[THINK]Hm.[/THINK] [message] Hello", "", assistant},
		{"[tool] Search()", "out of order", user},
		{"[propose] [Elm Park, Corner Cafe, Toy Museum]", "out of order", user},
		{"[accept]", "out of order", user},
		{opened + "[tool] Search(", "malformed", assistant},
		{opened + "[propose] [Elm Park, Elm Park, Elm Park]", "incomplete: a site is visited twice", assistant},
		{opened + "[propose] [Elm Park, Toy Museum, elm prk]", "incomplete: a site is visited twice", assistant},
		{opened + "[propose] [Elm Park, Toy Museum]", "incomplete", assistant},
		{opened + "[propose] [Elm Park, Toy Museum, Corner Cafe, NULL]", "incomplete", assistant},
		{opened + "[propose] [NULL, NULL, NULL]", "incomplete", assistant},
		{opened + "[propose] [Elm Park, Toy Museum, Zoo]", "malformed: no site", assistant},
		{opened + "[propose] [Elm Park, Toy Museum, Corner Cafe] or rather not", "ambiguous", assistant},
		{opened + "[propose] Elm Park, Bread, Butter, Leks Kitchen", "", assistant},
		{opened + "[reject]", "out of order", assistant},
		{pending + "[message] No", "out of order", user},
		{pending + "[think] Is it good?", "", user},
		{pending + "[reject]", "", user},
		{pending + "[reject]|[accept]", "out of order", user},
		{partial + "[accept]", "out of order", user},
		{partial + "[reject]", "", user},
		{partial + "[message] Add a cafe", "", assistant},
	} {
		state := play(test.texts)
		turns := state.Episode().Turns
		reason := turns[len(turns)-1].Reason
		if seat, over := state.Turn(); over || seat != test.next || !strings.HasPrefix(reason, test.reason) || (reason == "") != (test.reason == "") {
			t.Errorf("%q: the reason is %q and seat %d is next, want %q and %d", test.texts, reason, seat, test.reason, test.next)
		}
	}
}

func TestThoughtsSearchesAndScorecardsArePrivate(t *testing.T) {
	const talk = "[think] secret|" + opened + "[tool] Search()|[think] secret|oops|[propose] [Elm Park, NULL, Toy Museum]|[message] Well?"
	for texts, want := range map[string]string{
		talk:                     "think message propose scorecard message",
		talk + "|[message] More": "message tool found think refused propose message message",
	} {
		var heard []string
		for _, h := range play(texts).Observe().Transcript {
			if heard = append(heard, cmp.Or(string(h.Action.Move), "refused")); h.Found != nil {
				heard = append(heard, "found")
			}
			if h.Scorecard != nil {
				heard = append(heard, "scorecard")
			}
		}
		if got := strings.Join(heard, " "); got != want {
			t.Errorf("%s, want %s", got, want)
		}
	}
}

func TestAGameThatRunsOutScoresNothing(t *testing.T) {
	e := play(pending + strings.Repeat("[think] Hm.|", chat.Turns-4) + "[think] Hm.").Episode()
	if e.Ending != game.NoAgreement || e.Score != 0 || e.Decision != nil {
		t.Errorf("%+v", e.Result)
	}
}
