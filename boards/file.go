package boards

import (
	"io"

	"github.com/frugal/frugal/internal/text/jsonfile"
)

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
	if err := jsonfile.ScanFile(path, parsing(func(game Recording) { boards = append(boards, game.Board) })); err != nil {
		return Set{}, err
	}
	return Listed(path, boards), nil
}

// ReadFile is [Read] on the file at a path.
func ReadFile(path string) (games []Recording, err error) {
	if err := jsonfile.ScanFile(path, parsing(func(game Recording) { games = append(games, game) })); err != nil {
		return nil, err
	}
	return games, nil
}

// Read parses a board file in DialOp's format: JSON objects with the fields
// table, mask1, mask2, scale1 and scale2, and optionally best_assignment_reward
// and action_log. Other fields are ignored. The objects may stand one a line or
// in an array, in UTF-8 or in UTF-16 with a byte-order mark, gzipped or not.
//
// One object may take 4 MiB and the whole file 1 GiB once decompressed, nested
// at most 10,000 deep. An error in the file reads "name:LINE: cause".
func Read(r io.Reader, name string) (games []Recording, err error) {
	if err := jsonfile.Scan(r, name, parsing(func(game Recording) { games = append(games, game) })); err != nil {
		return nil, err
	}
	return games, nil
}

// parsing hands visit the game in each object of a file.
func parsing(visit func(Recording)) func(object []byte, line int) error {
	return func(object []byte, _ int) error {
		game, err := parseGame(object)
		if err == nil {
			visit(game)
		}
		return err
	}
}
