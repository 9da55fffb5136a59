package selfplay

import (
	"context"
	"fmt"

	"github.com/frugal/frugal/agents/member"
	"github.com/frugal/frugal/agents/member/prompt"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/model"
	"github.com/frugal/frugal/trainer"
)

// learn trains the parent's child on one pass over the rollouts' calls. Taught
// calls are mixed in for the single-seat arms, which self-play never plays.
func (l lineageRun) learn(ctx context.Context, parent *member.Member, s *rolloutBuffer) (*member.Member, error) {
	soloRules, err := atEveryBudget(l.Rules, soloArms, 4)
	if err != nil {
		return nil, err
	}
	order := newOrdering(s, float32(l.plan.Exploration), l.plan.Rehearsal, l.Workers)
	count := order.rehearsals()
	rehearsal := dataset{layout: parent.Layout(), boards: l.draw(boards.Training, fmt.Sprint(l.twin, " rehearsal ", s.number), count), rules: soloRules}

	checkpoint := l.file(s.number, ".checkpoint")
	result, err := l.train(ctx, fmt.Sprintf("%s, generation %d: learning", l.name, s.number), trainer.Job{
		Start: parent.Weights(), Schedule: l.schedule(s.number, order.len()), Seed: s.boards.Seed, Checkpoint: checkpoint,
		Tokens:                  tokensSeen(parent) + order.len()*tokensPerCall,
		EmbeddingRateMultiplier: l.plan.EmbeddingRateMultiplier, FirstMultipliedToken: int(prompt.Say),
		Example: func(index int, into *model.Example) error {
			next, err := order.at(index)
			if next.played != nil {
				next.played.fill(into)
			}
			if next.played != nil || err != nil {
				return err
			}
			call, err := rehearsal.call(next.rehearsed)
			if err == nil {
				call.fill(into)
			}
			return err
		},
	})
	if err != nil {
		return nil, err
	}

	var rules []conductor.Rules
	if count > 0 {
		rules = soloRules
	}
	for board := range s.boards.Len() {
		rules = append(rules, s.rules(board))
	}
	card := childCard(parent, fmt.Sprintf("%s-generation-%d", l.name, s.number), rules, s.boards, rehearsal.boards, l.heldOut)
	card.Treatment = &l.Rules
	card.Temperature = 1
	return l.saveMember(result.Weights, card, checkpoint)
}

func (l lineageRun) schedule(generation, examples int) trainer.Schedule {
	return trainer.Schedule{
		Steps: max(examples/l.plan.Batch, 1), Batch: l.plan.Batch, Shards: l.plan.Shards,
		Rate: l.plan.Rate * l.linearDecay(generation), Warmup: 0.1, Rounds: 1,
	}
}

// linearDecay falls from 1, at the first generation, towards 0.
func (l lineageRun) linearDecay(generation int) float64 {
	return float64(l.plan.Generations-generation+1) / float64(l.plan.Generations)
}

// tokensSeen is about how many tokens a member has learned from.
func tokensSeen(m *member.Member) (tokens int) {
	for _, set := range m.Card().Boards {
		if set.Purpose == boards.Training {
			tokens += set.Len() * tokensPerCall
		}
	}
	return tokens
}
