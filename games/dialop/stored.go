package dialop

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"

	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/internal/store/logbook"
)

var (
	recipeFormat   = store.Format{Name: "DialOp games", Version: 1}
	episodesFormat = store.Format{Name: "DialOp episodes", Version: 1}
	resultFormat   = store.Format{Name: "DialOp result", Version: 1}
)

// An Entry is one stored episode.
type Entry struct {
	Board   int     `json:"board"`
	Episode Episode `json:"episode"`
	// Failure says why a player could not go on. The episode then has no ending.
	Failure string `json:"failure,omitempty"`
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

// Ending returns the episode's ending, or "failed".
func (e Entry) Ending() string { return cmp.Or(string(e.Episode.Ending), evaluation.FailedEnding) }

// Line returns the episode in the form that is exported. A failed episode's score is null.
func (e Entry) Line() any {
	line := map[string]any{
		"rules": Name, "board": e.Board, "ending": e.Ending(), "score": e.Episode.Score,
		"matching": e.Episode.Matching, "turns": append([]Turn{}, e.Episode.Turns...),
	}
	if e.Failed() {
		line["score"], line["failure"] = nil, e.Failure
	}
	return line
}

// Stored is a run in a folder, finished or not.
type Stored struct {
	Dir    string
	Recipe Recipe
}

// Is reports whether dir holds games under these rules.
func Is(dir string) bool { return store.IsFolderOf(dir, recipeFormat) }

// Open reads the recipe of the run in dir. It takes no lock.
func Open(dir string) (*Stored, error) {
	stored := &Stored{Dir: dir}
	return stored, store.ReadRecipe(dir, recipeFormat, &stored.Recipe)
}

// book has one arm, which is named for the rules.
func (s *Stored) book() logbook.Book[Entry] {
	return logbook.Book[Entry]{
		Dir: s.Dir, Format: episodesFormat, Boards: s.Recipe.Boards.Len(), Arms: []string{Name},
		Endings: []string{string(conductor.Agreed), string(conductor.NoAgreement), evaluation.FailedEnding},
		Place:   func(e Entry) logbook.Place { return logbook.Place{Arm: Name, Board: e.Board} },
		Line:    func(e Entry) (any, error) { return e.Line(), nil },
	}
}

// Result returns the result as it was stored.
func (s *Stored) Result() (result Result, err error) {
	err = logbook.ReadResult(s.Dir, resultFormat, &result)
	return result, err
}

// First returns the first episode that a choice picks.
func (s *Stored) First(choice evaluation.Choice) (Entry, error) { return s.book().First(choice) }

// Export writes a line of JSON for each chosen episode.
func (s *Stored) Export(ctx context.Context, w io.Writer, choice evaluation.Choice) error {
	return s.book().Export(ctx, w, choice)
}

// Verify reads every stored reply again, and works out the digest and each
// figure of a finished run. It calls no player.
func (s *Stored) Verify(ctx context.Context) (Result, error) {
	reported, err := s.Result()
	if err != nil {
		return Result{}, err
	}
	sums := newLedger(s.Recipe, reported.Scoring)
	err = s.book().VisitAll(ctx, func(entry Entry) error {
		if err := s.check(entry); err != nil {
			return fmt.Errorf("%s: board %d: %w", s.Dir, entry.Board, err)
		}
		return sums.add(entry)
	})
	if err != nil {
		return Result{}, err
	}
	derived, err := sums.result()
	if err := cmp.Or(err, store.CheckFigures(reported, derived)); err != nil {
		return Result{}, fmt.Errorf("%s: %w", filepath.Join(s.Dir, logbook.ResultFile), err)
	}
	return derived, nil
}

func (s *Stored) check(entry Entry) error {
	game, err := s.Recipe.game(entry.Board)
	if err != nil {
		return err
	}
	if ended := entry.Episode.Ending != ""; ended == entry.Failed() {
		return errors.New("an episode must either end or be marked as failed")
	}
	return game.verify(entry.Episode)
}
