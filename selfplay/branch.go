package selfplay

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/random"
)

// branchTemperature is that at which a branch is played on. Being cold, its branches differ
// by the fork's reply and little else, and the reply is judged by what a frozen team would make of it.
const branchTemperature = 0.3

// chooseForks draws the calls of each conversation that are to be sampled afresh, once for each of several
// branches. The less sure the member was of a reply, the likelier its call.
func (s *rolloutBuffer) chooseForks() {
	if s.forks = nil; s.plan.Forks == 0 {
		return
	}
	for board := range s.episodes.len() {
		var bounds []float64
		total := 0.0
		for _, call := range s.calls(board) {
			sure := 1.0
			for _, p := range call.Probabilities {
				sure *= float64(p)
			}
			if s.learns(board, call.Seat) {
				total += math.Sqrt(max(1-sure, 1e-9))
			}
			bounds = append(bounds, total)
		}
		r := random.Stream(s.seed(), "forks", uint64(board))
		for range s.plan.Forks {
			call, _ := slices.BinarySearch(bounds, total*r.Float64())
			s.forks = append(s.forks, call)
		}
	}
}

// stem returns the match of a branch as far as its fork. A fork's branches have one seed, and so meet the same luck.
func (s *rolloutBuffer) stem(branch int) (game.Match[any, any], error) {
	at := branch / s.plan.Conversations
	match, err := s.match(at / s.plan.Forks)
	for _, call := range s.calls(match.Index)[:s.forks[at]] {
		match.Given = append(match.Given, game.Reply{Text: call.Text})
	}
	return match, err
}

// sprout returns the match of a branch, with the reply that a player samples at its fork.
func (s *rolloutBuffer) sprout(ctx context.Context, branch int, player game.Player) (game.Match[any, any], error) {
	match, err := s.stem(branch)
	if err != nil {
		return match, err
	}
	state, err := s.game.Resume(match)
	if err != nil {
		return match, err
	}
	act, err := s.game.Sit(player, random.Stream(s.seed(), "branch", uint64(branch)))
	if err != nil {
		return match, err
	}
	reply, err := act(ctx, state.Observe())
	match.Given = append(match.Given, reply)
	return match, err
}

// beginBranches forgets any branches, and returns the function that takes them in order.
func (s *rolloutBuffer) beginBranches() func(evaluation.Entry) error {
	s.replies, s.branchScores, s.branchCost = nil, nil, game.Cost{}
	return func(entry evaluation.Entry) error {
		// The calls before the fork were paid for once already.
		outcome := entry.Outcome
		outcome.Calls = outcome.Calls[min(s.forks[len(s.replies)/s.plan.Conversations], len(outcome.Calls)):]
		if len(outcome.Calls) == 0 {
			return fmt.Errorf("branch %d of generation %d ends before its fork", len(s.replies), s.number)
		}
		s.replies, s.branchScores = append(s.replies, outcome.Calls[0]), append(s.branchScores, outcome.Reward())
		s.branchCost = s.branchCost.Add(outcome.Cost())
		return nil
	}
}
