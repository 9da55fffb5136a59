package dialop

import (
	"errors"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/evaluation"
)

// A RecordedSummary says how the games in a DialOp file went.
type RecordedSummary struct {
	Episodes      int        `json:"episodes"`
	Score         float64    `json:"score"`
	Interval      [2]float64 `json:"score_interval"`
	AgreementRate float64    `json:"agreement_rate"`
}

// Recorded scores the accepted proposals of games that were played under
// DialOp's own rules, where no agreement scores 0. Unplayed boards are left out.
func Recorded(games []boards.Recording) (RecordedSummary, error) {
	var scores []float64
	var played []boards.Board
	agreed := 0.0
	for _, game := range games {
		if game.Played {
			scores, played = append(scores, game.Score()), append(played, game.Board)
			if game.Agreed {
				agreed++
			}
		}
	}
	if len(scores) == 0 {
		return RecordedSummary{}, errors.New("no board has an action_log, so there is no game to score; 'frugal eval' plays boards")
	}
	score := evaluation.CurrentScoring.On(boards.Listed("", played)).Mean(scores)
	return RecordedSummary{score.Boards, score.Mean, [2]float64{score.Low, score.High}, agreed / float64(len(scores))}, nil
}
