package selfplay

import (
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/frugal/frugal/agents/member"
	"github.com/frugal/frugal/agents/member/core"
	"github.com/frugal/frugal/agents/scripted"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/model"
)

var tinyPlan = Plan{
	Lineages: 1, Generations: 2, Patience: 2, Boards: 4, Conversations: 2, OtherBudgets: 0.25,
	Keep: KeepBetter, Exploration: 0.03, Rehearsal: 0.1, Rate: 1e-3, EmbeddingRateMultiplier: 1, Batch: 16, Shards: 2,
	ValidationBoards: 4, LadderBoards: 1, Temperatures: []float64{1, 0},
}

func untaught() *core.Member {
	return must(member.Kind.New(must(model.NewWeights(member.Shape(tinyShape), 1)), core.Card{Name: "untaught", Temperature: 1}))
}

func TestSelfPlayGivesTheSameMembersOnAnyWorkersAndAfterALostStep(t *testing.T) {
	forking := tinyPlan
	forking.Forks, forking.SpeechExploration, forking.Muon, forking.CueRateMultiplier = 2, 0.1, 0.5, 10
	t.Run("whole", func(t *testing.T) { resumesAndVerifies(t, tinyPlan) })
	t.Run("forks", func(t *testing.T) { resumesAndVerifies(t, forking) })
}

func resumesAndVerifies(t *testing.T, plan Plan) {
	taught, setup, other := must(member.Builtin("taught")).Member, newSetup(t), newSetup(t)
	setup.Workers, other.Workers = 1, 5
	lineages := must(setup.SelfPlay(t.Context(), taught, plan, Gates{}))
	must(other.SelfPlay(t.Context(), taught, plan, Gates{}))
	if err := os.Remove(lineageRun{Setup: other, name: "seed-1"}.file(2, ".zst")); err != nil {
		t.Fatal(err)
	}
	if err := store.CheckFigures(must(other.SelfPlay(t.Context(), taught, plan, Gates{})), lineages); err != nil {
		t.Error("the lineages differ:", err)
	}

	generations := lineages[0].Generations
	card := must(member.Load(setup.path(generations[2].Member))).Card()
	if want := append(taught.Card().Ancestors, taught.Identity(), generations[1].Identity); !slices.Equal(card.Ancestors, want) {
		t.Errorf("the ancestors are %v, want %v", card.Ancestors, want)
	}
	for _, g := range generations[1:] {
		if !slices.ContainsFunc(card.Boards, func(set game.Boards) bool { return sameDraws(set, g.Rollouts.Boards.(game.Boards)) }) {
			t.Errorf("the card omits generation %d's boards", g.Number)
		}
	}
	if slices.ContainsFunc(card.Boards, func(set game.Boards) bool { return set.Origin().Purpose == game.Test }) {
		t.Error("test boards were met")
	}

	history := History{Lineages: lineages}
	if err := setup.Verify(t.Context(), history, plan); err != nil {
		t.Error(err)
	}
	other.Rules = other.Game.At(other.Rules, game.Ladder()[1])
	if err := other.Verify(t.Context(), history, plan); err == nil {
		t.Error("rollouts under other rules go unnoticed")
	}
	if err := taught.Save(setup.path(generations[1].Member)); err != nil {
		t.Fatal(err)
	}
	if err := setup.Verify(t.Context(), history, plan); err == nil {
		t.Error("a swapped member goes unnoticed")
	}
}

func TestUptakeIsNeverRewarded(t *testing.T) {
	plan := tinyPlan
	plan.Uptake = 3
	if _, err := newSetup(t).SelfPlay(t.Context(), untaught(), plan, Gates{}); err == nil || !strings.Contains(err.Error(), "uptake") {
		t.Errorf("a weight for uptake gives %v", err)
	}
}

func TestTheControlIsTheTwinOfTheBestLineage(t *testing.T) {
	plan := tinyPlan
	plan.Lineages, plan.Control, plan.Temperatures = 3, true, []float64{1}
	lineages := must(newSetup(t).SelfPlay(t.Context(), must(member.Builtin("taught")).Member, plan, Gates{}))
	best, control := Best(lineages), lineages[3]
	if control.Chosen != best.Chosen || len(control.Generations) != best.Chosen+1 {
		t.Fatalf("the control has %d generations, and %s was frozen after %d", control.Chosen, best.Name, best.Chosen)
	}
	for number, g := range control.Generations {
		if store.CheckFigures(g.Rollouts.Boards, best.Generations[number].Rollouts.Boards) != nil {
			t.Errorf("generation %d played other boards than %s", number, best.Name)
		}
	}
}

func TestACardListsOnlyTheRulesThatWerePlayed(t *testing.T) {
	setup, plan := newSetup(t), tinyPlan
	plan.Generations, plan.Boards, plan.OtherBudgets, plan.Rehearsal = 1, 1, 0, 0
	child := must(setup.SelfPlay(t.Context(), untaught(), plan, Gates{}))[0].Generations[1]
	if rules := must(member.Load(setup.path(child.Member))).Card().Rules; len(rules) != 1 {
		t.Errorf("one board was played, under %v", rules)
	}
}

func TestALineageEndsWhenItsPatienceDoes(t *testing.T) {
	plan := tinyPlan
	plan.Generations = 9
	// Random weights write nothing legal, so no generation beats the first.
	lineage := must(newSetup(t).SelfPlay(t.Context(), untaught(), plan, Gates{}))[0]
	if len(lineage.Generations) != 1+plan.Patience || lineage.Chosen != 0 {
		t.Errorf("%d generations were trained, and number %d was chosen", len(lineage.Generations)-1, lineage.Chosen)
	}
}

func TestSelfPlayRefusesAMemberThatIsNotReady(t *testing.T) {
	if _, err := newSetup(t).SelfPlay(t.Context(), untaught(), tinyPlan, Gates{OwnView: 0.97}); !errors.Is(err, errGate) {
		t.Errorf("a weak member gives %v", err)
	}
	if _, err := newSetup(t).SelfPlay(t.Context(), untaught().Pack(), tinyPlan, Gates{}); err == nil || !strings.Contains(err.Error(), "packed") {
		t.Errorf("a packed member gives %v", err)
	}
}

// randomRollouts is played by a scripted player that speaks and moves at random.
func randomRollouts(t *testing.T) *rolloutBuffer {
	setup, player := newSetup(t), must(scripted.Named("random"))
	s := &rolloutBuffer{
		game: setup.Game, teacher: setup.teacher(), layout: 1, boards: setup.Draw(training, "test", 400), perBoard: 4, plan: Plan{Generations: 1, OtherBudgets: 0.25},
		arms: must(setup.Game.Arms(setup.Rules, setup.teacher().Curriculum(1).Played...)), steps: game.Ladder()[:2],
	}
	matches := evaluation.Matches{Game: setup.Game, Team: evaluation.Team{player, player}, Count: 1600, At: s.match}
	err := matches.Play(t.Context(), evaluation.Options{}, func(_ int, e evaluation.Entry) error { return s.add(e) })
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestOnlySelectionKeepsTheBetterConversations(t *testing.T) {
	s := randomRollouts(t)
	leadOfKept := func(rule Selection) float64 {
		var lead mean
		for i, advantage := range rule.ofGroups(s.scores, s.perBoard, 1) {
			if first := i / s.perBoard * s.perBoard; advantage > 0 {
				lead.add(s.scores[i] - meanOf(s.scores[first:first+s.perBoard]))
			}
		}
		return lead.value()
	}
	better, best, control := leadOfKept(KeepBetter), leadOfKept(KeepBest), leadOfKept(keepAtRandom+KeepBetter)
	if better < 0.015 || best < better || control > 0.004 || control < -0.004 {
		t.Errorf("kept conversations lead their boards by %.4f (better), %.4f (best) and %.4f (at random)", better, best, control)
	}
}

func TestArmsGetEqualRolloutsAndAQuarterOfBoardsOtherBudgets(t *testing.T) {
	s := randomRollouts(t)
	rollouts, other := map[conductor.Rules]int{}, 0
	for i := range s.episodes.len() {
		episode := s.episode(i)
		rules, normal := episode.(conductor.Episode).Rules, conductor.DefaultRules()
		if rules.Budget != normal.Budget {
			other++
		}
		rules.Budget, rules.QuestionAllowance = normal.Budget, normal.QuestionAllowance
		rollouts[rules]++
	}
	for _, arm := range s.arms {
		if rollouts[arm.Rules.(conductor.Rules)] != 400 {
			t.Errorf("%s had %d of 1600 conversations", arm.Name, rollouts[arm.Rules.(conductor.Rules)])
		}
	}
	if other < 320 || other > 480 {
		t.Errorf("%d of 1600 conversations had another budget", other)
	}
}

func TestFreezingPassesOverATemperatureThatTalksWithoutEnd(t *testing.T) {
	young, l := must(member.Builtin("generation-2")).Member, lineageRun{Setup: newSetup(t), plan: tinyPlan, name: "seed-1"}
	l.plan.ValidationBoards, l.plan.LadderBoards, l.plan.UnlimitedLoss = 60, 6, 0.02
	chosen := Generation{Member: memberFile("young")}
	if err := young.Save(l.path(chosen.Member)); err != nil {
		t.Fatal(err)
	}
	cold := meanOf(must(l.Scores(t.Context(), must(atTemperature(young, 0)).Player(), l.heldOut(60), l.Rules)))
	if frozen := must(l.freeze(t.Context(), chosen)); frozen.Temperature != 1 || frozen.Score >= cold {
		t.Errorf("froze %+v, and temperature 0 scores %.3f at the normal budget", frozen, cold)
	}
}
