package report

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/frugal/frugal/internal/jobs/crossplay"
)

// CrossPlay returns the page of finished cross-play.
func CrossPlay(ctx context.Context, dir string) (Page, error) {
	return read(ctx, dir, (*source).readCrossPlay)
}

func (s *source) readCrossPlay(ctx context.Context, dir string) error {
	table, err := crossplay.Open(dir)
	if err != nil {
		return err
	}
	all := team{pairs: true}
	for a, row := range table.Pairs {
		for b, pair := range row {
			e, err := readEvaluation(ctx, filepath.Join(dir, pair.Folder), viewerRoom/len(row)/len(row))
			if err != nil {
				return err
			}
			name := fmt.Sprintf("%d with %d", a, b)
			e.name(name, "pair "+name)
			s.game, all.sets = e.recipe.Game, append(all.sets, e)
		}
	}
	s.table, s.teams = &table, []team{all}
	s.title, s.subtitle = "Cross-play", fmt.Sprintf("Every pair among %d players, in %s on %s of %s.",
		len(table.Players), table.Arm, counted(table.Count, "board"), table.Boards)
	return nil
}

func pairsSection(s *source) section {
	if s.table == nil {
		return section{}
	}
	seats := "the other seats"
	if s.game.Seats == 2 {
		seats = fmt.Sprint("seat ", 1-s.table.Seat)
	}
	built := section{ID: "pairs", Title: "Pairs", Intro: "The gap is a pair's score less that of its weaker player's own team, paired by board. " +
		"Below zero, the two do not understand each other."}
	square := &table{
		Name: "cross-play", Caption: fmt.Sprintf("Scores, with the row's player in seat %d and the column's in %s.", s.table.Seat, seats),
		Header: []string{"number", "player"}, Key: 1,
	}
	for b := range s.table.Players {
		square.Header = append(square.Header, strconv.Itoa(b))
	}
	gaps := &table{Name: "gaps", Caption: "Each mixed pair's gap, with its 95% interval.", Header: []string{"pair", "gap", "low", "high", "folder"}}
	var rows []dotRow
	pairs := s.teams[0].sets
	for a, player := range s.table.Players {
		row := []cell{text(strconv.Itoa(a)), text(player.String())}
		for b, pair := range s.table.Pairs[a] {
			e := pairs[a*len(s.table.Players)+b]
			row, rows = append(row, when(pair.Episodes > 0, score(pair.Score))), append(rows, scoreRow(e.set, e.arms[0].Summary, a == b)...)
			if a != b && pair.GapToWeaker.Boards > 0 {
				gaps.add(slices.Concat([]cell{text(e.set)}, estimateCells(&pair.GapToWeaker), []cell{text(pair.Folder)})...)
			}
		}
		square.add(row...)
	}
	built.add(part{Tables: []*table{square, gaps}, Figures: pairs[0].aboveRungs("pairs", "Each pair on "+s.table.Boards, rows, pairs[0].result,
		"Each pair's mean score, with its 95% interval. A player's own team is blue.")})
	return built
}
