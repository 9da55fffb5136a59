package studies

import (
	"context"
	"errors"
	"path/filepath"

	"github.com/frugal/frugal/actors"
	"github.com/frugal/frugal/agents"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/store"
)

// A Design is a study's settings, with what they mean. E is the log of one episode.
type Design[E Episode] interface {
	Sampled() Sample
	Validate() error
	Plan() Plan
	// Prepare trains what the arms need, or resumes doing so, and returns how to play.
	Prepare(ctx context.Context, lab Lab) (Play[E], error)
	// Replay returns an error unless the rules give the same episode from its stored replies.
	Replay(place Place, episode E) error
	// Measure gives every measure of the plan a value, which is NaN if it does not apply.
	Measure(place Place, episode E) Values
	// Conclude makes the study's check, and may add figures and tables to the result.
	Conclude(dir string, measured evaluation.Measurements, result *Result) error
}

// An Episode is the log of one arm on one board.
type Episode interface {
	Outcome() (score float64, ending string)
}

// Values are one episode's measures.
type Values map[game.Measure]float64

// A Plan is what a design will do.
type Plan struct {
	// Boards are played in order, one set after another.
	Boards []boards.Set
	Arms   []string
	// Players are sources, such as "builtin:frozen".
	Players  []string
	Endings  []string
	Measures []game.Measure
	Claims   []evaluation.Claim
	// Admit, if not nil, says why the study could not be carried out with these players.
	Admit func(players []agents.Agent) error
}

// A Place is one arm on one board.
type Place struct {
	Arm   string
	Index int
	Board boards.Board
}

// Opener is the seat that opens on this board.
func (p Place) Opener() int { return evaluation.Opener(p.Index) }

// PlaySeed is the same for all arms on a board, so that they sample alike.
func (p Place) PlaySeed(seed uint64) uint64 { return game.PlaySeed(seed, p.Index) }

func (p Plan) count() (boards int) {
	for _, set := range p.Boards {
		boards += set.Len()
	}
	return boards
}

// place returns where the episode with an index is played.
func (p Plan) place(episode int) (place Place, err error) {
	place = Place{Arm: p.Arms[episode%len(p.Arms)], Index: episode / len(p.Arms)}
	at, set := place.Index, 0
	for ; at >= p.Boards[set].Len(); set++ {
		at -= p.Boards[set].Len()
	}
	place.Board, err = p.Boards[set].At(at)
	return place, err
}

// A Lab is where a design prepares.
type Lab struct {
	Dir string
	// Players are those of the plan, in its order.
	Players []agents.Agent
	evaluation.Options
}

// Path names a file in the study's folder.
func (l Lab) Path(names ...string) string { return filepath.Join(l.Dir, filepath.Join(names...)) }

// A Play plays a job's episodes and hands them to collect in order, as [actors.Play] does.
type Play[E any] func(ctx context.Context, job actors.Job, place func(index int) (Place, error), collect func(index int, episode E, failure error) error) error

// OnRunner plays the games that start sets up.
func OnRunner[O, A, E any](start func(Place) (actors.Game[O, A, E], []actors.Player[O, A], error)) Play[E] {
	return func(ctx context.Context, job actors.Job, place func(int) (Place, error), collect func(int, E, error) error) error {
		return actors.Play(ctx, job, nil, func(index int) (actors.Game[O, A, E], []actors.Player[O, A], error) {
			p, err := place(index)
			if err != nil {
				return nil, nil, err
			}
			return start(p)
		}, collect)
	}
}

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

// Replay applies stored actions to a fresh game, which must then be over and give the stored episode.
func Replay[O, A, E any](game actors.Game[O, A, E], actions []A, stored E) error {
	for _, action := range actions {
		if _, over := game.Turn(); over {
			return errors.New("it has a reply after its end")
		}
		game.Apply(action)
	}
	if _, over := game.Turn(); !over {
		return errors.New("it stops before its end")
	}
	return store.CheckFigures(stored, game.Result())
}
