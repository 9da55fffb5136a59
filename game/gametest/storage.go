package gametest

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/store"
)

// storedBoards returns a set with boards of each distribution in turn, having checked that they survive storage.
func storedBoards(g *game.Any, seed uint64, count int) (game.Boards, error) {
	names := g.Boards.Names()
	var boards []any
	for _, name := range names {
		set, err := g.Boards.Draw(name, "validation", seed, (count+len(names)-1)/len(names))
		if err != nil {
			return nil, err
		}
		some, err := checkStoredSet(g, set)
		if err != nil {
			return nil, fmt.Errorf("boards %q: %w", name, err)
		}
		boards = append(boards, some...)
	}
	listed := g.Boards.List("listed", boards)
	_, err := checkStoredSet(g, listed)
	return listed, err
}

// checkStoredSet returns a set's boards if a recipe and a board file both give them back.
func checkStoredSet(g *game.Any, set game.Boards) ([]any, error) {
	boards, err := set.Slice(0, set.Len())
	if err != nil {
		return nil, err
	}
	same := func(place string, read game.Boards, err error) error {
		var again []any
		if err == nil {
			again, err = read.Slice(0, read.Len())
		}
		if err = cmp.Or(err, snap(boards).check(snap(again))); err != nil {
			return fmt.Errorf("a set of boards does not survive %s: %w", place, err)
		}
		return nil
	}
	stored, err := store.Marshal(set)
	if err != nil {
		return nil, err
	}
	restored, restoreErr := g.Boards.Restore(stored)
	read, readErr := throughFile(g, boards)
	return boards, cmp.Or(same("storage", restored, restoreErr), same("its file", read, readErr))
}

func throughFile(g *game.Any, boards []any) (game.Boards, error) {
	dir, err := os.MkdirTemp("", "gametest")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	var lines []byte
	for _, board := range boards {
		if lines, err = game.AppendLine(lines, board); err != nil {
			return nil, err
		}
	}
	path := filepath.Join(dir, "boards.jsonl")
	if err := os.WriteFile(path, lines, 0o600); err != nil {
		return nil, err
	}
	return g.Boards.Read(path)
}

// checkStoredMatch sends the match as a worker gets it, and its rules as a recipe holds them.
func (c *checker) checkStoredMatch() error {
	_, matchErr := throughStorage("a match", c.match, c.game.DecodeMatch)
	_, rulesErr := throughStorage("an arm", c.match.Rules, func(stored []byte) (table any, err error) {
		if err := store.Unmarshal(stored, &table); err != nil {
			return nil, err
		}
		return c.game.Change(nil, table)
	})
	return cmp.Or(matchErr, rulesErr)
}

// throughStorage returns a value as it is read back, and an error unless that is whole.
func throughStorage[T any](what string, value T, decode func([]byte) (T, error)) (read T, err error) {
	stored, err := store.Marshal(value)
	if err == nil {
		read, err = decode(stored)
	}
	if err = cmp.Or(err, snap(value).check(snap(read))); err != nil {
		return read, fmt.Errorf("%s does not survive storage: %w", what, err)
	}
	return read, nil
}
