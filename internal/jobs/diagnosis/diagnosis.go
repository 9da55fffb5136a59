package diagnosis

import (
	"cmp"
	"context"
	"fmt"

	"github.com/frugal/frugal/evaluation"
)

// A Subject is one arm of a finished evaluation, with the team that played it.
type Subject struct {
	Stored *evaluation.Stored
	Arm    string
	Team   evaluation.Team
}

// A Diagnosis is of the episodes that did not fail.
type Diagnosis struct {
	Arm      string  `json:"arm"`
	Episodes int     `json:"episodes"`
	Score    float64 `json:"score"`
	Loss
	Listening
}

// Diagnose takes the arm's episodes on the first so many boards, or with 0 on all.
func (s Subject) Diagnose(ctx context.Context, boards int, options evaluation.Options) (d Diagnosis, err error) {
	if err := s.check(); err != nil {
		return d, err
	}
	boards = min(cmp.Or(boards, s.Stored.Recipe.Boards.Len()), s.Stored.Recipe.Boards.Len())
	log, advance := s.Stored.Log(), options.Stage("transcripts", 0, boards)
	var (
		all      = newStandings(boards)
		branches []branch
	)
	for entry, err := range log.Chosen(evaluation.Choice{Arm: s.Arm}) {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return d, err
		}
		if entry.Board >= boards {
			break
		}
		if advance(1); entry.Failed() {
			continue
		}
		muted, found, err := muteAtRandom(log, entry)
		if err := cmp.Or(all.add(log, entry), err); err != nil {
			return d, err
		}
		if d.Episodes++; found {
			branches = append(branches, muted)
		}
	}
	if d.Episodes == 0 {
		return d, fmt.Errorf("%s: every episode of %s failed, so there is none to diagnose", s.Stored.Dir, s.Arm)
	}
	statistics := evaluation.CurrentScoring.On(s.Stored.Recipe.Boards)
	d.Arm, d.Score = s.Arm, statistics.Mean(all.scores).Mean
	if log.Game.Diagnosed != nil {
		d.Loss = all.loss(statistics)
	}
	d.Listening, err = s.listen(ctx, branches, statistics, options)
	return d, err
}

func (s Subject) check() error {
	return cmp.Or(s.Stored.Finished(), s.Stored.CheckTeam(s.Team, "a diagnosis"))
}
