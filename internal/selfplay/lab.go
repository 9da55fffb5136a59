package selfplay

import (
	"errors"
	"io"
	"io/fs"
	"path/filepath"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/internal/actors"
	"github.com/frugal/frugal/internal/random"
	"github.com/frugal/frugal/internal/store"
)

// A Lab is what all steps of one study share.
type Lab struct {
	// Dir must hold no other study's work.
	Dir    string
	Boards boards.Distribution
	// Rules are those of the full dialogue, from which the other arms are derived.
	Rules conductor.Rules
	Seed  uint64
	// Workers changes no result; 0 means one a core.
	Workers int
	// Machines, if not nil, play conversations beside those workers.
	Machines evaluation.Machines
	// Log receives progress. Use io.Discard for none.
	Log io.Writer
}

func (l Lab) path(names ...string) string { return filepath.Join(l.Dir, filepath.Join(names...)) }

func (l Lab) job(count int) actors.Job { return actors.Job{Count: count, Workers: l.Workers} }

// draw returns boards that no use with another name shares.
func (l Lab) draw(purpose boards.Purpose, use string, count int) boards.Set {
	const exactInJSON = 1<<53 - 1
	return boards.Drawn(l.Boards, purpose, random.Key(l.Seed, use)&exactInJSON, count)
}

// once returns the value stored at path, and works it out and stores it if there is none.
func once[T any](path string, format store.Format, work func() (T, error)) (T, error) {
	var value T
	err := store.ReadFile(path, format, &value)
	if !errors.Is(err, fs.ErrNotExist) {
		return value, err
	}
	if value, err = work(); err != nil {
		return value, err
	}
	return value, store.WriteFile(path, format, value)
}
