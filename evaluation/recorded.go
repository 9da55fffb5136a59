package evaluation

import (
	"fmt"
	"slices"

	"github.com/frugal/frugal/game"
)

// A RecordedSummary says how the games that a board file logs went.
type RecordedSummary struct {
	Episodes      int        `json:"episodes"`
	Score         float64    `json:"score"`
	Interval      [2]float64 `json:"score_interval"`
	AgreementRate float64    `json:"agreement_rate"`
	// Measures has the mean of each.
	Measures map[game.Measure]float64 `json:"measures,omitempty"`
	// Differences lists the logged scores that are not those worked out.
	Differences []string `json:"differences,omitempty"`
}

// ScoreRecorded scores the games that a board file logs. Unplayed boards are left out.
func ScoreRecorded(g *game.Any, path string) (s RecordedSummary, err error) {
	source, ok := g.Boards.(game.Recorded)
	if !ok {
		return s, fmt.Errorf("%s: is a file, and replay takes a folder that 'frugal eval' made, since the board files of %s log no games", path, g.Name)
	}
	all, err := source.Recordings(path)
	if err != nil {
		return s, err
	}
	all = slices.DeleteFunc(all, func(r game.Recording[any]) bool { return !r.Played })
	if len(all) == 0 {
		return s, fmt.Errorf("%s: no board has an action_log, so there is no game to score; 'frugal eval' plays boards", path)
	}
	var scores []float64
	var played []any
	s.Measures = map[game.Measure]float64{}
	for _, r := range all {
		scores, played, s.Differences = append(scores, r.Score), append(played, r.Board), append(s.Differences, r.Differences...)
		if r.Agreed {
			s.AgreementRate++
		}
		for measure, value := range r.Measures {
			s.Measures[measure] += value
		}
	}
	for measure := range s.Measures {
		s.Measures[measure] /= float64(len(all))
	}
	score := CurrentScoring.On(g.Boards.List("", played)).Mean(scores)
	s.Episodes, s.Score, s.Interval, s.AgreementRate = score.Boards, score.Mean, [2]float64{score.Low, score.High}, s.AgreementRate/float64(len(all))
	return s, nil
}

// Recites reports whether the recipe seats [game.RecordedPlayer], in a game that has it.
func (r Recipe) Recites() bool {
	return r.Game.Recite != nil && slices.ContainsFunc(r.Players, func(s game.Seat) bool { return s.Source == game.RecordedPlayer })
}

// Recited returns the recipe with the conversations that its board file logs, and the team that reads them out.
func (r Recipe) Recited(arms ...string) (Recipe, Team, error) {
	if slices.ContainsFunc(r.Players, func(s game.Seat) bool { return s.Source != game.RecordedPlayer }) {
		return r, nil, fmt.Errorf("%q fills every seat, since a recording cannot answer anyone else", game.RecordedPlayer)
	}
	origin := r.Boards.Origin()
	if !origin.Listed() {
		return r, nil, fmt.Errorf("%q needs a file of games as its boards", game.RecordedPlayer)
	}
	rules, reader, err := r.Game.Recite(origin.Name, r.Boards.Len())
	if err != nil {
		return r, nil, err
	}
	r.Arms, err = ArmsOf(r.Game, rules, arms...)
	return r, slices.Repeat(Team{reader}, r.Game.Seats), err
}
