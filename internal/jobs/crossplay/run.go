package crossplay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/frugal/frugal/agents/players"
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
	Game   *game.Any
	Boards game.Boards
	Arm    evaluation.Arm
	Seed   uint64
	// Seat is that of the row's player. The column's has all the others.
	Seat int
}

// storedRecipe is a recipe in a file. Only the game can decode boards B.
type storedRecipe[B any] struct {
	Game   string         `json:"game,omitempty"`
	Boards B              `json:"boards"`
	Arm    evaluation.Arm `json:"arm"`
	Seed   uint64         `json:"play_seed"`
	Seat   int            `json:"seat,omitempty"`
}

func (r Recipe) form() any {
	return storedRecipe[any]{r.Game.StoredName(), r.Boards, r.Arm, r.Seed, r.Seat}
}

func readRecipe(dir string) (r Recipe, err error) {
	var stored storedRecipe[store.Raw]
	if err := store.ReadRecipe(dir, recipeFormat, &stored); err != nil {
		return r, err
	}
	r.Arm, r.Seed, r.Seat = stored.Arm, stored.Seed, stored.Seat
	if r.Game, err = game.Named(stored.Game); err == nil {
		r.Boards, err = r.Game.Boards.Restore(stored.Boards)
	}
	if err == nil {
		r.Arm.Rules, err = r.Game.Change(nil, r.Arm.Rules)
		err = cmp.Or(err, r.checkSeat())
	}
	if err != nil {
		return r, fmt.Errorf("%s: %w", dir, err)
	}
	return r, nil
}

// ID returns twelve hexadecimal digits that tell this recipe from any other.
func (r Recipe) ID() (string, error) { return store.ShortHash(r.form()) }

func (r Recipe) checkSeat() error {
	return game.CheckSettings(game.Setting{Name: "seat", Value: r.Seat, High: r.Game.Seats - 1})
}

// seat puts the row's player in the recipe's seat, and the column's in all the others.
func seat[T any](r Recipe, row, column T) []T {
	return slices.Insert(slices.Repeat([]T{column}, r.Game.Seats-1), r.Seat, row)
}

// pair returns the recipe of one pair's evaluation.
func (r Recipe) pair(row, column game.Seat) evaluation.Recipe {
	return evaluation.Recipe{Game: r.Game, Boards: r.Boards, Arms: []evaluation.Arm{r.Arm}, Seed: r.Seed, Players: seat(r, row, column)}
}

// checkShared refuses an arm in which no second seat gets a turn.
func (r Recipe) checkShared() error {
	if solo, err := (evaluation.Recipe{Game: r.Game, Boards: r.Boards, Seed: r.Seed}).Solo(r.Arm); err != nil || !solo {
		return err
	}
	return fmt.Errorf("in %s one seat plays alone, so there are no pairs: choose another arm", r.Arm.Name)
}

// Run plays whatever dir lacks of each pair, and stores the table there.
func Run(ctx context.Context, dir string, recipe Recipe, roster *players.Roster, options evaluation.Options) (Table, error) {
	if err := cmp.Or(checkEntrants(recipe.Game, roster.Entrants), recipe.checkSeat(), recipe.checkShared()); err != nil {
		return Table{}, err
	}
	folder, err := store.OpenFolder(dir, recipeFormat, recipe.form())
	if err != nil {
		return Table{}, err
	}
	defer folder.Close()
	// A table goes before the episodes under it change.
	if err := os.Remove(folder.Path(tableFile)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Table{}, err
	}

	begun, err := begunIn(dir)
	if err != nil {
		return Table{}, err
	}
	seats := seatAgain(roster.Entrants, begun)
	count := len(seats)
	pairs := make([][]Pair, count)
	for index := range count * count {
		row, column := index/count, index%count
		seated, pair := roster.Seat(seat(recipe, row, column)...), recipe.pair(seats[row], seats[column])
		id, err := pair.ID(seated.Team)
		if err != nil {
			return Table{}, err
		}
		name := pairPrefix + id
		err = seated.Play(ctx, func() error {
			_, err := evaluation.Run(ctx, folder.Path(name), pair, seated.Team, options.Labelled(fmt.Sprintf("pair %d of %d", index+1, count*count)))
			return err
		}, folder.Path(name))
		if err != nil {
			return Table{}, err
		}
		pairs[row] = append(pairs[row], Pair{Folder: name})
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
