package evaluation

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"path/filepath"
	"reflect"
	"slices"

	"github.com/RoaringBitmap/roaring/v2"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/internal/store/logbook"
)

// An Entry is one played episode, whose type is its game's own, with its outcome.
type Entry struct {
	game.Entry[any]
	Outcome game.Outcome
}

// Score returns the episode's score, or NaN if it failed.
func (e Entry) Score() float64 {
	if e.Failed() {
		return math.NaN()
	}
	return e.Outcome.Score
}

// Ending returns the episode's ending, or [game.Failed].
func (e Entry) Ending() string {
	if e.Failed() {
		return game.Failed
	}
	return e.Outcome.Ending
}

// A Choice picks episodes. The zero value picks all, and each field narrows it.
type Choice struct {
	Arm    string
	Board  *int
	Ending string
	// Worst keeps only the first of the episodes with the lowest score.
	Worst bool
}

// A Log is the one stored, resumable runner: a file with an episode for each board and
// arm, in that order. Evaluations, studies and self-play's rollouts all fill one.
type Log struct {
	Dir string
	// File is empty for the usual name. A log with another shares its folder, and no episode in it may fail.
	File string
	// Holds names the stored format.
	Holds  string
	Form   Form
	Game   *game.Any
	Boards int
	Arms   []string
	// Match returns that of the episode with an index.
	Match func(index int) (game.Match[any, any], error)
}

// A Form says how much a log stores beside each episode.
type Form int

// The forms.
const (
	// Whole stores a [game.Entry].
	Whole Form = iota
	// OneArm leaves the arm's name out.
	OneArm
	// Bare stores the episode alone.
	Bare
)

// Len returns how many episodes the log has once it is full.
func (l Log) Len() int { return l.Boards * len(l.Arms) }

// Index returns an entry's place in the log.
func (l Log) Index(e Entry) int { return e.Board*len(l.Arms) + slices.Index(l.Arms, e.Arm) }

func (l Log) place(index int, e Entry) Entry {
	e.Arm, e.Board = l.Arms[index%len(l.Arms)], index/len(l.Arms)
	return e
}

// Fill has a team play again the episodes that failed, and then those that are missing. It
// returns the digest of them all. begin starts a summing-up afresh: the last add that it returns
// is given every entry, in order. The caller must keep other processes out of the folder.
func (l Log) Fill(ctx context.Context, team Team, options Options, begin func() (add func(Entry) error)) (digest string, err error) {
	return l.FillInShifts(ctx, []Shift{{team, l.Len()}}, options, begin)
}

// A Shift is a team that plays from where the one before stopped, and stops before the index Until.
type Shift struct {
	Team  Team
	Until int
}

// FillInShifts is [Log.Fill] for teams that take over from one another. The last must play to the end.
func (l Log) FillInShifts(ctx context.Context, shifts []Shift, options Options, begin func() (add func(Entry) error)) (digest string, err error) {
	sum := store.NewDigest()
	err = l.book().Fill(ctx, logbook.Work[Entry]{
		Play: func(finished *roaring.Bitmap, keep func(Entry) error) error {
			return l.play(ctx, shifts, finished, options, keep)
		},
		Sum: func() func(Entry) error {
			sum = store.NewDigest()
			return l.digesting(sum, begin())
		},
		Digest:   func() string { return sum.Sum() },
		Reporter: options.Progress,
	})
	return sum.Sum(), err
}

func (l Log) play(ctx context.Context, shifts []Shift, finished *roaring.Bitmap, options Options, keep func(Entry) error) error {
	from := 0
	for _, shift := range shifts {
		wanted := roaring.AndNot(span(from, shift.Until), cmp.Or(finished, roaring.New()))
		if from = shift.Until; wanted.IsEmpty() {
			continue
		}
		skipped := roaring.AndNot(span(0, shift.Until), wanted)
		matches := Matches{Game: l.Game, Team: shift.Team, Count: shift.Until, At: l.Match}
		err := matches.play(ctx, skipped, options, func(index int, e Entry) error {
			if e.Failed() && l.File != "" {
				return errors.New(e.Failure)
			}
			return keep(l.place(index, e))
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func span(from, until int) *roaring.Bitmap {
	indices := roaring.New()
	indices.AddRange(uint64(from), uint64(until))
	return indices
}

// Entries yields the episodes stored so far. One that is missing, doubled or out of
// place is an error, and an error is the last thing yielded.
func (l Log) Entries() iter.Seq2[Entry, error] { return l.book().Entries() }

// Chosen is [Log.Entries] for the episodes that a choice picks.
func (l Log) Chosen(choice Choice) iter.Seq2[Entry, error] {
	return l.book().Chosen(logbook.Choice(choice))
}

// First returns the first episode that a choice picks.
func (l Log) First(choice Choice) (Entry, error) { return l.book().First(logbook.Choice(choice)) }

// Export writes the [Log.Line] of each chosen episode as JSON.
func (l Log) Export(ctx context.Context, w io.Writer, choice Choice) error {
	return l.book().Export(ctx, w, logbook.Choice(choice))
}

// Line returns an episode in the form that is exported. A failed episode's score is null.
func (l Log) Line(e Entry) (any, error) {
	if l.Game.Line != nil {
		match, err := l.Match(l.Index(e))
		if err != nil {
			return nil, err
		}
		return l.Game.Line(match, e.Entry), nil
	}
	line := struct {
		game.Entry[any]
		Score  *float64  `json:"score"`
		Ending string    `json:"ending"`
		Cost   game.Cost `json:"cost"`
	}{Entry: e.Entry, Ending: e.Ending(), Cost: e.Outcome.Cost()}
	if !e.Failed() {
		line.Score = &e.Outcome.Score
	}
	return line, nil
}

// Verify replays every episode as the match that it should be, hands it to add, and
// returns the digest of them all. It is an error if any is yet to be played.
func (l Log) Verify(ctx context.Context, add func(Entry) error) (digest string, err error) {
	sum := store.NewDigest()
	err = l.book().VisitAll(ctx, l.digesting(sum, func(e Entry) error {
		if err := l.Replay(e, nil); err != nil {
			return err
		}
		return add(e)
	}))
	return sum.Sum(), err
}

// Replay is [game.Any.Replay] for one of the log's entries.
func (l Log) Replay(e Entry, visit func(seen any, call game.Call)) error {
	match, err := l.Match(l.Index(e))
	switch ended := e.Outcome.Ending != ""; {
	case err != nil:
	case ended == e.Failed():
		err = errors.New("an episode must either end or be marked as failed")
	default:
		err = l.Game.Replay(match, e.Episode, visit)
	}
	if err != nil {
		return fmt.Errorf("%s: %s on board %d: %w", filepath.Join(l.Dir, l.File), e.Arm, e.Board, err)
	}
	return nil
}

// digesting adds each entry to a digest once add has taken it. When and how a player
// failed, and the wording of its faults, are chance and no property of the recipe.
func (l Log) digesting(digest *store.Digest, add func(Entry) error) func(Entry) error {
	return func(e Entry) error {
		if err := add(e); err != nil {
			return err
		}
		if e.Faults = nil; e.Failed() {
			e.Entry = game.Entry[any]{Arm: e.Arm, Board: e.Board, Episode: reflect.Zero(reflect.TypeOf(e.Episode)).Interface()}
		}
		return digest.Add(l.encode(e))
	}
}

func (l Log) encode(e Entry) any {
	switch l.Form {
	case Bare:
		return e.Episode
	case OneArm:
		e.Arm = ""
	}
	return &e.Entry
}

func (l Log) decode(stored []byte, index int) (e Entry, err error) {
	var raw game.Entry[store.Raw]
	if l.Form == Bare {
		raw = game.With(l.place(index, e).Entry, store.Raw(stored))
	} else if err := store.Unmarshal(stored, &raw); err != nil {
		return e, err
	}
	if l.Form == OneArm {
		raw.Arm = l.Arms[0]
	}
	played, err := l.Game.DecodeEpisode(raw.Episode)
	if err != nil {
		return e, err
	}
	return Entry{game.With(raw, played), l.Game.Outcome(played)}, nil
}

func (l Log) book() logbook.Book[Entry] {
	book := logbook.Book[Entry]{
		Dir: l.Dir, File: l.File, Format: named(l.Holds), Boards: l.Boards, Arms: l.Arms,
		Place:  func(e Entry) logbook.Place { return logbook.Place{Arm: e.Arm, Board: e.Board} },
		Encode: l.encode, Decode: l.decode, Line: l.Line,
	}
	if l.Game.Endings != nil {
		book.Endings = append(slices.Clone(l.Game.Endings), game.Failed)
	}
	return book
}
