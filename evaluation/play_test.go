package evaluation

import (
	"testing"

	members "github.com/frugal/frugal/agents/member"
	"github.com/frugal/frugal/game"
)

func TestAMatchPlaysOnFromItsGivenReplies(t *testing.T) {
	g := must(game.Named(""))
	match := must(g.Match(testRecipe(1).Boards, 0, g.Rules, 1))
	match.Given = []game.Reply{{Text: "01234567 propose"}, {Text: "76543210 reject"}}
	matches := Matches{Game: g, Team: both(sampler), Count: 1, At: func(int) (game.Match[any, any], error) { return match, nil }}
	var played Entry
	if err := matches.Play(t.Context(), Options{}, func(_ int, e Entry) error { played = e; return nil }); err != nil {
		t.Fatal(err)
	}
	if calls := played.Outcome.Calls; len(calls) < 3 || calls[0].Text != match.Given[0].Text || calls[1].Text != match.Given[1].Text {
		t.Fatalf("the calls are %+v", calls)
	}
	if err := g.Replay(match, played.Episode, nil); err != nil {
		t.Error(err)
	}
	match.Given[1].Text = "76543210 accept"
	wantError(t, g.Replay(match, played.Episode, nil), "call 2 is not the reply")
}

func TestOnlyATeamOfPlainMembersIsBatched(t *testing.T) {
	frozen, taught := must(members.Builtin("frozen")), must(members.Builtin("taught"))
	if !(Team{frozen, taught}).batched() {
		t.Error("two members are not batched")
	}
	type wrapper struct{ *members.Member }
	for _, other := range []game.Player{sampler, wrapper{taught}, &wrapper{taught}} {
		if (Team{frozen, other}).batched() {
			t.Errorf("a team with a %T is batched", other)
		}
	}
}
