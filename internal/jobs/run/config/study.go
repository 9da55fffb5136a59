package config

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/model"
	"github.com/frugal/frugal/selfplay"
)

// RandomWeights is the start that has to be taught first.
const RandomWeights = "random"

// Study is a whole programme.
type Study struct {
	Seed uint64 `json:"seed"`
	// Start is the member that self-play begins from, or [RandomWeights].
	Start      string            `json:"start"`
	Boards     Boards            `json:"boards"`
	Rules      conductor.Rules   `json:"rules"`
	Pilot      selfplay.Sweep    `json:"pilot"`
	Model      Model             `json:"model"`
	Teaching   selfplay.Teaching `json:"teaching"`
	Gates      selfplay.Gates    `json:"gates"`
	SelfPlay   selfplay.Plan     `json:"selfplay"`
	Evaluation Evaluation        `json:"evaluation"`
	Arms       []Arm             `json:"arms"`
}

// Boards is a built-in distribution with any of its settings changed.
type Boards struct {
	Set                   string   `json:"set"`
	FirstSees             *float64 `json:"first_sees"`
	SecondSeesIfFirstDoes *float64 `json:"second_sees_if_first_does"`
	SecondSeesOtherwise   *float64 `json:"second_sees_otherwise"`
	Hardness              *float64 `json:"hardness"`
}

// Model is a preset, or the built-in members' shape, with any of its sizes changed.
type Model struct {
	Preset      string `json:"preset"`
	Width       *int   `json:"width"`
	Layers      *int   `json:"layers"`
	Experts     *int   `json:"experts"`
	ExpertWidth *int   `json:"expert_width"`
}

// Evaluation is the last step.
type Evaluation struct {
	Boards int `json:"boards"`
	// Arms names built-in arms, by default the seven and T-drip. The study's own are always played, after these.
	Arms []string `json:"arms"`
}

// Arm is a built-in arm under a new name, with any of its rules changed.
type Arm struct {
	Name              string              `json:"name"`
	Like              string              `json:"like"`
	Turns             *int                `json:"turns"`
	Budget            *int                `json:"budget"`
	QuestionAllowance *int                `json:"question_allowance"`
	Prices            Prices              `json:"prices"`
	Schedule          *conductor.Schedule `json:"schedule"`
	Pooled            *bool               `json:"pooled"`
	NoStatements      *bool               `json:"no_statements"`
	NoQuestions       *bool               `json:"no_questions"`
	WithholdQuestions *bool               `json:"withhold_questions"`
	Corrupt           *bool               `json:"corrupt"`
}

// Prices are an arm's changes to the study's prices.
type Prices struct {
	Statement *int `json:"statement"`
	Question  *int `json:"question"`
	Proposal  *int `json:"proposal"`
}

// Default returns the quick recipe.
func Default() Study {
	return Study{
		Start:      "builtin:taught",
		Boards:     Boards{Set: "main"},
		Rules:      conductor.DefaultRules(),
		Pilot:      selfplay.Sweep{Turns: []int{2, 4, 6, 8, 12}, QuestionAllowances: []int{0, 10, 20}, Margin: 0.005},
		Teaching:   selfplay.DefaultTeaching(),
		Gates:      selfplay.DefaultGates(),
		SelfPlay:   selfplay.DefaultPlan(),
		Evaluation: Evaluation{Boards: 500},
	}
}

// memberShape is that of the built-in members.
var memberShape = model.Shape{Width: 96, Layers: 3, Experts: 4, ExpertWidth: 64}

func change[T any](setting, to *T) {
	if to != nil {
		*setting = *to
	}
}

// Distribution returns how the study's boards are drawn.
func (s Study) Distribution() (boards.Distribution, error) {
	named, err := boards.Named(s.Boards.Set)
	if err != nil {
		return named, err
	}
	d := named
	change(&d.FirstSees, s.Boards.FirstSees)
	change(&d.SecondSeesIfFirstDoes, s.Boards.SecondSeesIfFirstDoes)
	change(&d.SecondSeesOtherwise, s.Boards.SecondSeesOtherwise)
	change(&d.Hardness, s.Boards.Hardness)
	if d != named {
		d.Name += "-changed" // so that no result passes for one on the built-in set
	}
	return d, d.Validate()
}

// Shape returns the shape of the member to be taught.
func (s Study) Shape() (shape model.Shape, err error) {
	if shape = memberShape; s.Model.Preset != "" {
		shape, err = model.Preset(s.Model.Preset)
	}
	change(&shape.Width, s.Model.Width)
	change(&shape.Layers, s.Model.Layers)
	change(&shape.Experts, s.Model.Experts)
	change(&shape.ExpertWidth, s.Model.ExpertWidth)
	return shape, err
}

// ArmsUnder returns the arms to evaluate, given the dialogue's rules as the pilot left them.
func (s Study) ArmsUnder(rules conductor.Rules) ([]evaluation.Arm, error) {
	arms, err := evaluation.Arms(rules, s.Evaluation.Arms...)
	if err == nil && len(s.Evaluation.Arms) == 0 {
		var drip []evaluation.Arm
		drip, err = evaluation.Arms(rules, "T-drip")
		arms = append(arms, drip...)
	}
	for i := 0; err == nil && i < len(s.Arms); i++ {
		var arm evaluation.Arm
		arm, err = s.Arms[i].under(rules)
		arms = append(arms, arm)
	}
	return arms, err
}

func (a Arm) under(base conductor.Rules) (evaluation.Arm, error) {
	if a.Name == "" || slices.Contains(evaluation.ArmNames(), a.Name) {
		return evaluation.Arm{}, fmt.Errorf("name is %q: an arm of your own needs a name that no built-in one has", a.Name)
	}
	like, err := evaluation.Arms(base, cmp.Or(a.Like, game.Treatment))
	if err != nil {
		return evaluation.Arm{}, err
	}
	r := like[0].Rules
	change(&r.Turns, a.Turns)
	change(&r.Budget, a.Budget)
	change(&r.QuestionAllowance, a.QuestionAllowance)
	change(&r.Prices.Statement, a.Prices.Statement)
	change(&r.Prices.Question, a.Prices.Question)
	change(&r.Prices.Proposal, a.Prices.Proposal)
	change(&r.Schedule, a.Schedule)
	change(&r.Pooled, a.Pooled)
	change(&r.NoStatements, a.NoStatements)
	change(&r.NoQuestions, a.NoQuestions)
	change(&r.WithholdQuestions, a.WithholdQuestions)
	change(&r.Corrupt, a.Corrupt)
	return evaluation.Arm{Name: a.Name, Rules: r}, r.Validate()
}
