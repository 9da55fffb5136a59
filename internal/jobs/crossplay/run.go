package crossplay

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/store"
)

const (
	tableFile  = "table.zst"
	pairPrefix = "pair-"
)

var (
	recipeFormat = store.Format{Name: "cross-play", Version: 1}
	tableFormat  = store.Format{Name: "cross-play table", Version: 1}
)

// A Recipe is what all the pairs share. It leaves the players out, so that one
// can be added to a folder without the others playing again.
type Recipe struct {
	Boards boards.Set     `json:"boards"`
	Arm    evaluation.Arm `json:"arm"`
	Seed   uint64         `json:"play_seed"`
}

// ID returns twelve hexadecimal digits that tell this recipe from any other.
func (r Recipe) ID() (string, error) {
	return store.ShortHash(r)
}

// pair returns the recipe of one pair's evaluation.
func (r Recipe) pair(first, second game.Seat) evaluation.Recipe {
	return evaluation.Recipe{Boards: r.Boards, Arms: []evaluation.Arm{r.Arm}, Seed: r.Seed, Players: [2]game.Seat{first, second}}
}

// Run plays whatever dir lacks of each pair, and stores the table there.
func Run(ctx context.Context, dir string, recipe Recipe, entrants []Entrant, options evaluation.Options) (Table, error) {
	if recipe.Arm.Rules.Schedule == conductor.Solo {
		return Table{}, fmt.Errorf("in %s one seat plays alone, so there are no pairs: choose an arm whose name begins with T", recipe.Arm.Name)
	}
	folder, err := store.OpenFolder(dir, recipeFormat, recipe)
	if err != nil {
		return Table{}, err
	}
	defer folder.Close()
	// A table goes before the episodes under it change.
	if err := os.Remove(folder.Path(tableFile)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Table{}, err
	}

	count := len(entrants)
	pairs := make([][]Pair, count)
	for index := range count * count {
		first, second := entrants[index/count], entrants[index%count]
		team := evaluation.Team{first.Agent, second.Agent}
		pair := recipe.pair(game.Seat{Source: first.Source}, game.Seat{Source: second.Source})
		id, err := pair.ID(team)
		if err != nil {
			return Table{}, err
		}
		name := pairPrefix + id
		if _, err := evaluation.Run(ctx, folder.Path(name), pair, team, forPair(options, index, count*count)); err != nil {
			return Table{}, err
		}
		pairs[index/count] = append(pairs[index/count], Pair{Folder: name})
	}
	table, err := derive(dir, recipe, pairs, evaluation.CurrentScoring)
	if err != nil {
		return Table{}, err
	}
	return table, store.WriteFile(folder.Path(tableFile), tableFormat, table)
}

// Progress returns the folders of the pairs begun in dir, and whether the table is there.
func Progress(dir string) (pairs []string, finished bool, err error) {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), pairPrefix) {
			pairs = append(pairs, filepath.Join(dir, entry.Name()))
		}
		finished = finished || entry.Name() == tableFile
	}
	return pairs, finished, err
}

// forPair has progress say which pair it is about.
func forPair(options evaluation.Options, index, count int) evaluation.Options {
	if report := options.Progress; report != nil {
		options.Progress = func(stage string, done, total int) {
			report(fmt.Sprintf("pair %d of %d, %s", index+1, count, stage), done, total)
		}
	}
	return options
}
