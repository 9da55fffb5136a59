package selfplay

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/RoaringBitmap/roaring/v2"

	"github.com/frugal/frugal/agents/member"
	"github.com/frugal/frugal/agents/member/prompt"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/assignment"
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
	Cost   game.Cost          `json:"cost"`
}

const rolloutEnding = "-practice.zst"

var rolloutFormat = store.Format{Name: "practice", Version: 1}

// A rolloutBuffer is one generation's conversations. Those on one board lie together.
type rolloutBuffer struct {
	number   int
	layout   prompt.Layout // of the member that played
	boards   boards.Set
	perBoard int
	// The arms at the normal budget, and the other steps of the ladder.
	arms         []game.Arm[conductor.Rules]
	steps        []game.Step
	otherBudgets float64

	episodes   []conductor.Episode
	advantages [][]float32 // [conversation][turn]
	kept       *roaring.Bitmap
}

// rules gives the arms boards in turn, so that they get equal numbers of rollouts.
func (s *rolloutBuffer) rules(board int) conductor.Rules {
	rules := s.arms[board%len(s.arms)].Rules
	if r := random.Stream(s.boards.Seed, "budget", uint64(board)); r.Float64() < s.otherBudgets {
		return rules.At(s.steps[r.IntN(len(s.steps))])
	}
	return rules
}

// match differs between a board's conversations only in what is sampled.
func (s *rolloutBuffer) match(conversation int) (game.Match[any, any], error) {
	index := conversation / s.perBoard
	board, err := s.boards.At(index)
	return game.Match[any, any]{
		Board: board, Index: index, Learning: true, Rules: s.rules(index), Opener: index / len(s.arms) % 2,
		Seed: random.Key(s.boards.Seed, "conversation", uint64(conversation)),
	}, err
}

// newRollouts returns a generation's empty buffer, which knows its matches.
func (l lineageRun) newRollouts(number int, set boards.Set, armNames ...string) (*rolloutBuffer, error) {
	arms, err := l.Rules.Arms(armNames...)
	s := &rolloutBuffer{number: number, boards: set, perBoard: l.plan.Conversations, arms: arms, otherBudgets: l.plan.OtherBudgets}
	for _, step := range game.Ladder() {
		if step.Name != game.Normal {
			s.steps = append(s.steps, step)
		}
	}
	return s, err
}

// collectRollouts has a member play fresh boards against itself, and computes the advantages.
func (l lineageRun) collectRollouts(ctx context.Context, parent *member.Member, number int, armNames ...string) (*rolloutBuffer, error) {
	s, err := l.newRollouts(number, l.draw(boards.Training, fmt.Sprint(l.twin, " generation ", number), l.plan.Boards), armNames...)
	if err != nil {
		return nil, err
	}
	s.layout = parent.Layout()
	// Learning needs the probabilities that the weights themselves give.
	player, err := atTemperature(parent, 1)
	if err != nil {
		return nil, err
	}
	if err := l.play(ctx, s, player); err != nil {
		return nil, err
	}
	s.computeAdvantages(l.plan.Keep, float32(l.plan.shapingFor(s.layout)*l.linearDecay(number)))
	return s, nil
}

// play fills the buffer from its log, and plays what the log lacks.
func (l lineageRun) play(ctx context.Context, s *rolloutBuffer, player *member.Member) error {
	var progress *terminal.Progress
	shown := 0
	options := evaluation.Options{Workers: l.Workers, Machines: l.Machines, Progress: func(_ string, done, total int) {
		if progress == nil {
			progress, shown = terminal.ResumeProgress(l.Log, fmt.Sprintf("%s, generation %d: playing", l.name, s.number), done, total), done
		}
		progress.Add(done - shown)
		shown = done
	}}
	_, err := l.rolloutLog(s).Fill(ctx, evaluation.Team{player, player}, options, func() func(evaluation.Entry) error {
		s.episodes = nil
		return func(entry evaluation.Entry) error {
			s.episodes = append(s.episodes, entry.Episode.(conductor.Episode))
			return nil
		}
	})
	if progress != nil {
		progress.Close()
	}
	return err
}

// rolloutLog has a place for each conversation, since those on one board differ in no arm.
func (l lineageRun) rolloutLog(s *rolloutBuffer) evaluation.Log {
	path := l.file(s.number, rolloutEnding)
	return evaluation.Log{
		Dir: filepath.Dir(path), File: filepath.Base(path), Holds: rolloutFormat.Name, Form: evaluation.Bare,
		Game: assignment.Game, Boards: s.boards.Len() * s.perBoard, Arms: []string{"rollout"}, Match: s.match,
	}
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
