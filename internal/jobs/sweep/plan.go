package sweep

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/jobs/run"
	"github.com/frugal/frugal/internal/jobs/run/config"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/internal/text/settings"
	"github.com/frugal/frugal/selfplay"
)

// mostRuns is far above real use, and catches a slip of the keys.
const mostRuns = 1000

// seedName is the setting whose values are repeats of one condition.
const seedName = "seed"

// A Plan is a sweep's file, with every run's settings checked. Its stored form is the folder's recipe.
type Plan struct {
	Axes   []settings.Axis `json:"axes"`
	Points []Point         `json:"runs"`
	// Files are those of the members that the runs read.
	Files []string `json:"-"`
}

// A Point is one run of a plan.
type Point struct {
	// Values has one for each axis.
	Values []any `json:"values"`
	// Folder is within the sweep's. Recipe is a hash of that folder's own.
	Folder string `json:"folder"`
	Recipe string `json:"recipe"`

	file settings.File
	make func(ctx context.Context, dir string, options run.Options) error
}

// A Reader reads a study file as 'frugal run' does, for a folder within the sweep's.
type Reader func(file settings.File, folder string) (config.Config, error)

// Read reads a study file with a [sweep] table.
func Read(path string, g *game.Any, configure Reader) (Plan, error) {
	file, err := settings.Load(path)
	if err != nil {
		return Plan{}, err
	}
	grid, err := file.Grid("sweep", mostRuns)
	if err != nil {
		return Plan{}, err
	}
	if slices.ContainsFunc(grid.Axes, func(a settings.Axis) bool { return a.Name == "game" }) {
		return Plan{}, file.Placed(settings.Invalid("sweep.game", "scores of different games do not compare: make a sweep for each"))
	}
	plan := Plan{Axes: grid.Axes}
	_, untaught := selfplay.TeacherOf(g)
	for _, values := range settings.Combinations(grid.Axes) {
		p := Point{Values: values, Folder: folderName(grid.Axes, values)}
		if p.file, err = grid.At(values); err != nil {
			return Plan{}, err
		}
		var sources []string
		if untaught != nil || p.file.Has("player") {
			sources, err = p.evaluates(g)
		} else {
			sources, err = p.trains(configure)
		}
		if err != nil {
			return Plan{}, err
		}
		plan.Points, plan.Files = append(plan.Points, p), append(plan.Files, sources...)
	}
	return plan, nil
}

// trains makes the point a whole run, and returns its players' sources.
func (p *Point) trains(configure Reader) ([]string, error) {
	s, err := configure(p.file, p.Folder)
	if err != nil {
		return nil, err
	}
	p.make = func(ctx context.Context, dir string, options run.Options) (err error) {
		if !run.Done(dir, s) {
			if _, err := run.Run(ctx, dir, s, run.Evaluate, options); err != nil {
				return err
			}
		}
		return options.Shelf.Add(dir)
	}
	recipe, unspelt := s.Stored()
	p.Recipe, err = store.Hash(recipe)
	return s.Sources(), cmp.Or(unspelt, err)
}

// evaluates makes the point an evaluation alone, and returns its players' sources.
func (p *Point) evaluates(g *game.Any) (sources []string, err error) {
	recipe, team, err := config.ReadFixed(g, p.file)
	if err != nil {
		return nil, err
	}
	p.make = func(ctx context.Context, dir string, options run.Options) error {
		stored, err := evaluation.Run(ctx, dir, recipe, team, options.Evaluation)
		if err != nil {
			return err
		}
		return stored.Failures()
	}
	for _, seat := range recipe.Players {
		sources = append(sources, seat.Source)
	}
	p.Recipe, err = recipe.ID(team)
	return sources, p.file.Placed(err)
}

// describe spells some settings, as in "rules.turns = 4, seed = 1".
func describe(axes []settings.Axis, values []any) string {
	parts := make([]string, len(axes))
	for i, axis := range axes {
		parts[i] = axis.Name + " = " + settings.Spell(values[i])
	}
	return strings.Join(parts, ", ")
}

// Capitals are left out too, since some systems take them for small letters.
var notInNames = regexp.MustCompile(`[^a-z0-9_.=,-]+`)

// folderName depends on a run's own settings alone, so that a grid can grow. A hash stands for what a name cannot hold.
func folderName(axes []settings.Axis, values []any) string {
	const longest = 100
	parts := make([]string, len(axes))
	for i, axis := range axes {
		parts[i] = axis.Name + "=" + settings.Spell(values[i])
	}
	whole := strings.Join(slices.Sorted(slices.Values(parts)), ",")
	name := notInNames.ReplaceAllString(whole, "-")
	if name == whole && len(name) <= longest {
		return name
	}
	hash, _ := store.ShortHash(whole) // any text can be hashed
	return fmt.Sprintf("%.*s-%.8s", longest, name, hash)
}

// withoutSeed returns the axes that make conditions, and their part of one run's values.
func withoutSeed(axes []settings.Axis, values []any) (kept []settings.Axis, keptValues []any) {
	for i, axis := range axes {
		if axis.Name != seedName {
			kept, keptValues = append(kept, axis), append(keptValues, values[i])
		}
	}
	return kept, keptValues
}
