package studies

import (
	"context"
	"path/filepath"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
)

// A Design is a study's settings, with what they mean. B, R and E are its game's board, rules and episode.
type Design[B, R, E any] interface {
	Sampled() Sample
	Validate() error
	Plan() Plan
	// Rules returns an arm's rules on the board with an index.
	Rules(arm string, board int) R
	// Prepare trains what the arms need, or resumes doing so, and returns the team that the game seats.
	Prepare(ctx context.Context, w Workspace) (evaluation.Team, error)
	// Measure gives every measure of the plan a value, which is NaN if it does not apply.
	Measure(match game.Match[B, R], episode E) Values
	// Conclude makes the study's check, and may add figures and tables to the result.
	Conclude(dir string, measured evaluation.Measurements, result *Result) error
}

// A Restorer is a design whose rules depend on what it prepared.
type Restorer[D any] interface {
	// Restore returns the design with that work read back from its folder, and checked.
	Restore(ctx context.Context, dir string) (D, error)
}

func restore[D any](ctx context.Context, design D, dir string) (D, error) {
	if restorer, ok := any(design).(Restorer[D]); ok {
		return restorer.Restore(ctx, dir)
	}
	return design, nil
}

// Values are one episode's measures.
type Values map[game.Measure]float64

// A Plan is what a design will do.
type Plan struct {
	// Boards are played in order, one set after another.
	Boards []game.Boards
	Arms   []string
	// Seeds, unless 0, has each arm played that often on a board, under the names that [SeedArm]
	// gives. An arm's figures are then means over the seeds, and a claim must hold for each.
	Seeds int
	// Players are sources, such as "builtin:frozen".
	Players  []string
	Measures []game.Measure
	Claims   []evaluation.Claim
	// Admit, if not nil, says why the study could not be carried out with these players.
	Admit func(players []game.Player) error
}

func (p Plan) count() (boards int) {
	for _, set := range p.Boards {
		boards += set.Len()
	}
	return boards
}

// board returns the one with an index, counted through all the sets.
func (p Plan) board(index int) (any, error) {
	set := 0
	for ; index >= p.Boards[set].Len(); set++ {
		index -= p.Boards[set].Len()
	}
	return game.At(p.Boards[set], index)
}

// A Workspace is where a design prepares.
type Workspace struct {
	Dir string
	// Players are those of the plan, in its order.
	Players evaluation.Team
	evaluation.Options
}

// Path names a file in the study's folder.
func (w Workspace) Path(names ...string) string { return filepath.Join(w.Dir, filepath.Join(names...)) }

// Over is the comparison in which an arm's measure must exceed a control's.
func Over(measure game.Measure, arm, control string) evaluation.Comparison {
	return evaluation.Comparison{Measure: measure, Arm: arm, Control: control}
}

// NoWorse is the comparison in which an arm's measure must not trail a control's.
func NoWorse(measure game.Measure, arm, control string) evaluation.Comparison {
	return evaluation.Comparison{Measure: measure, Arm: arm, Control: control, NoWorse: true}
}

// Claim holds if all its comparisons do. A plan's claims are numbered from 1, and the first is the primary one.
func Claim(says string, comparisons ...evaluation.Comparison) evaluation.Claim {
	return evaluation.Claim{Says: says, Comparisons: comparisons}
}

// OneIf turns a fact into a measure, whose mean is a share.
func OneIf(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}
