package studies

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"

	"github.com/RoaringBitmap/roaring/v2"

	"github.com/frugal/frugal/actors"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/internal/store/logbook"
	"github.com/frugal/frugal/internal/store/seal"
)

var (
	recipeFormat   = store.Format{Name: "registered study", Version: 1}
	episodesFormat = store.Format{Name: "study episodes", Version: 1}
	resultFormat   = store.Format{Name: "study result", Version: 1}
)

// An entry is one stored episode.
type entry[E Episode] struct {
	Arm     string `json:"arm"`
	Board   int    `json:"board"`
	Episode E      `json:"episode"`
	// Failure says why a player could not go on.
	Failure string `json:"failure,omitempty"`
}

func (e entry[E]) Failed() bool { return e.Failure != "" }

func (e entry[E]) Score() float64 {
	if score, _ := e.Episode.Outcome(); !e.Failed() {
		return score
	}
	return math.NaN()
}

func (e entry[E]) Ending() string {
	if _, ending := e.Episode.Outcome(); !e.Failed() {
		return ending
	}
	return game.Failed
}

// line is the form that is exported. It shows what each seat saw, so that a person can take a case up.
func (e entry[E]) line(place Place) any {
	line := struct {
		entry[E]
		Score  *float64                          `json:"score"`
		Ending string                            `json:"ending"`
		Opener int                               `json:"opener"`
		Views  [2][boards.Size][boards.Size]*int `json:"views"`
	}{entry: e, Ending: e.Ending(), Opener: place.Opener()}
	if !e.Failed() {
		line.Score = new(e.Score())
	}
	for seat := range line.Views {
		view := place.Board.View(seat)
		for c := range view.Seen.All() {
			line.Views[seat][c.Reviewer()][c.Paper()] = &view.Shown[c]
		}
	}
	return line
}

func (s study[D, E]) book(dir string, plan Plan) logbook.Book[entry[E]] {
	return logbook.Book[entry[E]]{
		Dir: dir, Format: episodesFormat, Boards: plan.count(), Arms: plan.Arms, Endings: append(plan.Endings, game.Failed),
		Place: func(e entry[E]) logbook.Place { return logbook.Place{Arm: e.Arm, Board: e.Board} },
	}
}

func (s study[D, E]) Run(ctx context.Context, dir string, choice Choice, options evaluation.Options) (Result, error) {
	p, err := s.propose(choice)
	if err != nil {
		return Result{}, err
	}
	folder, err := store.OpenFolder(dir, recipeFormat, p.registration)
	if err != nil {
		return Result{}, err
	}
	defer folder.Close()
	play, err := p.Settings.Prepare(ctx, Lab{dir, p.seated, options})
	if err != nil {
		return Result{}, err
	}
	plan := p.Settings.Plan()
	if _, err := seal.OpenSets(dir, p.Fingerprint, seal.Set{Boards: plan.Boards[0], Fingerprint: p.Seal, Folder: cmp.Or(p.logDir, dir)}); err != nil {
		return Result{}, err
	}

	var sums *ledger[D, E]
	err = s.book(dir, plan).Fill(ctx, logbook.Work[entry[E]]{
		Play: func(finished *roaring.Bitmap, keep func(entry[E]) error) error {
			job := actors.Job{Count: p.Episodes, Finished: finished, Workers: options.Workers}
			return play(ctx, job, plan.place, func(index int, episode E, failure error) error {
				e := entry[E]{Arm: plan.Arms[index%len(plan.Arms)], Board: index / len(plan.Arms), Episode: episode}
				if failure != nil {
					e.Failure = failure.Error()
				}
				return keep(e)
			})
		},
		Sum: func() func(entry[E]) error {
			sums = newLedger(p.registration)
			return sums.add
		},
		Digest:   func() string { return sums.digest.Sum() },
		Reporter: options.Progress,
	})
	if err != nil {
		return Result{}, err
	}
	result, err := sums.result(dir, s.about, evaluation.CurrentScoring)
	if err != nil {
		return Result{}, err
	}
	result.FromFile = p.logDir != ""
	return result, store.WriteFile(folder.Path(logbook.ResultFile), resultFormat, result)
}

func (s study[D, E]) read(dir string) (r registration[D], err error) {
	if err := store.ReadRecipe(dir, recipeFormat, &r); err != nil {
		return r, err
	}
	if err := r.Validate(); err != nil {
		return r, fmt.Errorf("%s: %w", dir, err)
	}
	return r, nil
}

func (s study[D, E]) Verify(ctx context.Context, dir string) (Result, error) {
	r, readErr := s.read(dir)
	reported, err := ReadResult(dir)
	if err := cmp.Or(readErr, err); err != nil {
		return Result{}, err
	}
	sums := newLedger(r)
	sums.replays = true
	if err := s.book(dir, sums.plan).VisitAll(ctx, sums.add); err != nil {
		return Result{}, fmt.Errorf("%s: %w", dir, err)
	}
	derived, err := sums.result(dir, s.about, reported.Scoring)
	if err != nil {
		return Result{}, err
	}
	if err := store.CheckFigures(reported.figuresOf(reported), derived.figuresOf(reported)); err != nil {
		return Result{}, fmt.Errorf("%s: %w", dir, err)
	}
	if !reported.FromFile {
		err = derived.Opening.CheckLogged(dir)
	}
	return derived, err
}

func (s study[D, E]) Export(ctx context.Context, dir string, w io.Writer, choice evaluation.Choice) error {
	r, err := s.read(dir)
	if err != nil {
		return err
	}
	plan := r.Settings.Plan()
	book := s.book(dir, plan)
	book.Line = func(e entry[E]) (any, error) {
		place, err := plan.place(e.Board * len(plan.Arms))
		return e.line(place), err
	}
	return book.Export(ctx, w, choice)
}
