package experiment

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/text/settings"
)

// LeastMargin is about what a private code in a team's questions is worth, so
// no smaller difference can be put down to what was said.
const LeastMargin = 0.005

// A Plan is what to play, and how to judge it.
type Plan struct {
	PlaySeed uint64   `json:"play_seed" toml:"play_seed"`
	Gates    []string `json:"gates,omitempty" toml:"gates,omitempty" comment:"Every member must have passed the gates of these stages."`

	Decision evaluation.Decision `json:"decision" toml:"decision" comment:"Differences are paired by board, with Student's t intervals, and Holm's method shares alpha\namong the claims of each set. A claim is supported if all its intervals lie above the margin for\nevery member, not supported if one lies below it for every member, and otherwise inconclusive.\nFor no_worse the threshold is minus the margin."`
	Claims   []evaluation.Claim  `json:"claims" toml:"claims"`
	Controls Controls            `json:"controls" toml:"controls" comment:"A control that misses any of these did not learn, and is flagged beside its claims."`
	Reported Reported            `json:"reported" toml:"reported" comment:"Shown beside the claims, with no verdict."`
	Arms     []Arm               `json:"arms" toml:"arms"`
}

// Controls say what a control has to show, for a win over it to mean much.
type Controls struct {
	LegalRate float64 `json:"legal_rate" toml:"legal_rate"`
	// OverFloor is the least lead over a random matching.
	OverFloor float64 `json:"over_floor" toml:"over_floor"`
	// Uses has, for a control that is given something, its lead over an arm that is not.
	Uses []evaluation.Comparison `json:"uses,omitempty" toml:"uses,inline,multiline,omitempty"`
}

// Reported holds the comparisons that decide nothing.
type Reported struct {
	Comparisons []evaluation.Comparison `json:"comparisons,omitempty" toml:"comparisons,inline,multiline,omitempty"`
}

// An Arm is an [evaluation.Arm] that takes two lines of a file.
type Arm struct {
	Name  string          `json:"name" toml:"name"`
	Rules conductor.Rules `json:"rules" toml:"rules,inline"`
}

const (
	local        = "S-local"
	reflecting   = "S-pooled-reflect"
	oneShot      = "T-one-shot"
	proposalOnly = "T-proposal-only"
	corrupt      = "T-corrupt"
)

// DefaultArms returns every built-in arm, and the dialogue at a budget of zero.
func DefaultArms(dialogue conductor.Rules) ([]evaluation.Arm, error) {
	arms, err := evaluation.Arms(dialogue, evaluation.ArmNames()...)
	zero := game.Ladder()[0]
	return append(arms, evaluation.Arm{Name: zero.Name, Rules: zero.Apply(dialogue)}), err
}

// DefaultPlan returns E1's four claims. Of the comparisons beside them, it keeps
// those that the arms allow.
func DefaultPlan(arms []evaluation.Arm) Plan {
	type comparisons = []evaluation.Comparison
	over := func(measure game.Measure, controls ...string) (list comparisons) {
		for _, control := range controls {
			list = append(list, evaluation.Comparison{Measure: measure, Arm: game.Treatment, Control: control})
		}
		return list
	}
	opensNoWorse := evaluation.Comparison{Measure: game.Opening, Arm: game.Treatment, Control: local, NoWorse: true}
	plan := Plan{
		Gates:    []string{"stage 0", "stage 1"},
		Decision: evaluation.Decision{Margin: LeastMargin, Alpha: 0.05},
		Claims: []evaluation.Claim{
			{Name: "1", Says: "The team does better than one seat alone", Comparisons: over(game.Score, local)},
			{Name: "2", Says: "Dialogue does better than one exchange, and than proposals alone", Comparisons: over(game.Score, oneShot, proposalOnly)},
			{Name: "3", Says: "Candidates improve more over a dialogue than in its controls", Primary: true,
				Comparisons: append(over(game.Gain, reflecting, proposalOnly, corrupt), opensNoWorse)},
			{Name: "4", Says: "The team does better than one seat with both views and the same budget", Comparisons: over(game.Score, reflecting)},
		},
		Controls: Controls{LegalRate: 0.95, OverFloor: 0.1},
	}
	for _, control := range []string{reflecting, oneShot, proposalOnly} {
		plan.Controls.Uses = append(plan.Controls.Uses, evaluation.Comparison{Measure: game.Score, Arm: control, Control: local})
	}
	for _, arm := range arms {
		plan.Arms = append(plan.Arms, Arm(arm))
	}
	beside := append(over(game.Gain, "T-drip"), over(game.Score, oneShot, corrupt, game.Ladder()[0].Name, "T-questions-withheld")...)
	plan.Reported.Comparisons = slices.DeleteFunc(beside, func(c evaluation.Comparison) bool { return plan.arm(c.Control) < 0 })
	return plan
}

// arm returns the position of the named arm, or -1.
func (p Plan) arm(name string) int {
	return slices.IndexFunc(p.Arms, func(arm Arm) bool { return arm.Name == name })
}

func (p Plan) arms() []evaluation.Arm {
	arms := make([]evaluation.Arm, len(p.Arms))
	for i, arm := range p.Arms {
		arms[i] = evaluation.Arm(arm)
	}
	return arms
}

// claimed returns the comparisons of all the claims.
func (p Plan) claimed() (comparisons []evaluation.Comparison) {
	for _, claim := range p.Claims {
		comparisons = append(comparisons, claim.Comparisons...)
	}
	return comparisons
}

// validate finds all that would otherwise fail only after the boards were opened.
func (p Plan) validate() error {
	switch d := p.Decision; {
	case !(d.Margin >= LeastMargin && d.Margin < 1):
		return settings.Invalid("decision.margin", fmt.Sprintf("is %v, and must be at least %v and below 1", d.Margin, LeastMargin))
	case !(d.Alpha >= 1e-6 && d.Alpha <= 0.1):
		return settings.Invalid("decision.alpha", fmt.Sprintf("is %v, and must be from 0.000001 to 0.1", d.Alpha))
	case p.PlaySeed > math.MaxInt64:
		return settings.Invalid("play_seed", fmt.Sprintf("must be at most %d", int64(math.MaxInt64)))
	case len(p.Claims) == 0 || slices.ContainsFunc(p.Claims, func(c evaluation.Claim) bool { return len(c.Comparisons) == 0 }):
		return settings.Invalid("claims", "there must be one, and each must compare something")
	}
	for i, arm := range p.Arms {
		err := arm.Rules.Validate()
		if arm.Name == "" || p.arm(arm.Name) != i {
			err = errors.New("needs a name of its own")
		}
		if err != nil {
			return settings.Invalid(fmt.Sprintf("arms[%d]", i), err.Error())
		}
	}
	for _, c := range slices.Concat(p.claimed(), p.Controls.Uses, p.Reported.Comparisons) {
		if err := cmp.Or(c.Measure.Validate(), p.plays(c.Arm), p.plays(c.Control)); err != nil {
			return err
		}
	}
	return nil
}

func (p Plan) plays(arm string) error {
	if p.arm(arm) < 0 {
		return fmt.Errorf("the claims need the arm %s, which is not played", arm)
	}
	return nil
}
