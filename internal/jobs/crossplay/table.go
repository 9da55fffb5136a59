package crossplay

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
)

// A Table is what cross-play found.
type Table struct {
	// Game is empty for [game.First].
	Game    string      `json:"game,omitempty"`
	Arm     string      `json:"arm"`
	Boards  string      `json:"boards"`
	Count   int         `json:"count"`
	Seed    uint64      `json:"play_seed"`
	Players []game.Seat `json:"players"`
	Seat    int         `json:"seat,omitempty"`
	// Pairs[a][b] has player a in Seat and player b in every other.
	Pairs [][]Pair `json:"pairs"`

	Scoring evaluation.Scoring `json:"scoring,omitempty"`
}

// A Pair is how two players did together.
type Pair struct {
	// Folder holds the pair's evaluation, and lies inside the table's folder.
	Folder        string     `json:"folder"`
	Digest        string     `json:"digest"`
	Episodes      int        `json:"episodes"`
	Failed        int        `json:"failed"`
	Score         float64    `json:"score"`
	Interval      [2]float64 `json:"score_interval"`
	AgreementRate *float64   `json:"agreement_rate"`
	LegalRate     float64    `json:"legal_rate"`
	// Gap and GapToWeaker are the pair's score less the lower of the two players' own
	// teams, paired by board. In a table of release 0.1, Gap is to the mean of those teams.
	Gap         evaluation.Estimate `json:"gap"`
	GapToWeaker evaluation.Estimate `json:"gap_to_weaker"`
}

// Failures returns an error for the first pair, of the table in dir, that has failed episodes.
func (t Table) Failures(dir string) error {
	for _, pair := range slices.Concat(t.Pairs...) {
		if pair.Failed > 0 {
			stored, err := evaluation.Open(filepath.Join(dir, pair.Folder))
			if err != nil {
				return err
			}
			return fmt.Errorf("%s: %w", stored.Dir, stored.Failures())
		}
	}
	return nil
}

// derive works out a table from the evaluation that each of its pairs names.
func derive(dir string, recipe Recipe, pairs [][]Pair, scoring evaluation.Scoring) (Table, error) {
	table := Table{Game: recipe.Game.StoredName(), Arm: recipe.Arm.Name, Boards: recipe.Boards.Origin().Name, Count: recipe.Boards.Len(), Seed: recipe.Seed, Seat: recipe.Seat, Scoring: scoring}
	table.Players, table.Pairs = make([]game.Seat, len(pairs)), make([][]Pair, len(pairs))
	scores := map[[2]int][]float64{}
	for a, row := range pairs {
		for b, named := range row {
			stored, err := evaluation.OpenFinished(filepath.Join(dir, named.Folder))
			if err != nil {
				return Table{}, err
			}
			if scores[[2]int{a, b}], err = stored.Scores(table.Arm); err != nil {
				return Table{}, err
			}
			arm := stored.Arms[table.Arm]
			table.Players[a] = stored.Players[recipe.Seat]
			table.Pairs[a] = append(table.Pairs[a], Pair{
				Folder: named.Folder, Digest: stored.Digest, Episodes: arm.Episodes, Failed: arm.Failed,
				Score: arm.Mean, Interval: arm.Interval, AgreementRate: arm.AgreementRate, LegalRate: arm.LegalRate,
			})
		}
	}
	return table, table.measureGaps(scoring.On(recipe.Boards), scores)
}

// measureGaps takes each pair's score on each board.
func (t Table) measureGaps(statistics evaluation.Statistics, scores map[[2]int][]float64) error {
	for seats, together := range scores {
		a, b := seats[0], seats[1]
		weaker, stronger := scores[[2]int{a, a}], scores[[2]int{b, b}]
		if t.Pairs[b][b].Score < t.Pairs[a][a].Score {
			weaker, stronger = stronger, weaker
		}
		reference := slices.Clone(weaker)
		for board := 0; t.Scoring == 0 && board < min(len(weaker), len(stronger)); board++ {
			reference[board] = (weaker[board] + stronger[board]) / 2
		}
		gap, err := statistics.Paired(together, reference)
		gapToWeaker, errWeaker := statistics.Paired(together, weaker)
		if err := cmp.Or(err, errWeaker); err != nil {
			return err
		}
		t.Pairs[a][b].Gap, t.Pairs[a][b].GapToWeaker = gap, gapToWeaker
	}
	return nil
}
