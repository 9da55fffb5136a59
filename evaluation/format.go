package evaluation

import (
	"slices"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/internal/store/logbook"
)

// Subfolder is where a larger run keeps its final evaluation.
const Subfolder = "evaluation"

// ErrUnfinished is wrapped by the error for an evaluation that has no result yet.
var ErrUnfinished = logbook.ErrUnfinished

// Filed is a game of one arm whose folders had formats before the engine did, and keep them.
// A new game has no use for it.
type Filed interface {
	// Formats names those of the recipe, the episodes and the result.
	Formats() (recipe, episodes, result string)
	FileRecipe(recipe Recipe) any
	FileResult(result Result) any
	ReadRecipe(read func(into any) error) (Recipe, error)
	ReadResult(recipe Recipe, read func(into any) error) (Result, error)
}

// Filed returns the game's own formats, if it has some and they can hold the recipe: they have room for its one arm only.
func (r Recipe) Filed() (Filed, bool) {
	own, ok := r.Game.Typed.(Filed)
	return own, ok && slices.Equal(ArmNames(r.Arms), r.Game.ArmNames())
}

type formats struct{ recipe, episodes, result store.Format }

var usualFormats = formats{
	store.Format{Name: "evaluation", Version: 1},
	store.Format{Name: "evaluation episodes", Version: 1},
	store.Format{Name: "evaluation result", Version: 1},
}

func (r Recipe) formats() formats {
	f := usualFormats
	if own, ok := r.Filed(); ok {
		f.recipe.Name, f.episodes.Name, f.result.Name = own.Formats()
	}
	return f
}

// readerOf returns how to read the recipe in a folder of some format, or nil if that is no evaluation's.
func readerOf(format store.Format) func(read func(any) error) (Recipe, error) {
	if format.Name == usualFormats.recipe.Name {
		return readRecipe
	}
	if g := game.Find(func(g *game.Any) bool {
		own, ok := g.Typed.(Filed)
		if !ok {
			return false
		}
		name, _, _ := own.Formats()
		return name == format.Name
	}); g != nil {
		return g.Typed.(Filed).ReadRecipe
	}
	return nil
}

// Is reports whether dir itself holds an evaluation, of any registered game.
func Is(dir string) bool {
	format, err := store.FolderFormat(dir)
	return err == nil && readerOf(format) != nil
}

func (s *Stored) readResult() (result Result, err error) {
	read := func(into any) error { return logbook.ReadResult(s.Dir, s.Recipe.formats().result, into) }
	if own, ok := s.Recipe.Filed(); ok {
		return own.ReadResult(s.Recipe, read)
	}
	err = read(&result)
	return result, err
}

func (s *Stored) resultForm(result Result) any {
	if own, ok := s.Recipe.Filed(); ok {
		return own.FileResult(result)
	}
	return result
}

// named returns a format that another package declares. All are at one version.
func named(name string) store.Format {
	format := usualFormats.recipe
	format.Name = name
	return format
}
