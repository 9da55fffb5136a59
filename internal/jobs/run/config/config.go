package config

import (
	"cmp"

	"github.com/frugal/frugal/agents/member/prompt"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/model"
	"github.com/frugal/frugal/selfplay"
)

// RandomWeights is the start that has to be taught first.
const RandomWeights = "random"

// A Config is all the settings of a run.
type Config struct {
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
	Arms       Arms              `json:"arms"`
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
	// Layout is the prompt's, and by default the first.
	Layout *prompt.Layout `json:"layout,omitempty"`
}

// Evaluation is the last step.
type Evaluation struct {
	Boards int `json:"boards"`
	// Arms names built-in arms, by default the seven and T-drip. The run's own are always played, after these.
	Arms []string `json:"arms"`
}

// Default returns the quick recipe.
func Default() Config {
	return Config{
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

// Distribution returns how the run's boards are drawn.
func (c Config) Distribution() (boards.Distribution, error) {
	named, err := boards.Named(c.Boards.Set)
	if err != nil {
		return named, err
	}
	d := named
	change(&d.FirstSees, c.Boards.FirstSees)
	change(&d.SecondSeesIfFirstDoes, c.Boards.SecondSeesIfFirstDoes)
	change(&d.SecondSeesOtherwise, c.Boards.SecondSeesOtherwise)
	change(&d.Hardness, c.Boards.Hardness)
	if d != named {
		d.Name += "-changed" // so that no result passes for one on the built-in set
	}
	return d, d.Validate()
}

// Shape returns the shape of the member to be taught.
func (c Config) Shape() (shape model.Shape, err error) {
	if shape = memberShape; c.Model.Preset != "" {
		shape, err = model.Preset(c.Model.Preset)
	}
	change(&shape.Width, c.Model.Width)
	change(&shape.Layers, c.Model.Layers)
	change(&shape.Experts, c.Model.Experts)
	change(&shape.ExpertWidth, c.Model.ExpertWidth)
	return c.layout().Shape(shape), cmp.Or(err, c.layout().Validate())
}

func (c Config) layout() prompt.Layout {
	layout := prompt.Aligned
	change(&layout, c.Model.Layout)
	return layout
}
