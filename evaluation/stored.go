package evaluation

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/store"
)

// Stored is an evaluation in a folder, finished or not. Reading it takes no
// lock, so it may be read while it runs.
type Stored struct {
	Dir    string
	Recipe Recipe
	// Result is zero unless the evaluation is [Stored.Finished].
	Result
}

// Open reads the evaluation in dir, or in its [Subfolder] if dir holds a larger run.
// Its game must be registered, as importing the game's package does.
func Open(dir string) (*Stored, error) {
	format, err := store.FolderFormat(dir)
	if err != nil {
		return nil, err
	}
	s := &Stored{Dir: dir}
	if readerOf(format) == nil {
		outer := format
		s.Dir = filepath.Join(dir, Subfolder)
		switch format, err = store.FolderFormat(s.Dir); {
		case errors.Is(err, fs.ErrNotExist) || err == nil && readerOf(format) == nil:
			return nil, noEvaluation(dir, outer)
		case err != nil:
			return nil, err
		}
	}
	var readErr error // it names its own file
	s.Recipe, err = readerOf(format)(func(into any) error {
		readErr = store.ReadRecipe(s.Dir, named(format.Name), into)
		return readErr
	})
	if readErr != nil {
		return nil, readErr
	}
	if err := cmp.Or(err, s.Recipe.validate()); err != nil {
		return nil, fmt.Errorf("%s: %w", s.Dir, err)
	}
	result, err := s.readResult()
	if err == nil {
		s.Result = result
	} else if !errors.Is(err, ErrUnfinished) {
		return nil, err
	}
	return s, nil
}

// noEvaluation points from a folder of another kind to an evaluation inside it, if there is one.
func noEvaluation(dir string, holds store.Format) error {
	for _, pattern := range []string{"*", "*/*"} {
		names, _ := fs.Glob(os.DirFS(dir), pattern) // the patterns are sound
		for _, name := range names {
			if inner := filepath.Join(dir, name); Is(inner) {
				return fmt.Errorf("%s: holds %q; name one of its evaluations, such as %s", dir, holds.Name, inner)
			}
		}
	}
	return fmt.Errorf("%s: holds %q and no evaluation; 'frugal status %[1]s' shows what it has", dir, holds.Name)
}

// OpenFinished is [Open] for an evaluation that must have its result.
func OpenFinished(dir string) (*Stored, error) {
	s, err := Open(dir)
	if err != nil {
		return nil, err
	}
	return s, s.Finished()
}

// Finished returns an error that wraps [ErrUnfinished] unless the evaluation has its result.
func (s *Stored) Finished() error {
	if s.Digest == "" {
		return fmt.Errorf("%s: %w", s.Dir, ErrUnfinished)
	}
	return nil
}

// Failures returns an error, with the first one's cause, if any episodes failed.
func (s *Stored) Failures() error {
	if s.Failed() == 0 {
		return nil
	}
	failed := fmt.Sprintf("%d episodes failed and are not scored, and the same command again plays them again", s.Failed())
	first, err := s.Log().First(Choice{Ending: game.Failed})
	if err != nil {
		return fmt.Errorf("%s: %w", failed, err)
	}
	return fmt.Errorf("%s; the first was %s on board %d, %s", failed, first.Arm, first.Board, first.Failure)
}

// Log returns that of the episodes.
func (s *Stored) Log() Log {
	r := s.Recipe
	log := Log{Dir: s.Dir, Holds: r.formats().episodes.Name, Game: r.Game, Boards: r.Boards.Len(), Match: r.match}
	if _, ok := r.Filed(); ok {
		log.Form = OneArm
	}
	for _, arm := range r.Arms {
		log.Arms = append(log.Arms, arm.Name)
	}
	return log
}

// Entries yields the episodes stored so far, by board and then by arm. An error is the last thing yielded.
func (s *Stored) Entries() iter.Seq2[Entry, error] { return s.Log().Entries() }

// Arm returns the recipe's arm of that name. With no name it returns the treatment
// or, if that was not played, the first arm.
func (s *Stored) Arm(name string) (Arm, error) {
	if err := s.Log().book().CheckArm(name); err != nil {
		return Arm{}, err
	}
	return s.Recipe.Arms[max(armIndex(s.Recipe.Arms, cmp.Or(name, s.Recipe.Game.TreatmentName())), 0)], nil
}

// Scores returns an arm's score on each board played so far, with NaN for a failed
// episode, as [Paired] takes them. The name is read as by [Stored.Arm].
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
