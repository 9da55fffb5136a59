package selfplay

import (
	"context"
	"errors"
	"fmt"

	"github.com/RoaringBitmap/roaring/v2"

	"github.com/frugal/frugal/agents/member"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/internal/random"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/internal/text/terminal"
)

// RolloutSummary sums up the conversations that one generation learned from.
type RolloutSummary struct {
	Boards        boards.Set `json:"boards"`
	Conversations int        `json:"conversations"`
	// Kept is how many conversations had a positive advantage by their score.
	Kept int `json:"kept"`
	// Scores is each arm's mean score at the normal budget.
	Scores map[string]float64 `json:"scores"`
	Cost   conductor.Cost     `json:"cost"`
}

const rolloutEnding = "-practice.zst"

var rolloutFormat = store.Format{Name: "practice", Version: 1}

// A rolloutBuffer is one generation's conversations. Those on one board lie together.
type rolloutBuffer struct {
	number   int
	boards   boards.Set
	perBoard int
	// The arms at the normal budget, and the other steps of the ladder.
	arms         []evaluation.Arm
	steps        []evaluation.Step
	otherBudgets float64

	episodes   []conductor.Episode
	advantages [][]float32 // [conversation][turn]
	kept       *roaring.Bitmap
}

// rules gives the arms boards in turn, so that they get equal numbers of rollouts.
func (s *rolloutBuffer) rules(board int) conductor.Rules {
	rules := s.arms[board%len(s.arms)].Rules
	if r := random.Stream(s.boards.Seed, "budget", uint64(board)); r.Float64() < s.otherBudgets {
		return s.steps[r.IntN(len(s.steps))].Apply(rules)
	}
	return rules
}

// match differs between a board's conversations only in what is sampled.
func (s *rolloutBuffer) match(conversation int) (evaluation.Match, error) {
	index := conversation / s.perBoard
	board, err := s.boards.At(index)
	return evaluation.Match{
		Board: board, Rules: s.rules(index), Opener: index / len(s.arms) % 2,
		Seed: random.Key(s.boards.Seed, "conversation", uint64(conversation)),
	}, err
}

// collectRollouts has a member play fresh boards against itself, and computes the advantages.
func (l lineageRun) collectRollouts(ctx context.Context, parent *member.Member, number int, armNames ...string) (*rolloutBuffer, error) {
	arms, err := evaluation.Arms(l.Rules, armNames...)
	if err != nil {
		return nil, err
	}
	s := &rolloutBuffer{
		number: number, boards: l.draw(boards.Training, fmt.Sprint(l.twin, " generation ", number), l.plan.Boards),
		perBoard: l.plan.Conversations, arms: arms, otherBudgets: l.plan.OtherBudgets,
	}
	for _, step := range evaluation.Ladder() {
		if step.Name != evaluation.Normal {
			s.steps = append(s.steps, step)
		}
	}
	// Learning needs the probabilities that the weights themselves give.
	player, err := atTemperature(parent, 1)
	if err != nil {
		return nil, err
	}
	if err := l.play(ctx, s, player); err != nil {
		return nil, err
	}
	s.computeAdvantages(l.plan.Keep, float32(l.plan.ShapingWeight*l.linearDecay(number)))
	return s, nil
}

// play fills the buffer from its log, and plays what the log lacks.
func (l lineageRun) play(ctx context.Context, s *rolloutBuffer, player *member.Member) (err error) {
	job := l.job(s.boards.Len() * s.perBoard)
	job.Finished = roaring.New()
	finish := func(episode conductor.Episode) error {
		job.Finished.AddInt(len(s.episodes))
		s.episodes = append(s.episodes, episode)
		return nil
	}
	log, err := store.OpenLog(l.file(s.number, rolloutEnding), rolloutFormat, finish)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, log.Close()) }()

	progress := terminal.ResumeProgress(l.Log, fmt.Sprintf("%s, generation %d: playing", l.name, s.number), len(s.episodes), job.Count)
	defer progress.Close()
	return evaluation.PlayOn(ctx, l.Machines, job, evaluation.Team{player, player}, s.match, func(_ int, episode conductor.Episode, failure error) error {
		if failure != nil {
			return failure
		}
		progress.Add(1)
		return errors.Join(log.Append(episode), finish(episode))
	})
}

func (s *rolloutBuffer) summary() RolloutSummary {
	p := RolloutSummary{Boards: s.boards, Conversations: len(s.episodes), Kept: int(s.kept.GetCardinality()), Scores: map[string]float64{}}
	scores := make([]mean, len(s.arms))
	for i, episode := range s.episodes {
		p.Cost = p.Cost.Add(episode.Cost())
		if arm := i / s.perBoard % len(s.arms); episode.Rules == s.arms[arm].Rules {
			scores[arm].merge(one(episode.Score))
		}
	}
	for i, arm := range s.arms {
		p.Scores[arm.Name] = scores[i].value()
	}
	return p
}
