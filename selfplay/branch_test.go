package selfplay

import (
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/frugal/frugal/agents/member"
	"github.com/frugal/frugal/game"
)

func forked(t *testing.T) (lineageRun, *rolloutBuffer) {
	l := lineageRun{Setup: newSetup(t), plan: tinyPlan, name: "seed-1"}
	l.plan.Boards, l.plan.Forks, l.plan.Conversations = 20, 2, 4
	return l, must(l.collectRollouts(t.Context(), must(member.Builtin("taught")).Member, 1, game.Treatment, "T-one-shot"))
}

func TestBranchesShareTheirConversationUpToTheFork(t *testing.T) {
	l, s := forked(t)
	branch, differing := 0, 0
	for entry, err := range l.branchLog(s, s.stem).Entries() {
		if err != nil {
			t.Fatal(err)
		}
		trunk, at := s.game.Outcome(s.episode(branch/8)).Calls, s.forks[branch/4]
		if !slices.EqualFunc(entry.Outcome.Calls[:at], trunk[:at], func(a, b game.Call) bool { return a.Text == b.Text }) {
			t.Errorf("branch %d leaves its conversation before call %d", branch, at)
		}
		if entry.Outcome.Calls[at].Text != trunk[at].Text {
			differing++
		}
		branch++
	}
	if branch != 160 || differing < 80 {
		t.Errorf("%d of %d branches have another reply at the fork", differing, branch)
	}
}

func TestOnlyForksTeachAPolicyAndEachWeighsAsOneCall(t *testing.T) {
	_, s := forked(t)
	for board := range s.episodes.len() {
		episode := s.episode(board)
		forks := s.forks[2*board:][:2]
		shares := make([]float64, len(s.game.Outcome(episode).Calls))
		for _, c := range s.choices(board, s.calls(board)) {
			shares[c.call] += float64(c.share)
			if teaches := c.policy.uniformWeight > 0 || c.policy.advantage != 0; teaches != slices.Contains(forks, c.call) {
				t.Errorf("board %d forks at %v, and call %d has policy %+v", board, forks, c.call, c.policy)
			}
		}
		for call, share := range shares {
			want := 1.0
			if forks[0] == call && forks[1] == call {
				want = 2
			}
			if math.Abs(share-want) > 1e-6 {
				t.Errorf("board %d forks at %v, and call %d weighs %g", board, forks, call, share)
			}
		}
	}
}

func TestVerifyingMissesNoLostBranches(t *testing.T) {
	l := lineageRun{Setup: newSetup(t), plan: tinyPlan, name: "seed-1"}
	l.plan.Forks = 2
	s := must(l.collectRollouts(t.Context(), must(member.Builtin("taught")).Member, 2, l.teacher().Curriculum(1).Played...))
	g := Generation{Number: 2, Rollouts: s.summary()}
	if err := l.verifyRollouts(t.Context(), g, 1); err != nil {
		t.Fatal(err)
	}
	if err := os.Remove(l.file(2, branchEnding)); err != nil {
		t.Fatal(err)
	}
	if err := l.verifyRollouts(t.Context(), g, 1); err == nil || !strings.Contains(err.Error(), "branches") {
		t.Errorf("a lost log of branches gives %v", err)
	}
}
