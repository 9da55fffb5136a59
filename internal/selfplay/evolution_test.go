package selfplay

import (
	"errors"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/frugal/frugal/agents/scripted"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/internal/evaluation"
	"github.com/frugal/frugal/internal/member"
	"github.com/frugal/frugal/internal/model"
)

var tinyEvolution = Evolution{
	Lineages: 1, Generations: 2, Patience: 2, Boards: 4, Conversations: 2, OtherBudgets: 0.25,
	Keep: KeepBetter, Uptake: 1, Exploration: 0.03, Rehearsal: 0.1, Rate: 1e-3, Batch: 16, Shards: 2,
	ValidationBoards: 4, LadderBoards: 1, Temperatures: []float64{1, 0},
}

func untaught() *member.Member {
	return must(member.New(must(model.NewWeights(member.Shape(tinyShape), 1)), member.Card{Name: "untaught", Temperature: 1}))
}

func TestSelfPlayGivesTheSameMembersOnAnyWorkersAndAfterALostStep(t *testing.T) {
	taught, lab, other := must(member.Builtin("taught")), newLab(t), newLab(t)
	lab.Workers, other.Workers = 1, 5
	lineages := must(lab.Evolve(t.Context(), taught, tinyEvolution, Gates{}))
	must(other.Evolve(t.Context(), taught, tinyEvolution, Gates{}))
	if err := os.Remove(line{Lab: other, name: "seed-1"}.file(2, ".zst")); err != nil {
		t.Fatal(err)
	}
	if again := must(other.Evolve(t.Context(), taught, tinyEvolution, Gates{})); !reflect.DeepEqual(again, lineages) {
		t.Error("the lineages differ")
	}

	generations := lineages[0].Generations
	card := must(member.Load(lab.path(generations[2].Member))).Card()
	if want := append(taught.Card().Ancestors, taught.Identity(), generations[1].Identity); !slices.Equal(card.Ancestors, want) {
		t.Errorf("the ancestors are %v, want %v", card.Ancestors, want)
	}
	for _, g := range generations[1:] {
		if !slices.ContainsFunc(card.Boards, func(set boards.Set) bool { return sameDraws(set, g.Practice.Boards) }) {
			t.Errorf("the card omits generation %d's boards", g.Number)
		}
	}
	if slices.ContainsFunc(card.Boards, func(set boards.Set) bool { return set.Purpose == boards.Test }) {
		t.Error("test boards were met")
	}

	history := History{Lineages: lineages}
	if err := lab.Verify(t.Context(), history); err != nil {
		t.Error(err)
	}
	if err := taught.Save(lab.path(generations[1].Member)); err != nil {
		t.Fatal(err)
	}
	if err := lab.Verify(t.Context(), history); err == nil {
		t.Error("a swapped member goes unnoticed")
	}
}

func TestTheControlIsTheTwinOfTheBestLineage(t *testing.T) {
	plan := tinyEvolution
	plan.Lineages, plan.Control, plan.Temperatures = 3, true, []float64{1}
	lineages := must(newLab(t).Evolve(t.Context(), must(member.Builtin("taught")), plan, Gates{}))
	best, control := Best(lineages), lineages[3]
	if control.Chosen != best.Chosen || len(control.Generations) != best.Chosen+1 {
		t.Fatalf("the control has %d generations, and %s was frozen after %d", control.Chosen, best.Name, best.Chosen)
	}
	for number, g := range control.Generations {
		if !sameDraws(g.Practice.Boards, best.Generations[number].Practice.Boards) {
			t.Errorf("generation %d played other boards than %s", number, best.Name)
		}
	}
}

func TestACardListsOnlyTheRulesThatWerePlayed(t *testing.T) {
	lab, plan := newLab(t), tinyEvolution
	plan.Generations, plan.Boards, plan.OtherBudgets, plan.Rehearsal = 1, 1, 0, 0
	child := must(lab.Evolve(t.Context(), untaught(), plan, Gates{}))[0].Generations[1]
	if rules := must(member.Load(lab.path(child.Member))).Card().Rules; len(rules) != 1 {
		t.Errorf("one board was played, under %v", rules)
	}
}

func TestALineageEndsWhenItsPatienceDoes(t *testing.T) {
	plan := tinyEvolution
	plan.Generations = 9
	// Random weights write nothing legal, so no generation beats the first.
	lineage := must(newLab(t).Evolve(t.Context(), untaught(), plan, Gates{}))[0]
	if len(lineage.Generations) != 1+plan.Patience || lineage.Chosen != 0 {
		t.Errorf("%d generations were bred, and number %d was chosen", len(lineage.Generations)-1, lineage.Chosen)
	}
}

func TestSelfPlayRefusesAMemberThatIsNotReady(t *testing.T) {
	if _, err := newLab(t).Evolve(t.Context(), untaught(), tinyEvolution, Gates{OwnView: 0.97}); !errors.Is(err, errGate) {
		t.Errorf("a weak member gives %v", err)
	}
	if _, err := newLab(t).Evolve(t.Context(), untaught().Pack(), tinyEvolution, Gates{}); err == nil || !strings.Contains(err.Error(), "packed") {
		t.Errorf("a packed member gives %v", err)
	}
}

// randomSession is played by a scripted player that speaks and moves at random.
func randomSession(t *testing.T) *session {
	lab, player := newLab(t), must(scripted.Named("random"))
	s := &session{
		boards: lab.draw(boards.Training, "test", 400), perBoard: 4, otherBudgets: 0.25,
		arms: must(evaluation.Arms(lab.Rules, teamArms...)), steps: evaluation.Ladder()[:2],
	}
	err := evaluation.Play(t.Context(), lab.job(1600), evaluation.Team{player, player}, s.match, func(_ int, e conductor.Episode, failure error) error {
		s.episodes = append(s.episodes, e)
		return failure
	})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestOnlySelectionKeepsTheBetterConversations(t *testing.T) {
	s := randomSession(t)
	leadOfKept := func(rule Selection) float64 {
		s.judge(rule, 0)
		var lead mean
		for _, i := range s.kept.ToArray() {
			first := int(i) / s.perBoard * s.perBoard
			lead.merge(one(s.episodes[i].Score - meanScore(s.episodes[first:first+s.perBoard])))
		}
		return lead.value()
	}
	better, best, control := leadOfKept(KeepBetter), leadOfKept(KeepBest), leadOfKept(keepAtRandom+KeepBetter)
	if better < 0.015 || best < better || control > 0.004 || control < -0.004 {
		t.Errorf("kept conversations lead their boards by %.4f (better), %.4f (best) and %.4f (at random)", better, best, control)
	}
}

func TestArmsGetEqualPracticeAndAQuarterOfBoardsOtherBudgets(t *testing.T) {
	s := randomSession(t)
	practice, other := map[conductor.Rules]int{}, 0
	for _, episode := range s.episodes {
		rules, normal := episode.Rules, conductor.DefaultRules()
		if rules.Budget != normal.Budget {
			other++
		}
		rules.Budget, rules.QuestionAllowance = normal.Budget, normal.QuestionAllowance
		practice[rules]++
	}
	for _, arm := range s.arms {
		if practice[arm.Rules] != 400 {
			t.Errorf("%s had %d of 1600 conversations", arm.Name, practice[arm.Rules])
		}
	}
	if other < 320 || other > 480 {
		t.Errorf("%d of 1600 conversations had another budget", other)
	}
}

func TestFreezingPassesOverATemperatureThatTalksWithoutEnd(t *testing.T) {
	young, l := must(member.Builtin("generation-2")), line{Lab: newLab(t), plan: tinyEvolution, name: "seed-1"}
	l.heldOut, l.plan.LadderBoards, l.plan.UnlimitedLoss = l.draw(boards.Validation, "test", 60), 6, 0.02
	chosen := Generation{Member: memberFile("young"), Standing: must(l.stand(t.Context(), young, l.heldOut, l.plan.LadderBoards))}
	if err := young.Save(l.path(chosen.Member)); err != nil {
		t.Fatal(err)
	}
	cold := meanScore(must(l.converse(t.Context(), must(atTemperature(young, 0)), l.heldOut, l.Rules)))
	if frozen := must(l.freeze(t.Context(), chosen)); frozen.Temperature != 1 || frozen.Score >= cold {
		t.Errorf("froze %+v, and temperature 0 scores %.3f at the normal budget", frozen, cold)
	}
}
