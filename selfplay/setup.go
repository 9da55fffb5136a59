package selfplay

import (
	"io"
	"path/filepath"

	"github.com/frugal/frugal/actors"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/internal/random"
	"github.com/frugal/frugal/model"
)

// A Setup is what all steps of making a member share.
type Setup struct {
	// Dir must hold no other setup's work.
	Dir    string
	Boards boards.Distribution
	// Rules are those of the full dialogue, from which the other arms are derived.
	Rules conductor.Rules
	Seed  uint64
	// Gradients is the arithmetic of training; the zero value is integers.
	Gradients model.Gradients
	// Workers changes no result; 0 means one a core.
	Workers int
	// Machines, if not nil, play conversations beside those workers. They learn
	// too if they are also a trainer.Machines.
	Machines evaluation.Machines
	// Log receives progress. Use io.Discard for none.
	Log io.Writer
}

func (e Setup) path(names ...string) string {
	return filepath.Join(e.Dir, filepath.Join(names...))
}

func (e Setup) job(count int) actors.Job { return actors.Job{Count: count, Workers: e.Workers} }

// draw returns boards that no use with another name shares.
func (e Setup) draw(purpose boards.Purpose, use string, count int) boards.Set {
	const exactInJSON = 1<<53 - 1
	return boards.Drawn(e.Boards, purpose, random.Key(e.Seed, use)&exactInJSON, count)
}
