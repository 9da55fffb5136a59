package selfplay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"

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
	// Branches is how many more were played on from their forks.
	Branches int `json:"branches,omitempty"`
	// Kept is how many conversations, or else branches, had a positive advantage.
	Kept int `json:"kept"`
	// Scores is each arm's mean reward at the normal budget.
	Scores map[string]float64 `json:"scores"`
	Cost   game.Cost          `json:"cost"`
	// Partners are the other players that took part.
	Partners []game.Seat `json:"partners,omitempty"`
}

// The endings of a generation's logs.
const (
	rolloutEnding = "-practice.zst"
	branchEnding  = "-branches.zst"
)

var rolloutFormat = store.Format{Name: "practice", Version: 1}

// A rolloutBuffer is one generation's conversations. Those on one board lie together.
type rolloutBuffer struct {
	number   int
	game     *game.Any
	teacher  Teacher
	layout   int // of the member that played
	plan     Plan
	boards   game.Boards
	perBoard int
	// The arms at the normal budget, the same under any rules that the plan varies, and the other steps of the ladder.
	arms   []game.Arm[any]
	varied [][]game.Arm[any]
	steps  []game.Step
	// alone is how many boards have no partner. partners has one for each seating, and shuffled is nil without them.
	alone    int
	seatings []seating
	partners []game.Player
	shuffled []int

	// These have an entry for each conversation.
	episodes packedEpisodes
	scores   []float64

	// forks has the call of each fork, board by board. The next two have an entry for each branch, fork by fork.
	forks        []int
	replies      []game.Call
	branchScores []float64

	// advantages has one for each branch or, if there are none, for each conversation.
	advantages       []float32
	cost, branchCost game.Cost
}

func (s *rolloutBuffer) seed() uint64 { return s.boards.Origin().Seed }

func (s *rolloutBuffer) add(entry evaluation.Entry) error {
	s.scores, s.cost = append(s.scores, entry.Outcome.Reward()), s.cost.Add(entry.Outcome.Cost())
	return s.episodes.add(entry.Episode)
}

func (s *rolloutBuffer) episode(conversation int) any {
	encoded, unpacked := s.episodes.at(conversation)
	episode, err := s.game.DecodeEpisode(encoded)
	if err = cmp.Or(unpacked, err); err != nil {
		panic(fmt.Sprintf("selfplay: the game cannot decode an episode of its own: %v", err))
	}
	return episode
}

func (s *rolloutBuffer) calls(conversation int) []game.Call {
	return s.game.Outcome(s.episode(conversation)).Calls
}

// normalRules gives the arms boards in turn, so that they get equal numbers of rollouts.
func (s *rolloutBuffer) normalRules(board int) any {
	arms := s.arms
	if s.varied != nil {
		arms = s.varied[random.Stream(s.seed(), "dialogue", uint64(board)).IntN(len(s.varied))]
	}
	return arms[board%len(arms)].Rules
}

func (s *rolloutBuffer) rules(board int) any {
	rules := s.normalRules(board)
	if r := random.Stream(s.seed(), "budget", uint64(board)); r.Float64() < s.plan.OtherBudgets {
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
	s := &rolloutBuffer{number: number, game: l.Game, teacher: l.teacher(), plan: l.plan, boards: set, perBoard: l.plan.Conversations, arms: arms}
	if l.plan.Forks > 0 {
		s.perBoard = 1
	}
	for _, step := range game.Ladder() {
		if step.Name != game.Normal {
			s.steps = append(s.steps, step)
		}
	}
	if s.alone, s.seatings = l.plan.seatings(set.Len(), l.Game.Seats); s.seatings != nil {
		s.shuffled = random.Stream(s.seed(), "boards").Perm(set.Len())
	}
	dialogues, unvaried := l.plan.dialogues(l.Game, l.Rules)
	for _, rules := range dialogues {
		arms, _ := l.Game.Arms(rules, armNames...) // the names were looked up above
		s.varied = append(s.varied, arms)
	}
	return s, cmp.Or(err, unvaried)
}

// collectRollouts has a member play fresh boards against itself and any partners, and computes the advantages.
func (l lineageRun) collectRollouts(ctx context.Context, parent *core.Member, number int, armNames ...string) (*rolloutBuffer, error) {
	if l.plan.Uptake != 0 {
		return nil, errors.New("this run was begun with a reward for uptake, which self-play no longer gives: start a new one from one of its members, with --player")
	}
	s, err := l.newRollouts(number, l.Draw(training, fmt.Sprint(l.twin, " generation ", number), l.plan.Boards), armNames...)
	if err != nil {
		return nil, err
	}
	s.layout = parent.Layout()
	if s.partners, err = l.openPartners(s); err != nil {
		return nil, err
	}
	// Learning needs the probabilities that the weights themselves give.
	hot, err := atTemperature(parent, 1)
	if err != nil {
		return nil, err
	}
	err = l.play(ctx, s, "playing", l.rolloutLog(s), hot, func() func(evaluation.Entry) error {
		s.episodes, s.scores, s.cost = packedEpisodes{}, nil, game.Cost{}
		return s.add
	})
	if err != nil {
		return nil, err
	}
	if l.plan.Forks == 0 {
		s.advantages = l.plan.Keep.ofGroups(s.scores, s.perBoard, s.seed())
		return s, nil
	}

	cold, err := atTemperature(parent, branchTemperature)
	if err != nil {
		return nil, err
	}
	s.chooseForks()
	log := l.branchLog(s, func(branch int) (game.Match[any, any], error) { return s.sprout(ctx, branch, hot.Player()) })
	if err := l.play(ctx, s, "branching", log, cold, s.beginBranches); err != nil {
		return nil, err
	}
	s.advantages = l.plan.Keep.ofGroups(s.branchScores, l.plan.Conversations, s.seed())
	return s, nil
}

// play reads a log, and plays what it lacks. begin is that of [evaluation.Log.Fill].
func (l lineageRun) play(ctx context.Context, s *rolloutBuffer, doing string, log evaluation.Log, player *core.Member, begin func() func(evaluation.Entry) error) error {
	var progress *terminal.Progress
	shown := 0
	options := evaluation.Options{Workers: l.Workers, Machines: l.Machines, Progress: func(_ string, done, total int) {
		if progress == nil {
			progress, shown = terminal.ResumeProgress(l.Log, fmt.Sprintf("%s, generation %d: %s", l.title(), s.number, doing), done, total), done
		}
		progress.Add(done - shown)
		shown = done
	}}
	_, err := log.FillInShifts(ctx, l.shifts(s, player.Player(), log.Len()/s.boards.Len()), options, begin)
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

func (l lineageRun) branchLog(s *rolloutBuffer, match func(branch int) (game.Match[any, any], error)) evaluation.Log {
	log := l.rolloutLog(s)
	log.File, log.Boards, log.Match = filepath.Base(l.file(s.number, branchEnding)), len(s.forks)*l.plan.Conversations, match
	return log
}

func (s *rolloutBuffer) summary() RolloutSummary {
	p := RolloutSummary{Boards: s.boards, Conversations: s.episodes.len(), Branches: len(s.branchScores), Scores: map[string]float64{}, Cost: s.cost.Add(s.branchCost)}
	for _, advantage := range s.advantages {
		if advantage > 0 {
			p.Kept++
		}
	}
	for _, partner := range s.partners {
		if seat := game.SeatOf(partner); !slices.Contains(p.Partners, seat) {
			p.Partners = append(p.Partners, seat)
		}
	}
	scores := make([]mean, len(s.arms))
	for i, score := range s.scores {
		if arm := i / s.perBoard % len(s.arms); reflect.DeepEqual(s.rules(i/s.perBoard), s.normalRules(i/s.perBoard)) {
			scores[arm].add(score)
		}
	}
	for i, arm := range s.arms {
		p.Scores[arm.Name] = scores[i].value()
	}
	return p
}
