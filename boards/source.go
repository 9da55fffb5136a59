package boards

import (
	"cmp"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/store"
)

// Source makes Assignment's sets for the engine. It is a [game.Source] of [Set] values.
type Source struct{}

// Names lists the built-in distributions.
func (Source) Names() []string { return Names() }

// Draw takes a distribution's name, a [Distribution], or a table of its settings.
func (Source) Draw(distribution any, purpose string, seed uint64, count int) (_ game.Boards, err error) {
	var d Distribution
	if name, ok := distribution.(string); ok {
		d, err = Named(name)
	} else {
		err = game.Retype(distribution, &d)
	}
	return Drawn(d, Purpose(purpose), seed, count), cmp.Or(err, d.Validate(), Purpose(purpose).Validate())
}

// Read is [Load].
func (Source) Read(path string) (game.Boards, error) { return Load(path) }

// Recordings is [ReadFile], for the engine. No agreement scores 0, as under DialOp's own rules.
func (Source) Recordings(path string) (recordings []game.Recording[any], err error) {
	games, err := ReadFile(path)
	for _, g := range games {
		recordings = append(recordings, game.Recording[any]{Board: g.Board, Played: g.Played, Agreed: g.Agreed, Score: g.Score()})
	}
	return recordings, err
}

// List is [Listed].
func (Source) List(name string, boards []any) game.Boards {
	listed := make([]Board, len(boards))
	for i, board := range boards {
		listed[i] = board.(Board)
	}
	return Listed(name, listed)
}

// Restore decodes a stored set.
func (Source) Restore(stored []byte) (game.Boards, error) {
	var set Set
	err := store.Unmarshal(stored, &set)
	return set, err
}

// Slice returns count boards from the index first on, for the engine.
func (s Set) Slice(first, count int) ([]any, error) {
	boards, some := make([]Board, count), make([]any, count)
	if err := s.Fill(boards, first); err != nil {
		return nil, err
	}
	for i, board := range boards {
		some[i] = board
	}
	return some, nil
}

// Origin says where the set comes from.
func (s Set) Origin() game.Origin {
	if s.Purpose == "" {
		return game.Origin{Name: s.Name}
	}
	return game.Origin{Name: s.Name, Distribution: s.Distribution, Purpose: string(s.Purpose), Seed: s.Seed}
}
