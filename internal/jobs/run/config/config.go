package config

import (
	"cmp"
	"io"

	"github.com/frugal/frugal/agents/member/core"
	"github.com/frugal/frugal/agents/players"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/assignment/pilot"
	"github.com/frugal/frugal/internal/text/settings"
	"github.com/frugal/frugal/model"
	"github.com/frugal/frugal/selfplay"
)

// RandomWeights is the start that has to be taught first.
const RandomWeights = "random"

// A Config is all the settings of a run.
type Config struct {
	// Game is empty for [game.First].
	Game string `json:"game,omitempty"`
	Seed uint64 `json:"seed"`
	// Start is the member that self-play begins from, or [RandomWeights].
	Start  string `json:"start"`
	Boards Boards `json:"boards"`
	// Rules are of the game's own type.
	Rules any `json:"rules"`
	// Pilot is Assignment's alone.
	Pilot      pilot.Sweep       `json:"pilot"`
	Model      Model             `json:"model"`
	Teaching   selfplay.Teaching `json:"teaching"`
	Gates      selfplay.Gates    `json:"gates"`
	SelfPlay   selfplay.Plan     `json:"selfplay"`
	Evaluation Evaluation        `json:"evaluation"`
	Arms       Arms              `json:"arms"`
}

// Model is a preset, or the built-in members' shape, with any of its sizes changed.
type Model struct {
	Preset      string `json:"preset"`
	Width       *int   `json:"width"`
	Layers      *int   `json:"layers"`
	Experts     *int   `json:"experts"`
	ExpertWidth *int   `json:"expert_width"`
	// Layout is the prompt's, and by default the newest. A stored recipe without one means the first.
	Layout *int `json:"layout,omitempty"`
	// Donor is a member whose layers teaching starts from, and DonorGame its game, by default the run's.
	Donor     string `json:"donor,omitempty"`
	DonorGame string `json:"donor_game,omitempty"`
}

// testBoards is the default number.
const testBoards = 500

// Default returns a game's quick recipe.
func Default(g *game.Any) (Config, error) {
	teacher, err := selfplay.TeacherOf(g)
	if err != nil {
		return Config{}, err
	}
	d := teacher.Defaults()
	c := Config{
		Game: g.StoredName(), Start: d.Start, Boards: Boards{Set: g.Boards.Names()[0]}, Rules: g.Rules,
		Model: defaultModel(teacher), Teaching: d.Teaching, Gates: d.Gates, SelfPlay: d.Plan, Evaluation: Evaluation{Boards: testBoards},
	}
	if g.Name == game.First {
		c.Pilot = pilot.Default()
	}
	return c, nil
}

func defaultModel(teacher selfplay.Teacher) (m Model) {
	if newest := len(teacher.Kind().Layouts); newest > 1 {
		m.Layout = &newest
	}
	return m
}

// GameOf returns the name of the game that a study file is for, or "" if it does not say.
func GameOf(path string) (string, error) {
	var file struct {
		Game string         `toml:"game"`
		Rest map[string]any `toml:",remain"`
	}
	err := settings.Read(path, &file)
	return file.Game, err
}

// Sources lists those of the players that the run takes from outside itself.
func (c Config) Sources() []string {
	return append([]string{c.Start, c.Model.Donor, c.Evaluation.Partner}, c.SelfPlay.Partners...)
}

// Taught returns the run's game, and its teacher.
func (c Config) Taught() (*game.Any, selfplay.Teacher, error) {
	g, err := game.Named(c.Game)
	if err != nil {
		return nil, nil, err
	}
	teacher, err := selfplay.TeacherOf(g)
	return g, teacher, err
}

// Setup returns what the steps of a run in a folder share, under the rules that any pilot starts from.
func (c Config) Setup(dir string) (selfplay.Setup, error) {
	g, _, err := c.Taught()
	if err != nil {
		return selfplay.Setup{}, err
	}
	distribution, err := c.Boards.distribution(g)
	return selfplay.Setup{Dir: dir, Game: g, Boards: distribution, Rules: c.Rules, Seed: c.Seed, Log: io.Discard}, err
}

// Donor opens the member whose layers teaching starts from, or returns nil.
func (c Config) Donor() (*core.Member, error) {
	if c.Model.Donor == "" {
		return nil, settings.Require(c.Model.DonorGame == "", "model.donor_game", "has no effect without a donor")
	}
	g, err := game.Named(cmp.Or(c.Model.DonorGame, c.Game))
	if err != nil {
		return nil, settings.At("model.donor_game", err)
	}
	donor, err := players.OpenMember(g, c.Model.Donor)
	return donor, settings.At("model.donor", err)
}

// memberShape is that of the built-in members.
var memberShape = model.Shape{Width: 96, Layers: 3, Experts: 4, ExpertWidth: 64}

func change[T any](setting, to *T) {
	if to != nil {
		*setting = *to
	}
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
	_, teacher, untaught := c.Taught()
	if err := cmp.Or(untaught, err); err != nil {
		return shape, err
	}
	return teacher.Kind().Shape(c.layout(), shape)
}

func (c Config) layout() int {
	layout := 1
	change(&layout, c.Model.Layout)
	return layout
}
