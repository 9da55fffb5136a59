package game

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"iter"
)

// Test is the purpose of the boards that players are judged on. With one seed,
// "training" and "validation" draw boards of their own.
const Test = "test"

// Boards is a finite, indexed set of a game's instances. It is plain data, so a recipe can store it.
//
// A board is written to a file as a line of JSON, or by its method AppendLine([]byte) []byte.
// Two count as copies if their lines are equal, or the results of their method Key() string.
type Boards interface {
	Len() int
	// Slice returns count boards from the index first on. It is safe for concurrent use.
	Slice(first, count int) ([]any, error)
	Origin() Origin
}

// An Origin says where a set comes from.
type Origin struct {
	// Name names the distribution, or the file.
	Name string
	// Distribution, Purpose and Seed define a drawn set, and are zero in a listed one.
	Distribution any
	Purpose      string
	Seed         uint64
}

// Listed reports whether the set holds its boards, and does not draw them.
func (o Origin) Listed() bool { return o.Distribution == nil }

// A Source makes a game's sets of boards.
type Source interface {
	// Names lists the built-in distributions, the default first.
	Names() []string
	// Draw returns the first count boards of a distribution: one of those names, or that
	// of an [Origin], perhaps as it was decoded from a file.
	Draw(distribution any, purpose string, seed uint64, count int) (Boards, error)
	// Read returns the boards of a file.
	Read(path string) (Boards, error)
	// List returns the set of some of the game's boards.
	List(name string, boards []any) Boards
	// Restore decodes the MessagePack of one of these sets.
	Restore(stored []byte) (Boards, error)
}

// At returns the board with an index.
func At(set Boards, index int) (any, error) {
	one, err := set.Slice(index, 1)
	if err != nil {
		return nil, err
	}
	return one[0], nil
}

// All yields a set's boards in order. An error is the last thing yielded.
func All(set Boards) iter.Seq2[any, error] {
	const batch = 64 // boards are drawn faster together
	return func(yield func(any, error) bool) {
		for first := 0; first < set.Len(); first += batch {
			some, err := set.Slice(first, min(batch, set.Len()-first))
			if err != nil {
				yield(nil, err)
				return
			}
			for _, board := range some {
				if !yield(board, nil) {
					return
				}
			}
		}
	}
}

// AppendLine appends a board as one line of a board file, newline included.
func AppendLine(line []byte, board any) ([]byte, error) {
	if own, ok := board.(interface{ AppendLine([]byte) []byte }); ok {
		return own.AppendLine(line), nil
	}
	text, err := json.Marshal(board)
	return append(append(line, text...), '\n'), err
}

// Key is equal for copies of a board.
func Key(board any) (string, error) {
	if own, ok := board.(interface{ Key() string }); ok {
		return own.Key(), nil
	}
	line, err := AppendLine(nil, board)
	return string(line), err
}

// Fingerprint returns the SHA-256 of a set as a board file, in hexadecimal. It
// covers the boards and their order, and not where they came from.
func Fingerprint(set Boards) (string, error) {
	hash, line := sha256.New(), []byte(nil)
	for board, err := range All(set) {
		if err == nil {
			line, err = AppendLine(line[:0], board)
		}
		if err != nil {
			return "", err
		}
		hash.Write(line)
	}
	return hex.EncodeToString(hash.Sum(nil)), nil
}
