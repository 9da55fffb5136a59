package selfplay

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/frugal/frugal/actors"
	"github.com/frugal/frugal/agents/member/core"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/random"
	"github.com/frugal/frugal/model"
)

// A Setup is what all steps of making a member share.
type Setup struct {
	// Dir must hold no other setup's work.
	Dir string
	// Game must be [Taught], and have a ladder.
	Game *game.Any
	// Boards is a distribution, or its name, as [game.Source.Draw] takes one.
	Boards any
	// Rules are those of the full dialogue, from which the other arms are derived.
	Rules any
	Seed  uint64
	// Donor, if not nil, is a member of any game whose layers teaching starts from, in place of random ones.
	Donor *core.Member
	// Gradients is the arithmetic of training; the zero value is integers.
	Gradients model.Gradients
	// Workers changes no result; 0 means one a core.
	Workers int
	// Machines, if not nil, play conversations beside those workers. They learn
	// too if they are also a trainer.Machines.
	Machines evaluation.Machines
	// Log receives progress. Use io.Discard for none.
	Log io.Writer
	// Record, if not nil, hears the figures of teaching and self-play as they come, each in a named series.
	Record func(series string, step int, figures map[string]float64) error
	// Name is what results call the lineages and their members. It changes no weight.
	Name string
}

func (e Setup) path(names ...string) string {
	return filepath.Join(e.Dir, filepath.Join(names...))
}

func (e Setup) job(count int) actors.Job { return actors.Job{Count: count, Workers: e.Workers} }

// The purposes of boards, beside [game.Test].
const (
	training   = "training"
	validation = "validation"
)

// Validate reports a game, boards or rules that no member can be made with.
func (e Setup) Validate() error {
	if e.Game == nil || e.Game.At == nil {
		return errors.New("a setup needs a game with a ladder of budgets")
	}
	_, noTeacher := TeacherOf(e.Game)
	_, noBoards := e.Game.Boards.Draw(e.Boards, training, 0, 0)
	_, noRules := e.Game.Change(nil, e.Rules)
	return cmp.Or(noTeacher, noBoards, noRules)
}

// check is Validate, and also refuses a member of another game.
func (e Setup) check(m *core.Member) error {
	err := e.Validate()
	if err == nil && m.Kind() != e.teacher().Kind() {
		err = fmt.Errorf("%s is a member of %s, and cannot play %s", m.Name(), m.Kind().Game, e.Game.Name)
	}
	return err
}

func (e Setup) teacher() Teacher { return e.Game.Typed.(Taught).Teacher() }

// Draw returns boards that no use with another name shares. The setup must be valid.
func (e Setup) Draw(purpose, use string, count int) game.Boards {
	const exactInJSON = 1<<53 - 1
	set, _ := e.Game.Boards.Draw(e.Boards, purpose, random.Key(e.Seed, use)&exactInJSON, count)
	return set
}

// load reads a member from a file within the setup's folder.
func (e Setup) load(file string) (*core.Member, error) {
	player, err := e.teacher().Kind().Load(e.path(file))
	return core.Of(player), err
}

// team puts a player in every seat.
func (e Setup) team(player game.Player) evaluation.Team {
	return slices.Repeat(evaluation.Team{player}, e.Game.Seats)
}
