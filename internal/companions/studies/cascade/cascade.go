package cascade

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/companions/escalation"
	"github.com/frugal/frugal/internal/companions/studies"
	"github.com/frugal/frugal/internal/companions/studies/cascade/judge"
	"github.com/frugal/frugal/internal/text/settings"
)

// Study is the cascade study.
var Study = studies.New(studies.About{
	Name: "cascade", Question: "Does checking beat a bigger model?", Player: "a last tier, after the built-in two",
	Method: "One seat answers with both views. A tier-N arm asks that model alone. The others start at the cheapest and move up unless a gate keeps the answer: " +
		"the model's confidence, a checker that tries swaps, both of these, a trained judge where the settings ask for it, or an oracle that knows the score. A false accept is a wrong answer that was kept, " +
		"right sent up is the share of cases with a right answer in which it was not, and an escalated case waits for a person.",
	Terms: []game.Term{
		{Name: "right", Meaning: "The share of cases whose answer has at least the score that the setting “right” gives."},
		{Name: "false accepts", Meaning: "The share of all cases in which a wrong answer was kept."},
		{Name: "right sent up", Meaning: "Of the cases that had a right answer, the share in which it was not kept."},
		{Name: "escalated", Meaning: "The share of cases in which no tier's answer was kept."},
		{Name: "rejected", Meaning: "The share of cases with no legal answer."},
		{Name: "unknown checks", Meaning: "The share of checks that could neither pass nor fail an answer."},
		{Name: "last tier calls", Meaning: "The share of cases that reached the strongest model."},
		{Name: "confidence auc", Meaning: "The chance that a right answer has more confidence than a wrong one. A guess gives 0.5."},
		{Name: "judge auc", Meaning: "The same for the trained judge's chance, over the tier's legal answers."},
	},
}, cascadeGame, defaults)

var cascadeGame = studies.Register[Rules, conductor.Observation, Case](rulebook{})

// Settings are the study's design.
type Settings struct {
	studies.Sample
	// Tiers are players, the cheapest first.
	Tiers []string `json:"tiers" toml:"tiers"`
	// Steps is the most uses of a tool in one case.
	Steps int `json:"steps" toml:"steps"`
	// Right is the score from which an answer counts as right.
	Right float64 `json:"right" toml:"right"`
	// Tolerance is the share by which a swap may improve an answer that passes.
	Tolerance float64 `json:"tolerance" toml:"tolerance"`
	// Confident is the confidence from which a gate keeps an answer.
	Confident float64 `json:"confident" toml:"confident"`
	// Judge adds two arms, in which the trained judge takes the place of confidence.
	Judge bool `json:"judge,omitempty" toml:"judge,omitempty"`
}

func defaults(choice studies.Choice) Settings {
	s := Settings{
		Sample: choice.Sample(1000, 20_000), Tiers: []string{"builtin:cheap", "builtin:frozen"},
		Steps: 10, Right: 0.98, Tolerance: 0.01, Confident: 0.5,
	}
	if choice.Player != "" {
		s.Tiers = append(s.Tiers, choice.Player)
	}
	return s
}

// Validate reports the first setting that is out of range.
func (s Settings) Validate() error {
	return cmp.Or(s.Sample.Validate(),
		settings.Require(len(s.Tiers) >= 2, "settings.tiers", "needs at least two players"),
		settings.Require(s.Steps >= 5, "settings.steps", "must be at least 5, or no case could use every tool and reach a second tier"),
		settings.Require(s.Right > 0 && s.Right <= 1, "settings.right", "must be above 0 and at most 1"),
		settings.Between("settings.tolerance", s.Tolerance, 0, 100),
		settings.Between("settings.confident", s.Confident, 0, 1))
}

func alone(tier int) string { return fmt.Sprint("tier-", tier+1) }

// arms returns each tier alone, and then the gates.
func (s Settings) arms() (names []string, rules []Rules) {
	add := func(name string, r escalation.Rules, trained bool) {
		r.Steps, r.Confident = s.Steps, s.Confident
		names, rules = append(names, name), append(rules, Rules{r, s.Tolerance, trained})
	}
	for tier := range s.Tiers {
		add(alone(tier), escalation.Rules{First: tier, Last: tier}, false)
	}
	last := len(s.Tiers) - 1
	scores, both := escalation.Rules{Last: last, Scores: true}, escalation.Rules{Last: last, Verifies: true, Scores: true}
	add("confidence", scores, false)
	add("checker", escalation.Rules{Last: last, Verifies: true}, false)
	add("both", both, false)
	if s.Judge {
		add("judge", scores, true)
		add("checker-judge", both, true)
	}
	add("oracle", escalation.Rules{Last: last, Oracle: s.Right}, false)
	return names, rules
}

const (
	right         game.Measure = "right"
	falseAccepts  game.Measure = "false_accepts"
	rightSentUp   game.Measure = "right_sent_up"
	queued        game.Measure = "escalated"
	refused       game.Measure = "rejected"
	calls         game.Measure = "calls"
	lastTierCalls game.Measure = "last_tier_calls"
	tokens        game.Measure = "tokens"
	cost          game.Measure = "million_multiply_adds"
	unknownChecks game.Measure = "unknown_checks"
	confidence    game.Measure = "confidence"
	judged        game.Measure = "judged"
)

// Plan sets the controller with both tools against the last tier, and against confidence alone.
func (s Settings) Plan() studies.Plan {
	arms, _ := s.arms()
	strongest, expense := alone(len(s.Tiers)-1), cost
	if len(s.Tiers) > 2 {
		expense = lastTierCalls // an outside player's multiply-adds cannot be counted
	}
	plan := studies.Plan{
		Boards: []game.Boards{s.Main("cascade", boards.Test, s.Boards)}, Arms: arms, Players: s.Tiers,
		Measures: []game.Measure{game.Score, right, falseAccepts, rightSentUp, queued, refused, unknownChecks, calls, lastTierCalls, tokens, cost},
		Claims: []evaluation.Claim{
			studies.Claim("checking scores as well as the stronger tier alone, and costs less",
				studies.NoWorse(game.Score, "both", strongest), studies.Over(expense, strongest, "both")),
			studies.Claim("checking scores better than the stronger tier alone", studies.Over(game.Score, "both", strongest)),
			studies.Claim("checking accepts fewer wrong answers than confidence alone", studies.Over(falseAccepts, "confidence", "both")),
		},
	}
	if s.Judge {
		plan.Claims = append(plan.Claims,
			studies.Claim("the trained judge accepts fewer wrong answers than confidence", studies.Over(falseAccepts, "confidence", "judge")),
			studies.Claim("after the checker, the trained judge leaves fewer cases to a person than confidence, with no more false accepts",
				studies.Over(queued, "both", "checker-judge"), studies.NoWorse(falseAccepts, "both", "checker-judge")))
	}
	return plan
}

// Rules returns an arm's rules, which are the same on every board.
func (s Settings) Rules(arm string, _ int) Rules {
	names, rules := s.arms()
	return rules[slices.Index(names, arm)]
}

// Prepare trains nothing.
func (Settings) Prepare(_ context.Context, w studies.Workspace) (evaluation.Team, error) {
	return w.Players, nil
}

// Measure counts a right answer as sent up if it was not kept, among the cases that had one.
func (s Settings) Measure(m match, c Case) studies.Values {
	var sentUp, unknown []float64
	first := slices.IndexFunc(c.Steps, func(step escalation.Step) bool { return step.Tool == escalation.Ask && step.Score >= s.Right })
	for _, step := range c.Steps {
		if step.Tool == escalation.Verify {
			unknown = append(unknown, studies.OneIf(step.Finding == escalation.Unknown))
		}
	}
	if first >= 0 {
		sentUp = append(sentUp, studies.OneIf(c.Ending != escalation.Accepted || c.Steps[first].Tier < c.Steps[len(c.Steps)-1].Tier))
	}
	values := studies.Values{
		game.Score: c.Score, right: studies.OneIf(c.Score >= s.Right),
		falseAccepts: studies.OneIf(c.Ending == escalation.Accepted && c.Score < s.Right), rightSentUp: studies.Mean(sentUp),
		queued: studies.OneIf(c.Ending == escalation.Escalated), refused: studies.OneIf(c.Ending == escalation.Rejected), unknownChecks: studies.Mean(unknown),
		calls: float64(c.Cost.Calls), tokens: float64(c.Cost.TokensRead + c.Cost.TokensWritten), cost: float64(c.Cost.MultiplyAdds) / 1e6,
		lastTierCalls: studies.OneIf(len(c.Steps) > 0 && c.Steps[len(c.Steps)-1].Tier == len(s.Tiers)-1), confidence: math.NaN(), judged: math.NaN(),
	}
	if len(c.Steps) == 1 {
		values[confidence] = float64(c.Steps[0].Reply.Confidence)
	}
	if seen, err := studies.Alone("S-pooled", m); err == nil && m.Rules.First == m.Rules.Last && c.Answer != nil {
		values[judged] = float64(judge.Chance(judge.Believed(seen), *c.Answer))
	}
	return values
}

// Conclude checks that the first two tiers differ enough, and rates confidence and the judge on each one's answers.
func (s Settings) Conclude(_ string, measured evaluation.Measurements, r *studies.Result) error {
	r.AddFigure("confidence_auc", func(arm string) float64 {
		if slices.Index(r.Order, arm) >= len(s.Tiers) || slices.Max(measured[arm][confidence]) == 0 {
			return math.NaN()
		}
		return areaUnderCurve(measured[arm][confidence], measured[arm][right])
	})
	r.AddFigure("judge_auc", func(arm string) float64 { return areaUnderCurve(measured[arm][judged], measured[arm][right]) })
	cheap, strong := r.Arms[alone(0)], r.Arms[alone(1)]
	ratio, lead := strong[string(cost)]/cheap[string(cost)], strong[string(game.Score)]-cheap[string(game.Score)]
	r.Check = studies.Check{
		Says:   "the first two tiers must differ by at least 4 times in multiply-adds and 0.02 in score",
		Found:  fmt.Sprintf("%.1f times, and %+.3f", ratio, lead),
		Passed: cheap[string(cost)] > 0 && ratio >= 4 && lead >= 0.02,
	}
	return nil
}

// areaUnderCurve is the chance that a right answer has more confidence than a wrong one, with ties as half.
// An answer whose confidence is NaN is left out.
func areaUnderCurve(confidences, right []float64) float64 {
	var ofRight, ofWrong []float64
	for i, confidence := range confidences {
		switch {
		case math.IsNaN(confidence):
		case right[i] == 1:
			ofRight = append(ofRight, confidence)
		default:
			ofWrong = append(ofWrong, confidence)
		}
	}
	slices.Sort(ofWrong)
	halves := 0
	for _, confidence := range ofRight {
		below, _ := slices.BinarySearch(ofWrong, confidence)
		atMost, _ := slices.BinarySearch(ofWrong, math.Nextafter(confidence, 2))
		halves += below + atMost
	}
	return float64(halves) / float64(2*len(ofRight)*len(ofWrong))
}
