package experiment

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/text/settings"
)

// A Plan is what to play, and how to judge it.
type Plan struct {
	Terms
	Arms []evaluation.Arm `json:"arms" toml:"arms"`
}

// Terms are all of a plan but its arms, which a plan's file spells more briefly than a registration.
type Terms struct {
	PlaySeed uint64   `json:"play_seed" toml:"play_seed"`
	Gates    []string `json:"gates,omitempty" toml:"gates,omitempty" comment:"Every member must have passed the gates of these stages."`
	Teams    []string `json:"teams,omitempty" toml:"teams,omitempty" comment:"The members are shared equally among these, in order. A claim sets the first of one team\nagainst the first of another, and so on, and names an arm as TEAM/ARM."`
	evaluation.Protocol
	Controls Controls `json:"controls" toml:"controls" comment:"A control that misses any of these did not learn, and is flagged beside its claims."`
	Reported Reported `json:"reported" toml:"reported" comment:"Shown beside the claims, with no verdict."`
}

// Controls say what a control has to show, for a win over it to mean much.
type Controls struct {
	LegalRate float64 `json:"legal_rate" toml:"legal_rate"`
	// OverFloor is the least lead over a random decision, in a game with a solver.
	OverFloor float64 `json:"over_floor" toml:"over_floor"`
	// Uses has, for a control that is given something, its lead over an arm that is not.
	Uses []evaluation.Comparison `json:"uses,omitempty" toml:"uses,inline,multiline,omitempty"`
}

// Reported holds the comparisons that decide nothing.
type Reported struct {
	Comparisons []evaluation.Comparison `json:"comparisons,omitempty" toml:"comparisons,inline,multiline,omitempty"`
}

const (
	local        = "S-local"
	reflecting   = "S-pooled-reflect"
	oneShot      = "T-one-shot"
	proposalOnly = "T-proposal-only"
	corrupt      = "T-corrupt"
)

// defaultArms returns all of a game's arms and, if it has a ladder, the treatment at a budget of zero.
func defaultArms(g *game.Any, treatment any) ([]evaluation.Arm, error) {
	arms, err := evaluation.ArmsOf(g, treatment, g.ArmNames()...)
	if g.At != nil && !slices.Contains(g.ArmNames(), game.Zero) {
		arms = append(arms, evaluation.Arm{Name: game.Zero, Rules: g.At(treatment, game.Ladder()[0])})
	}
	return arms, err
}

// DefaultPlan returns those of E1's four claims whose arms and measures the game has. Of
// the comparisons beside them, it keeps those that the given arms allow.
func DefaultPlan(g *game.Any, arms []evaluation.Arm) (Plan, error) {
	measures, err := evaluation.Measures(g)
	if err != nil {
		return Plan{}, err
	}
	type comparisons = []evaluation.Comparison
	over := func(measure game.Measure, controls ...string) (list comparisons) {
		for _, control := range controls {
			list = append(list, evaluation.Comparison{Measure: measure, Arm: game.Treatment, Control: control})
		}
		return list
	}
	opensNoWorse := evaluation.Comparison{Measure: game.Opening, Arm: game.Treatment, Control: local, NoWorse: true}
	claims := slices.DeleteFunc([]evaluation.Claim{
		{Name: "1", Says: "The team does better than one seat alone", Comparisons: over(game.Score, local)},
		{Name: "2", Says: "Dialogue does better than one exchange, and than proposals alone", Comparisons: over(game.Score, oneShot, proposalOnly)},
		{Name: "3", Says: "Candidates improve more over a dialogue than in its controls", Primary: true,
			Comparisons: append(over(game.Gain, reflecting, proposalOnly, corrupt), opensNoWorse)},
		{Name: "4", Says: "The team does better than one seat with both views and the same budget", Comparisons: over(game.Score, reflecting)},
	}, func(claim evaluation.Claim) bool {
		return evaluation.NewProtocol(claim).Check(g.ArmNames(), measures) != nil
	})

	plan := Plan{Terms{Protocol: evaluation.NewProtocol(claims...), Controls: Controls{LegalRate: 0.95, OverFloor: 0.1}}, arms}
	if g.Members != nil {
		plan.Gates = []string{"stage 0", "stage 1"}
	}
	for _, control := range []string{reflecting, oneShot, proposalOnly} {
		plan.Controls.Uses = append(plan.Controls.Uses, evaluation.Comparison{Measure: game.Score, Arm: control, Control: local})
	}
	beside := append(over(game.Gain, "T-drip"), over(game.Score, oneShot, corrupt, game.Zero, "T-questions-withheld")...)
	unplayed := func(c evaluation.Comparison) bool { return c.Check(evaluation.ArmNames(arms), measures) != nil }
	plan.Controls.Uses, plan.Reported.Comparisons = slices.DeleteFunc(plan.Controls.Uses, unplayed), slices.DeleteFunc(beside, unplayed)
	return plan, nil
}

// ReadPlan returns the default plan under the treatment's rules, with any parts replaced that the file at path has.
// path may be empty. With teams, the default claims are between those.
func ReadPlan(path string, g *game.Any, treatment any, teams ...string) (plan Plan, err error) {
	arms, err := defaultArms(g, treatment)
	if err != nil {
		return plan, err
	}
	// The defaults depend on the arms and the teams, so the file is read for those first.
	file := planFile{Terms: Terms{Teams: teams}, check: func(f *planFile) (err error) {
		if f.Arms != nil {
			arms, err = evaluation.Vary(g, treatment, arms, f.Arms)
		}
		agree := settings.Require(teams == nil || slices.Equal(f.Teams, teams), "teams", "are not those of the command: leave them out")
		return cmp.Or(err, agree, checkTeams(f.Teams))
	}}
	if err := cmp.Or(checkTeams(teams), file.read(path)); err != nil {
		return plan, err
	}
	if plan, err = DefaultPlan(g, arms); err != nil {
		return plan, err
	}
	if plan.Teams = file.Teams; len(plan.Teams) > 0 {
		plan.Claims, plan.Reported = teamClaims(plan.Teams, g.TreatmentName()), Reported{}
	}
	if len(plan.Claims)+len(file.Claims) == 0 {
		return plan, fmt.Errorf("none of E1's claims fits the arms and measures of %s: give --plan, a file with [[claims]] about its arms (%s); "+
			"in a game of your own, claim 1 needs no plan once the treatment is named %s and the control without talk %s",
			g.Name, strings.Join(evaluation.ArmNames(arms), ", "), game.Treatment, local)
	}
	file = planFile{Terms: plan.Terms, check: func(f *planFile) error { return Plan{f.Terms, arms}.validate(g) }}
	err = file.read(path)
	return Plan{file.Terms, arms}, err
}

type planFile struct {
	Terms
	Arms  []evaluation.Variant `toml:"arms"`
	check func(*planFile) error
}

func (f *planFile) Validate() error {
	for i, claim := range f.Claims {
		if claim.Name == "" {
			return settings.Invalid(fmt.Sprintf("claims[%d].name", i), "a claim needs a name, which its verdict goes by")
		}
	}
	return f.check(f)
}

func (f *planFile) read(path string) error {
	if path == "" {
		return nil
	}
	file, err := settings.Load(path)
	if err != nil {
		return err
	}
	// A registration cannot be taken back, so a file that came out empty must not pass for the default plan.
	if file.Empty() {
		return fmt.Errorf("%s: the plan sets nothing: fill it in, or leave out --plan", path)
	}
	return file.Decode(f)
}

// validate finds all that would otherwise fail only after the boards were opened.
func (p Plan) validate(g *game.Any) error {
	measures, err := evaluation.Measures(g)
	if err != nil {
		return err
	}
	arms := evaluation.ArmNames(p.Arms)
	err = cmp.Or(
		settings.Require(p.PlaySeed <= math.MaxInt64, "play_seed", fmt.Sprintf("must be at most %d", int64(math.MaxInt64))),
		settings.At("arms", evaluation.TypeArms(g, slices.Clone(p.Arms))),
		checkTeams(p.Teams),
		p.checkSides(),
		p.Check(p.sides(), measures),
	)
	for i, c := range p.Controls.Uses {
		err = cmp.Or(err, settings.At(fmt.Sprintf("controls.uses[%d]", i), c.Check(arms, measures)))
	}
	for i, c := range p.Reported.Comparisons {
		err = cmp.Or(err, settings.At(fmt.Sprintf("reported.comparisons[%d]", i), c.Check(p.sides(), measures)))
	}
	return err
}
