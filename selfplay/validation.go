package selfplay

import (
	"context"
	"errors"

	"github.com/frugal/frugal/actors"
	"github.com/frugal/frugal/agents"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/assignment"
)

// A Validation is how a member does in the full dialogue on held-out boards.
type Validation struct {
	Summary   evaluation.Summary   `json:"summary"`
	Behaviour assignment.Behaviour `json:"behaviour"`
	// Influence is the mean of [assignment.Influence], and Ladder the score at
	// each budget, both on the first of those boards.
	Influence float64            `json:"influence"`
	Ladder    map[string]float64 `json:"ladder"`
	// Scores has one for each board.
	Scores []float64 `json:"scores,omitempty"`
}

// playSet has a player talk to itself on each board of a set.
func (e Setup) playSet(ctx context.Context, player agents.Agent, set boards.Set, rules conductor.Rules) ([]conductor.Episode, error) {
	episodes := make([]conductor.Episode, set.Len())
	err := evaluation.OnBoards(assignment.Game, evaluation.Team{player, player}, set, rules, set.Seed).Play(ctx, evaluation.Options{Workers: e.Workers, Machines: e.Machines},
		func(board int, entry evaluation.Entry) error {
			if episodes[board] = entry.Episode.(conductor.Episode); entry.Failed() {
				return errors.New(entry.Failure)
			}
			return nil
		})
	return episodes, err
}

func scoresOf(episodes []conductor.Episode) []float64 {
	scores := make([]float64, len(episodes))
	for i := range episodes {
		scores[i] = episodes[i].Score
	}
	return scores
}

func meanScore(episodes []conductor.Episode) float64 {
	var m mean
	for i := range episodes {
		m.merge(one(episodes[i].Score))
	}
	return m.value()
}

func (e Setup) validate(ctx context.Context, player agents.Agent, heldOut boards.Set, ladderBoards int) (Validation, error) {
	episodes, err := e.playSet(ctx, player, heldOut, e.Rules)
	if err != nil {
		return Validation{}, err
	}
	var tally evaluation.Tally
	var observer assignment.Observer
	for i, episode := range episodes {
		board, err := heldOut.At(i)
		if err != nil {
			return Validation{}, err
		}
		tally.Add(evaluation.Entry{Outcome: episode.Outcome()})
		observer.Add(episode, board)
	}
	s := Validation{Summary: tally.Summary(), Behaviour: observer.Behaviour(), Scores: scoresOf(episodes), Ladder: map[string]float64{}}

	heldOut.Count = ladderBoards
	for _, step := range game.Ladder() {
		played := episodes[:ladderBoards]
		if step.Name != game.Normal {
			if played, err = e.playSet(ctx, player, heldOut, e.Rules.At(step)); err != nil {
				return Validation{}, err
			}
		}
		s.Ladder[step.Name] = meanScore(played)
	}
	s.Influence, err = e.influence(ctx, player, heldOut, episodes)
	return s, err
}

func (e Setup) influence(ctx context.Context, listener agents.Agent, set boards.Set, episodes []conductor.Episode) (float64, error) {
	return e.average(ctx, set.Len(), func(ctx context.Context, index int) (mean, error) {
		board, err := set.At(index)
		if err != nil {
			return mean{}, err
		}
		share, ok, err := assignment.Influence(ctx, listener, episodes[index], board)
		if !ok {
			return mean{}, err
		}
		return one(share), nil
	})
}

// average measures each index on the setup's workers.
func (e Setup) average(ctx context.Context, count int, measure func(context.Context, int) (mean, error)) (float64, error) {
	var total mean
	err := actors.Map(ctx, e.job(count), measure, func(_ int, m mean) error {
		total.merge(m)
		return nil
	})
	return total.value(), err
}
