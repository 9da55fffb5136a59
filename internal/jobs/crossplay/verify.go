package crossplay

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/internal/store"
)

// Is reports whether dir holds cross-play.
func Is(dir string) bool { return store.IsFolderOf(dir, recipeFormat) }

// Open returns the table of finished cross-play.
func Open(dir string) (table Table, err error) {
	path := filepath.Join(dir, tableFile)
	switch err := store.ReadFile(path, tableFormat, &table); {
	case errors.Is(err, fs.ErrNotExist):
		return table, fmt.Errorf("%s: %w", dir, evaluation.ErrUnfinished)
	case err != nil:
		return table, err
	}
	count := len(table.Players)
	if count == 0 || len(table.Pairs) != count || slices.ContainsFunc(table.Pairs, func(row []Pair) bool { return len(row) != count }) {
		return table, fmt.Errorf("%s: the table lacks a row and a column for each of its %d players", path, count)
	}
	return table, nil
}

// Verify checks that the table in dir follows from its pairs' evaluations. It
// returns their folders, which are still to be verified.
func Verify(dir string) (evaluations []string, err error) {
	recipe, err := readRecipe(dir)
	if err != nil {
		return nil, err
	}
	reported, err := Open(dir)
	if err != nil {
		return nil, err
	}
	for a, row := range reported.Pairs {
		for b, pair := range row {
			stored, err := evaluation.Open(filepath.Join(dir, pair.Folder))
			if err != nil {
				return nil, err
			}
			if err := store.CheckFigures(recipe.pair(reported.Players[a], reported.Players[b]).Form(), stored.Recipe.Form()); err != nil {
				return nil, fmt.Errorf("%s: is not the pair that the table names: %w", stored.Dir, err)
			}
			evaluations = append(evaluations, stored.Dir)
		}
	}
	derived, err := derive(dir, recipe, reported.Pairs, reported.Scoring)
	if err != nil {
		return nil, err
	}
	if err := store.CheckFigures(reported, derived); err != nil {
		return nil, fmt.Errorf("%s: %w", filepath.Join(dir, tableFile), err)
	}
	return evaluations, nil
}
