package selfplay

import (
	"context"
	"fmt"

	"github.com/frugal/frugal/agents/member"
	"github.com/frugal/frugal/agents/member/prompt"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/internal/random"
	"github.com/frugal/frugal/model"
	"github.com/frugal/frugal/trainer"
)

// A source is where one example comes from: a call of a conversation, or a
// rehearsed call if conversation is rehearsed.
type source struct{ conversation, call int }

const rehearsed = -1

// learn trains the parent's child on one pass over the rollouts' calls. Taught
// calls are mixed in for the single-seat arms, which self-play never plays.
func (l lineageRun) learn(ctx context.Context, parent *member.Member, s *rolloutBuffer) (*member.Member, error) {
	var sources []source
	for conversation, episode := range s.episodes {
		for call := range episode.Calls {
			sources = append(sources, source{conversation, call})
		}
	}
	soloRules, err := atEveryBudget(l.Rules, soloArms, 4)
	if err != nil {
		return nil, err
	}
	count := int(l.plan.Rehearsal * float64(len(sources)))
	rehearsal := dataset{boards: l.draw(boards.Training, fmt.Sprint(l.twin, " rehearsal ", s.number), count), rules: soloRules}
	for call := range count {
		sources = append(sources, source{rehearsed, call})
	}
	random.Stream(s.boards.Seed, "order").Shuffle(len(sources), func(i, j int) { sources[i], sources[j] = sources[j], sources[i] })

	checkpoint := l.file(s.number, ".checkpoint")
	result, err := l.train(ctx, fmt.Sprintf("%s, generation %d: learning", l.name, s.number), trainer.Job{
		Start: parent.Weights(), Schedule: l.schedule(s.number, len(sources)), Seed: s.boards.Seed, Checkpoint: checkpoint,
		Tokens:                  tokensSeen(parent) + len(sources)*tokensPerCall,
		EmbeddingRateMultiplier: l.plan.EmbeddingRateMultiplier, FirstMultipliedToken: int(prompt.Say),
		Example: func(index int, into *model.Example) error {
			var call sample
			var err error
			if from := sources[index%len(sources)]; from.conversation == rehearsed {
				call, err = rehearsal.call(from.call)
			} else {
				call, err = s.sample(from, float32(l.plan.Exploration))
			}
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

// sample replays a conversation to find what one of its calls saw.
func (s *rolloutBuffer) sample(from source, exploration float32) (sample, error) {
	board, err := s.boards.At(from.conversation / s.perBoard)
	if err != nil {
		return sample{}, err
	}
	found := sample{table: board.Table, uniformWeight: exploration, lossWeights: selfPlayWeights}
	calls := 0
	_, err = conductor.Replay(s.episodes[from.conversation], board, func(seen conductor.Observation, call conductor.Call) {
		if calls == from.call {
			found.seen, found.tokens, found.oldProbs = seen, prompt.Tokens(call.Text), call.Probabilities
			found.advantage = s.advantages[from.conversation][call.Turn]
		}
		calls++
	})
	return found, err
}
