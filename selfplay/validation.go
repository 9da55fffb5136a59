package selfplay

import (
	"cmp"
	"context"
	"errors"
	"math"

	"github.com/frugal/frugal/actors"
	"github.com/frugal/frugal/agents/member/core"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
)

// A Validation is how a member does in the full dialogue on held-out boards.
type Validation struct {
	Summary evaluation.Summary `json:"summary"`
	// Behaviour is that of the teacher's [Watcher].
	Behaviour any `json:"behaviour"`
	// Influence is the mean of the teacher's measure, and Ladder the score at
	// each budget, both on the first of those boards.
	Influence float64            `json:"influence"`
	Ladder    map[string]float64 `json:"ladder"`
	// Scores has the reward on each board, which is the score unless bytes have a cost.
	Scores []float64 `json:"scores,omitempty"`
}

// matches has a player talk to itself on each board of a set.
func (e Setup) matches(player game.Player, set game.Boards, rules any) evaluation.Matches {
	return evaluation.OnBoards(e.Game, e.team(player), set, rules, set.Origin().Seed)
}

// playAll returns each match's reward, and shows its entry to visit.
func (e Setup) playAll(ctx context.Context, matches evaluation.Matches, visit func(evaluation.Entry)) (scores []float64, err error) {
	err = matches.Play(ctx, evaluation.Options{Workers: e.Workers, Machines: e.Machines}, func(_ int, entry evaluation.Entry) error {
		if entry.Failed() {
			return errors.New(entry.Failure)
		}
		scores = append(scores, entry.Outcome.Reward())
		visit(entry)
		return nil
	})
	return scores, err
}

// Scores has a player talk to itself on each board of a set, and returns the rewards. It stores nothing.
func (e Setup) Scores(ctx context.Context, player game.Player, set game.Boards, rules any) ([]float64, error) {
	return e.playAll(ctx, e.matches(player, set, rules), func(evaluation.Entry) {})
}

func (p Plan) validationTemperature() float64 { return *cmp.Or(p.ValidationTemperature, new(1.0)) }

func (e Setup) validate(ctx context.Context, m *core.Member, plan Plan) (Validation, error) {
	m, err := atTemperature(m, plan.validationTemperature())
	if err != nil {
		return Validation{}, err
	}
	player := m.Player()
	var tally evaluation.Tally
	var episodes []any
	matches := e.matches(player, e.heldOut(plan.ValidationBoards), e.Rules)
	scores, err := e.playAll(ctx, matches, func(entry evaluation.Entry) {
		tally.Add(evaluation.Entry{Outcome: entry.Outcome})
		episodes = append(episodes, entry.Episode)
	})
	if err != nil {
		return Validation{}, err
	}
	watcher := e.teacher().Watcher()
	for i, episode := range episodes {
		match, err := matches.At(i)
		if err != nil {
			return Validation{}, err
		}
		watcher.Add(episode, match.Board)
	}
	s := Validation{Summary: tally.Summary(), Behaviour: watcher.Behaviour(), Scores: scores, Ladder: map[string]float64{}}

	for _, step := range game.Ladder() {
		played := scores[:plan.LadderBoards]
		if step.Name != game.Normal {
			if played, err = e.Scores(ctx, player, e.heldOut(plan.LadderBoards), e.Game.At(e.Rules, step)); err != nil {
				return Validation{}, err
			}
		}
		s.Ladder[step.Name] = meanOf(played)
	}
	s.Influence, err = e.average(ctx, plan.LadderBoards, func(ctx context.Context, index int) (float64, error) {
		match, err := matches.At(index)
		if err != nil {
			return 0, err
		}
		share, ok, err := e.teacher().Influence(ctx, player, match, episodes[index])
		if !ok {
			return math.NaN(), err
		}
		return share, nil
	})
	return s, err
}

// average measures each index on the setup's workers. NaN does not count.
func (e Setup) average(ctx context.Context, count int, measure func(context.Context, int) (float64, error)) (float64, error) {
	var total mean
	err := actors.Map(ctx, e.job(count), measure, func(_ int, value float64) error {
		total.add(value)
		return nil
	})
	return total.value(), err
}
