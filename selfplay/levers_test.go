package selfplay

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/frugal/frugal/agents/member"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/store"
)

func TestOnlyTheLearnersCallsAreLearnedFrom(t *testing.T) {
	for _, forks := range []int{0, 2} {
		l := lineageRun{Setup: newSetup(t), plan: tinyPlan, name: "seed-1"}
		l.plan.Boards, l.plan.Forks, l.plan.Partners = 8, forks, []string{"scripted:exact"}
		s := must(l.collectRollouts(t.Context(), must(member.Builtin("taught")).Member, 1, game.Treatment))
		var scripts []int // by board, the seat that read no tokens
		for conversation := range s.episodes.len() {
			episode := s.episode(conversation)
			calls, script := s.game.Outcome(episode).Calls, -1
			for i, call := range calls {
				learned := slices.ContainsFunc(s.choices(conversation, s.calls(conversation)), func(c choice) bool { return c.call == i })
				if call.Cost.TokensRead == 0 {
					script = call.Seat
				}
				if learned != (call.Cost.TokensRead > 0) {
					t.Errorf("with %d forks, call %d of conversation %d read %d tokens, and learned is %v", forks, i, conversation, call.Cost.TokensRead, learned)
				}
			}
			if conversation%s.perBoard == 0 {
				scripts = append(scripts, script)
			}
		}
		if want := []int{-1, -1, -1, -1, 1, 1, 0, 0}; !slices.Equal(scripts, want) {
			t.Errorf("the script sat in %v, want %v", scripts, want)
		}
	}
}

func TestPartnersAndVariedRulesResumeAndVerify(t *testing.T) {
	t.Run("whole", func(t *testing.T) { partnersResumeAndVerify(t, 0) })
	t.Run("forks", func(t *testing.T) { partnersResumeAndVerify(t, 1) })
}

func partnersResumeAndVerify(t *testing.T, forks int) {
	plan := tinyPlan
	plan.Boards, plan.Forks, plan.Partners, plan.PartnerShare = 6, forks, []string{Past, "builtin:frozen"}, new(0.7)
	plan.Vary = map[string]any{"garble": []any{0.0, 0.5}}
	taught, setup, other := must(member.Builtin("taught")).Member, newSetup(t), newSetup(t)
	setup.Workers, other.Workers = 1, 3
	lineages := must(setup.SelfPlay(t.Context(), taught, plan, Gates{}))
	if err := store.CheckFigures(lineages, must(other.SelfPlay(t.Context(), taught, plan, Gates{}))); err != nil {
		t.Error(err)
	}
	if err := setup.Verify(t.Context(), History{Lineages: lineages}, plan); err != nil {
		t.Error(err)
	}
	want := []game.Seat{game.SeatOf(taught.Player()), game.SeatOf(must(member.Builtin("frozen")))}
	if got := lineages[0].Generations[2].Rollouts.Partners; !slices.Equal(got, want) {
		t.Errorf("generation 2 learned beside %v, want %v", got, want)
	}
}

func TestAPartnerMayNotChangeBetweenGenerations(t *testing.T) {
	plan, setup, taught := tinyPlan, newSetup(t), must(member.Builtin("taught")).Member
	file := filepath.Join(t.TempDir(), "partner.member")
	plan.Partners, plan.Generations = []string{file}, 1
	if err := taught.Save(file); err != nil {
		t.Fatal(err)
	}
	must(setup.SelfPlay(t.Context(), taught, plan, Gates{}))
	if err := must(member.Builtin("frozen")).Save(file); err != nil {
		t.Fatal(err)
	}
	plan.Generations = 2
	if _, err := setup.SelfPlay(t.Context(), taught, plan, Gates{}); err == nil || !strings.Contains(err.Error(), "has changed since generation 1") {
		t.Errorf("another partner gives %v", err)
	}
}

func TestEachBoardDrawsItsOwnPrices(t *testing.T) {
	l := lineageRun{Setup: newSetup(t), plan: tinyPlan}
	l.plan.Vary = map[string]any{"prices": map[string]any{"statement": []any{4, 16}}, "prices.proposal": []any{2, 32}}
	s := must(l.newRollouts(1, l.Draw(training, "test", 400), game.Treatment))
	met := map[game.Prices]int{}
	for board := range 400 {
		met[s.rules(board).(conductor.Rules).Prices]++
	}
	if counts := slices.Sorted(maps.Values(met)); len(met) != 4 || counts[0] < 70 || met[game.Prices{Statement: 16, Question: 5, Proposal: 2}] == 0 {
		t.Errorf("the boards met %v", met)
	}
	l.plan.Vary = map[string]any{"prices.statement": []any{int64(4), int64(0)}}
	if err := l.plan.ValidateFor(l.Game, l.Rules); err == nil || !strings.Contains(err.Error(), "selfplay.vary.prices.statement: is 0") {
		t.Errorf("a price of 0 gives %v", err)
	}
}

func TestACostForBytesFavoursTheQuieterConversation(t *testing.T) {
	l := lineageRun{Setup: newSetup(t), plan: tinyPlan, name: "seed-1"}
	rules := conductor.DefaultRules()
	rules.ByteCost, l.plan.Boards = 1, 8
	l.Rules = rules
	s := must(l.collectRollouts(t.Context(), must(member.Builtin("taught")).Member, 1, game.Treatment))
	differing := 0
	for i := 0; i < s.episodes.len(); i += 2 {
		if more := s.game.Outcome(s.episode(i)).Cost().Bytes - s.game.Outcome(s.episode(i+1)).Cost().Bytes; more*more > 1 {
			if differing++; float32(more)*s.advantages[i] >= 0 {
				t.Errorf("conversation %d paid %d bytes more than its twin, and has the advantage %v", i, more, s.advantages[i])
			}
		}
	}
	if differing == 0 {
		t.Error("no two conversations paid differently")
	}
}

func TestABranchWithItsParentsSeedMeetsNoneOfItsBoards(t *testing.T) {
	parent, branch := newSetup(t), newSetup(t)
	first := must(parent.SelfPlay(t.Context(), must(member.Builtin("taught")).Member, tinyPlan, Gates{}))[0].Generations
	second := must(branch.SelfPlay(t.Context(), must(parent.load(first[1].Member)), tinyPlan, Gates{}))[0].Generations
	for _, a := range first[1:] {
		for _, b := range second[1:] {
			if sameDraws(a.Rollouts.Boards.(game.Boards), b.Rollouts.Boards.(game.Boards)) {
				t.Errorf("the branch's generation %d has the boards of its parent's %d", b.Number, a.Number)
			}
		}
	}
}
