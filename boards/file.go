package boards

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"

	"github.com/frugal/frugal/internal/text/textfile"
)

// Limits on a board file. The public games take about 4 KiB each, and a
// generated board takes 0.6 KiB.
const (
	// maxEntryBytes bounds one board's object, and the blank space before it.
	maxEntryBytes = 4 << 20
	// maxFileBytes bounds a file once decompressed.
	maxFileBytes = 1 << 30
)

var errTooLarge = fmt.Errorf("the file passes the limit of %d GiB, decompressed: split it", maxFileBytes>>30)

// A Recording is one entry of a board file: a board, and how it was played if the
// file says so.
type Recording struct {
	Board Board
	// Played is true if the entry has an action log that is not empty.
	Played bool
	// Agreed is true if a proposal was accepted, and Accepted is then that proposal.
	Agreed   bool
	Accepted Matching
	// Lines is the conversation, up to any acceptance.
	Lines []Line
}

// Score returns the score of the accepted proposal, or 0 without an agreement.
// Rewards that a file records play no part in it.
func (g Recording) Score() float64 {
	if !g.Agreed {
		return 0
	}
	return g.Board.Score(g.Accepted)
}

// Load returns the boards of a file as a set named for its path.
func Load(path string) (Set, error) {
	var boards []Board
	if err := scanFile(path, func(game Recording) { boards = append(boards, game.Board) }); err != nil {
		return Set{}, err
	}
	return Listed(path, boards), nil
}

// ReadFile is [Read] on the file at a path.
func ReadFile(path string) (games []Recording, err error) {
	if err := scanFile(path, func(game Recording) { games = append(games, game) }); err != nil {
		return nil, err
	}
	return games, nil
}

func scanFile(path string, visit func(Recording)) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	// Counting is far quicker than parsing, so an oversized file is refused early. A pipe yields nothing here.
	if text, err := textfile.NewReader(io.NewSectionReader(file, 0, math.MaxInt64)); err == nil {
		if size, _ := io.CopyN(io.Discard, text, maxFileBytes+1); size > maxFileBytes {
			return fmt.Errorf("%s:1: %w", path, errTooLarge)
		}
	}
	return scanGames(file, path, visit)
}

// Read parses a board file in DialOp's format: JSON objects with the fields
// table, mask1, mask2, scale1 and scale2, and optionally best_assignment_reward
// and action_log. Other fields are ignored. The objects may stand one a line or
// in an array, in UTF-8 or in UTF-16 with a byte-order mark, gzipped or not.
//
// One object may take 4 MiB and the whole file 1 GiB once decompressed, nested
// at most 10,000 deep. An error in the file reads "name:LINE: cause".
func Read(r io.Reader, name string) (games []Recording, err error) {
	if err := scanGames(r, name, func(game Recording) { games = append(games, game) }); err != nil {
		return nil, err
	}
	return games, nil
}

func scanGames(r io.Reader, name string, visit func(Recording)) error {
	text, err := textfile.NewReader(r)
	if err != nil {
		return fmt.Errorf("%s:1: %w", name, err)
	}
	entries := entryScanner{text: bufio.NewReader(text), line: 1, budget: maxFileBytes}
	for found := false; ; found = true {
		entry, line, err := entries.next()
		switch {
		case errors.Is(err, io.EOF) && found:
			return nil
		case errors.Is(err, io.EOF):
			return fmt.Errorf("%s:1: the file holds no boards", name)
		case err != nil:
			return fmt.Errorf("%s:%d: %w", name, line, err)
		}
		game, err := parseGame(entry)
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			line += bytes.Count(entry[:max(syntax.Offset-1, 0)], []byte("\n"))
			err = fmt.Errorf("not valid JSON: %w", err)
		}
		if err != nil {
			return fmt.Errorf("%s:%d: %w", name, line, err)
		}
		visit(game)
	}
}
