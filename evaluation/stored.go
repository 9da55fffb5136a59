package evaluation

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"math"
	"os"
	"path/filepath"

	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/internal/store/logbook"
)

// Subfolder is where a larger run keeps its final evaluation.
const Subfolder = "evaluation"

const resultFile = logbook.ResultFile

var (
	recipeFormat   = store.Format{Name: "evaluation", Version: 1}
	episodesFormat = store.Format{Name: "evaluation episodes", Version: 1}
	resultFormat   = store.Format{Name: "evaluation result", Version: 1}
)

// ErrUnfinished is wrapped by the error for an evaluation that has no result yet.
var ErrUnfinished = logbook.ErrUnfinished

// An Entry is one stored episode.
type Entry struct {
	Arm     string            `json:"arm"`
	Board   int               `json:"board"`
	Episode conductor.Episode `json:"episode"`
	// Failure says why a player could not go on. The episode then has no ending.
	Failure string `json:"failure,omitempty"`
	// Written holds, by the index of each call to a [Tidied] agent, its text before clean-up.
	Written map[int]string `json:"written,omitempty"`
	// Faults holds, by the index of each call that a player lost by its own doing, the cause.
	Faults map[int]string `json:"faults,omitempty"`
}

// Failed reports whether the episode was cut short by a player's error.
func (e Entry) Failed() bool { return e.Failure != "" }

// Score returns the episode's score, or NaN if it failed.
func (e Entry) Score() float64 {
	if e.Failed() {
		return math.NaN()
	}
	return e.Episode.Score
}

// Stored is an evaluation in a folder, finished or not. Reading it takes no
// lock, so it may be read while it runs.
type Stored struct {
	Dir    string
	Recipe Recipe
}

// Open reads the recipe of the evaluation in dir, or in its [Subfolder] if dir
// holds a larger run.
func Open(dir string) (*Stored, error) {
	format, err := store.FolderFormat(dir)
	if err != nil {
		return nil, err
	}
	stored := &Stored{Dir: dir}
	if format.Name != recipeFormat.Name {
		stored.Dir = filepath.Join(dir, Subfolder)
	}
	err = store.ReadRecipe(stored.Dir, recipeFormat, &stored.Recipe)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, noEvaluation(dir, format)
	case err != nil:
		return nil, err
	}
	if err := stored.Recipe.validate(); err != nil {
		return nil, fmt.Errorf("%s: %w", stored.Dir, err)
	}
	return stored, nil
}

// noEvaluation points from a folder of another kind to an evaluation inside it, if there is one.
func noEvaluation(dir string, holds store.Format) error {
	for _, pattern := range []string{"*", "*/*"} {
		names, _ := fs.Glob(os.DirFS(dir), pattern) // the patterns are sound
		for _, name := range names {
			if inner := filepath.Join(dir, name); store.IsFolderOf(inner, recipeFormat) {
				return fmt.Errorf("%s: holds %q; name one of its evaluations, such as %s", dir, holds.Name, inner)
			}
		}
	}
	return fmt.Errorf("%s: holds %q and no evaluation; 'frugal status %[1]s' shows what it has", dir, holds.Name)
}

func (s *Stored) path(name string) string { return filepath.Join(s.Dir, name) }

// Result returns the result as it was stored.
func (s *Stored) Result() (Result, error) {
	var result Result
	err := logbook.ReadResult(s.Dir, resultFormat, &result)
	return result, err
}

// Arm returns the recipe's arm of that name. With no name it returns [Dialogue]
// or, if that was not played, the first arm.
func (s *Stored) Arm(name string) (Arm, error) {
	if err := s.book().CheckArm(name); err != nil {
		return Arm{}, err
	}
	return s.Recipe.Arms[max(s.Recipe.armIndex(cmp.Or(name, Dialogue)), 0)], nil
}

// Entries yields the episodes stored so far, by board and then by arm. One that
// is missing, doubled or out of place is an error, and an error is the last
// thing yielded.
func (s *Stored) Entries() iter.Seq2[Entry, error] { return s.book().Entries() }

func (s *Stored) book() logbook.Book[Entry] {
	book := logbook.Book[Entry]{
		Dir: s.Dir, Format: episodesFormat, Boards: s.Recipe.Boards.Len(), Endings: Endings(),
		Place: func(e Entry) logbook.Place { return logbook.Place{Arm: e.Arm, Board: e.Board} },
		Line:  func(e Entry) (any, error) { return e.Line(), nil },
	}
	for _, arm := range s.Recipe.Arms {
		book.Arms = append(book.Arms, arm.Name)
	}
	return book
}

// Scores returns an arm's score on each board played so far, as [Paired] takes
// them. The name is read as by [Stored.Arm].
func (s *Stored) Scores(name string) ([]float64, error) {
	arm, err := s.Arm(name)
	if err != nil {
		return nil, err
	}
	var scores []float64
	for entry, err := range s.Entries() {
		if err != nil {
			return nil, err
		}
		if entry.Arm == arm.Name {
			scores = append(scores, entry.Score())
		}
	}
	return scores, nil
}
