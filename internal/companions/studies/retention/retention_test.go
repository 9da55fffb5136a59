package retention

import (
	"errors"
	"strings"
	"testing"

	"github.com/frugal/frugal/agents/member"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/companions/studies"
	"github.com/frugal/frugal/internal/store"
)

func TestWorkThatMightOverspendIsNeverBegun(t *testing.T) {
	a, begun := account{balance: 10}, 0
	work := func() (int64, error) { begun++; return 4, nil }
	for _, want := range []error{nil, nil, errUnaffordable} {
		if err := a.buy(forTraining, 6, work); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
	if begun != 2 || a.balance != 2 || total(a.receipts, forTraining) != 8 {
		t.Errorf("began %d, and left %+v", begun, a)
	}
	if err := a.buy(forPlay, 1, work); err == nil || a.balance != 2 {
		t.Errorf("work beyond its bound gave %v, and left %d", err, a.balance)
	}
}

// small is a study whose generations would cost many times its ceiling.
func small(t *testing.T, a arm) *learner {
	t.Helper()
	start, err := member.Builtin("taught")
	if err != nil {
		t.Fatal(err)
	}
	s := defaults(studies.Choice{})
	s.Acquisition, s.Unseen, s.Shifted, s.Boards = 1, 1, 0, 2
	s.ValidationBoards, s.RolloutBoards, s.Generations, s.Ceiling = 4, 2, 1000, 0.012
	return &learner{Settings: s, arm: a, space: studies.Workspace{Dir: t.TempDir()}, start: start}
}

func TestNoArmCanOverspend(t *testing.T) {
	for _, a := range arms {
		l := small(t, a)
		if _, err := l.work(t.Context(), func(int) {}); err != nil {
			t.Fatal(err)
		}
		// The test boards are charged at the most that they could cost.
		dearest := map[game.Measure][]float64{anyScore: make([]float64, 4), multiplyAdds: {float64(l.mostPlay(4))}}
		h, err := l.readHistory(l.space.Dir, a, dearest)
		if trained := total(h.receipts, forTraining); err != nil || (trained > l.ceiling()/3) != a.adapts {
			t.Errorf("%s spent %d on training: %v", a.name, trained, err)
		}

		forged := Record{Receipts: []Receipt{{forTraining, l.ceiling()}}}
		if err := store.WriteFile(recordPath(l.space.Dir, a, l.tasks()[0]), recordFormat, forged); err != nil {
			t.Fatal(err)
		}
		if _, err := l.readHistory(l.space.Dir, a, dearest); err == nil || !strings.Contains(err.Error(), "its ceiling is") {
			t.Errorf("an overspent record gave %v", err)
		}
	}
}

func TestAnEntryMustBeNearAndBetterToBeReused(t *testing.T) {
	l := small(t, arms[0])
	l.ValidationBoards = 20
	kept := l.tasks()[0]
	kept.budget = 24
	far := kept
	far.budget = 0
	frozen, err := member.Builtin("frozen")
	if err := errors.Join(err, frozen.Save(memberPath(l.space.Dir, l.arm, kept))); err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		task
		toBeat float64
		want   string
	}{{kept, 0.5, hit}, {kept, 1, refused}, {far, 0.5, missed}} {
		l.catalogue, l.account = []task{kept}, account{balance: 1e12}
		best, r := contender{l.start, test.toBeat}, Record{}
		if err := l.lookUp(t.Context(), test.task, &best, &r); err != nil || r.LookUp != test.want || (best.Member != l.start) != (test.want == hit) {
			t.Errorf("got %+v, %v; want %s", r, err, test.want)
		}
	}
}
