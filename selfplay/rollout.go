package selfplay

import (
	"context"
	"fmt"
	"path/filepath"
	"reflect"

	"github.com/RoaringBitmap/roaring/v2"

	"github.com/frugal/frugal/agents/member/core"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/random"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/internal/text/terminal"
)

// RolloutSummary sums up the conversations that one generation learned from.
type RolloutSummary struct {
	// Boards is the game's set, perhaps as it was decoded from a file.
	Boards        any `json:"boards"`
	Conversations int `json:"conversations"`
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
	game     *game.Any
	teacher  Teacher
	layout   int // of the member that played
	uptake   func(episode any) []float64
	boards   game.Boards
	perBoard int
	// The arms at the normal budget, and the other steps of the ladder.
	arms         []game.Arm[any]
	steps        []game.Step
	otherBudgets float64

	// These have an entry for each conversation.
	episodes   []any
	scores     []float64
	calls      []int
	advantages [][]float32 // [conversation][turn]

	kept *roaring.Bitmap
	cost game.Cost
}

func (s *rolloutBuffer) seed() uint64 { return s.boards.Origin().Seed }

func (s *rolloutBuffer) add(entry evaluation.Entry) error {
	s.episodes, s.scores, s.calls = append(s.episodes, entry.Episode), append(s.scores, entry.Outcome.Score), append(s.calls, len(entry.Outcome.Calls))
	s.cost = s.cost.Add(entry.Outcome.Cost())
	return nil
}

// rules gives the arms boards in turn, so that they get equal numbers of rollouts.
func (s *rolloutBuffer) rules(board int) any {
	rules := s.arms[board%len(s.arms)].Rules
	if r := random.Stream(s.seed(), "budget", uint64(board)); r.Float64() < s.otherBudgets {
		return s.game.At(rules, s.steps[r.IntN(len(s.steps))])
	}
	return rules
}

func (s *rolloutBuffer) match(conversation int) (game.Match[any, any], error) {
	board, err := game.At(s.boards, conversation/s.perBoard)
	return s.matchOn(board, conversation), err
}

// matchOn differs between a board's conversations only in what is sampled.
func (s *rolloutBuffer) matchOn(board any, conversation int) game.Match[any, any] {
	index := conversation / s.perBoard
	return game.Match[any, any]{
		Board: board, Index: index, Learning: true, Rules: s.rules(index), Opener: index / len(s.arms) % s.game.Seats,
		Seed: random.Key(s.seed(), "conversation", uint64(conversation)),
	}
}

// newRollouts returns a generation's empty buffer, which knows its matches.
func (l lineageRun) newRollouts(number int, set game.Boards, armNames ...string) (*rolloutBuffer, error) {
	arms, err := l.Game.Arms(l.Rules, armNames...)
	s := &rolloutBuffer{number: number, game: l.Game, teacher: l.teacher(), boards: set, perBoard: l.plan.Conversations, arms: arms, otherBudgets: l.plan.OtherBudgets}
	for _, step := range game.Ladder() {
		if step.Name != game.Normal {
			s.steps = append(s.steps, step)
		}
	}
	return s, err
}

// collectRollouts has a member play fresh boards against itself, and computes the advantages.
func (l lineageRun) collectRollouts(ctx context.Context, parent *core.Member, number int, armNames ...string) (*rolloutBuffer, error) {
	s, err := l.newRollouts(number, l.Draw(training, fmt.Sprint(l.twin, " generation ", number), l.plan.Boards), armNames...)
	if err != nil {
		return nil, err
	}
	s.layout, s.uptake = parent.Layout(), s.teacher.Curriculum(parent.Layout()).Uptake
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
func (l lineageRun) play(ctx context.Context, s *rolloutBuffer, player *core.Member) error {
	var progress *terminal.Progress
	shown := 0
	options := evaluation.Options{Workers: l.Workers, Machines: l.Machines, Progress: func(_ string, done, total int) {
		if progress == nil {
			progress, shown = terminal.ResumeProgress(l.Log, fmt.Sprintf("%s, generation %d: playing", l.name, s.number), done, total), done
		}
		progress.Add(done - shown)
		shown = done
	}}
	_, err := l.rolloutLog(s).Fill(ctx, l.team(player.Player()), options, func() func(evaluation.Entry) error {
		s.episodes, s.scores, s.calls, s.cost = nil, nil, nil, game.Cost{}
		return s.add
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
		Game: l.Game, Boards: s.boards.Len() * s.perBoard, Arms: []string{"rollout"}, Match: s.match,
	}
}

func (s *rolloutBuffer) summary() RolloutSummary {
	p := RolloutSummary{Boards: s.boards, Conversations: len(s.episodes), Kept: int(s.kept.GetCardinality()), Scores: map[string]float64{}, Cost: s.cost}
	scores := make([]mean, len(s.arms))
	for i, score := range s.scores {
		if arm := i / s.perBoard % len(s.arms); reflect.DeepEqual(s.rules(i/s.perBoard), s.arms[arm].Rules) {
			scores[arm].add(score)
		}
	}
	for i, arm := range s.arms {
		p.Scores[arm.Name] = scores[i].value()
	}
	return p
}
