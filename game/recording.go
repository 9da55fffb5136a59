package game

import (
	"fmt"

	"github.com/frugal/frugal/internal/text/jsonfile"
)

// A Recording is one entry of a board file: a board B, and how people played it if the file says so.
type Recording[B any] struct {
	Board B
	// Played is set if the entry logs a game, and Agreed if that ended in agreement.
	Played, Agreed bool
	// Score and Measures are as in an [Outcome]. They are worked out from the decision, and never read from the file.
	Score    float64
	Measures map[Measure]float64
	// Differences has a sentence for each logged score that is not the one worked out.
	Differences []string
}

// Recorded is a [Source] whose files may log games that people played, which 'frugal replay' scores.
type Recorded interface {
	// Recordings returns every entry of a file. Each difference reads "path:LINE: sentence".
	Recordings(path string) ([]Recording[any], error)
}

// A Benchmark is the [Source] of a game whose files have a format that others made. It is [Recorded].
//
// A file holds JSON objects, one a line or in an array. Give B the method AppendLine, so
// that boards are written as Parse reads them.
type Benchmark[B any] struct {
	Generator[B]
	// Parse reads one object. If B has the method Validate() error, the board must then pass it.
	Parse func(object []byte) (Recording[B], error)
}

// Read returns the boards of a file.
func (b Benchmark[B]) Read(path string) (Boards, error) {
	recordings, err := b.Recordings(path)
	if err != nil {
		return nil, err
	}
	boards := make([]any, len(recordings))
	for i, r := range recordings {
		boards[i] = r.Board
	}
	return b.List(path, boards), nil
}

// Recordings returns every entry of a file.
func (b Benchmark[B]) Recordings(path string) (all []Recording[any], err error) {
	err = jsonfile.ScanFile(path, func(object []byte, line int) error {
		r, err := b.Parse(object)
		if err != nil {
			return err
		}
		for i, difference := range r.Differences {
			r.Differences[i] = fmt.Sprintf("%s:%d: %s", path, line, difference)
		}
		all = append(all, Recording[any]{r.Board, r.Played, r.Agreed, r.Score, r.Measures, r.Differences})
		return validate(r.Board)
	})
	return all, err
}

// RecordedPlayer is the source that stands for the conversations in a file of games.
const RecordedPlayer = "recorded"

// Recited is a game that can read out the conversations in a board file, as the player [RecordedPlayer].
type Recited[R any] interface {
	// Recite returns the rules that hold the conversations on a file's first count boards, and the player of every seat.
	Recite(path string, count int) (R, Player, error)
}
