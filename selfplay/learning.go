package selfplay

import (
	"context"
	"fmt"
	"slices"

	"github.com/frugal/frugal/agents/member/core"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/model"
	"github.com/frugal/frugal/trainer"
)

// learn trains the parent's child on one pass over the rollouts' calls. Taught calls are mixed in for the
// single-seat arms, which self-play never plays. The child's card also lists the boards that are to choose it.
func (l lineageRun) learn(ctx context.Context, parent *core.Member, s *rolloutBuffer, chosenOn ...game.Boards) (*core.Member, error) {
	curriculum := s.teacher.Curriculum(s.layout)
	soloRules, err := l.atEveryBudget(curriculum.Rehearsed)
	if err != nil {
		return nil, err
	}
	order := newOrdering(s, l.plan.Rehearsal, l.Workers)
	count := order.rehearsals()
	rehearsal := dataset{teacher: s.teacher, layout: s.layout, boards: l.Draw(training, fmt.Sprint(l.twin, " rehearsal ", s.number), count), rules: soloRules}

	start := parent.Weights()
	if l.plan.CueRateMultiplier > 0 {
		start = start.WithCues(curriculum.FirstWord, curriculum.Cues)
	}
	checkpoint := l.file(s.number, ".checkpoint")
	name, file := l.names(s.number)
	result, err := l.train(ctx, fmt.Sprintf("%s, generation %d: learning", l.title(), s.number), trainer.Job{
		Start: start, Schedule: l.schedule(s.number, order.len()), Seed: s.seed(), Checkpoint: checkpoint, Record: l.recorder(name),
		Tokens:                  (callsSeen(parent) + order.len()) * curriculum.CallTokens,
		EmbeddingRateMultiplier: l.plan.EmbeddingRateMultiplier, FirstMultipliedToken: curriculum.FirstWord, CueRateMultiplier: l.plan.CueRateMultiplier,
		Example: func(index int, into *model.Example) error {
			next, err := order.at(index)
			switch {
			case err != nil:
				return err
			case next.played == nil:
				return rehearsal.fill(next.rehearsed, into, Policy{})
			}
			next.played.Fill(into, next.policy)
			into.Weigh(next.share)
			return nil
		},
	})
	if err != nil {
		return nil, err
	}

	var rules []any
	if count > 0 {
		rules = soloRules
	}
	for board := range s.boards.Len() {
		rules = append(rules, s.rules(board))
	}
	card := childCard(parent, name, rules, append([]game.Boards{s.boards, rehearsal.boards}, chosenOn...)...)
	card.Treatment = l.Rules
	card.Temperature = 1
	return l.saveMember(result.Weights, card, file, checkpoint)
}

func (l lineageRun) schedule(generation, examples int) trainer.Schedule {
	return trainer.Schedule{
		Steps: max(examples/l.plan.Batch, 1), Batch: l.plan.Batch, Shards: l.plan.Shards,
		Rate: l.plan.Rate * l.plan.linearDecay(generation), Muon: l.plan.Muon, Warmup: 0.1, Rounds: 1,
	}
}

// linearDecay falls from 1, at the first generation, towards 0.
func (p Plan) linearDecay(generation int) float64 {
	last := p.lastInSight(generation)
	return float64(last-generation+1) / float64(last)
}

// lastInSight returns the generation that was to be the last when another was trained.
func (p Plan) lastInSight(generation int) int {
	if at, _ := slices.BinarySearch(p.Extended, generation); at < len(p.Extended) {
		return p.Extended[at]
	}
	return p.Generations
}

// callsSeen is about how many calls a member has learned from.
func callsSeen(m *core.Member) (calls int) {
	for _, set := range m.Met() {
		if set.Origin().Purpose == training {
			calls += set.Len()
		}
	}
	return calls
}
