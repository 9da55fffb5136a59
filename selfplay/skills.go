package selfplay

import (
	"context"
	"errors"
	"math/rand/v2"

	"github.com/frugal/frugal/actors"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/random"
)

// Skills are what a player can do apart from its policy. Nothing is masked, and
// an illegal record scores 0.
type Skills struct {
	Boards int `json:"boards"`
	// Legal is the share of legal records in the full dialogue.
	Legal float64 `json:"legal_rate"`
	// OwnView is the candidate's quality for what the seat holds before it has heard anything.
	OwnView float64 `json:"own_view"`
	// ToldTopFour is the candidate's score after the partner states the four things that weigh most with it.
	ToldTopFour float64 `json:"told_top_4"`
	// Follows is about one statement of an opening message, made first one way and then another.
	// Among the cases in which that changes the best decision, it is the share in which the candidate changes with it.
	Follows float64 `json:"follows"`
	// FollowsInDialogue is the same on the fourth turn, with the statements spread
	// over two messages, around the listener's own earlier record.
	FollowsInDialogue float64 `json:"follows_in_dialogue"`
	// Behaviour is read from the conversations that gave Legal, by the teacher's [Watcher].
	Behaviour any `json:"behaviour"`
}

// An Examiner measures skills.
type Examiner struct {
	Game  *game.Any
	Rules any
	// Workers changes no result; 0 means one a core.
	Workers int
	// Progress, if set, hears of boards as they are done.
	Progress func(boards int)

	deaf bool
}

func (e Setup) examiner() Examiner { return Examiner{Game: e.Game, Rules: e.Rules, Workers: e.Workers} }

// An Exam is one board's questions to a player.
type Exam struct {
	game.Match[any, any]
	// Random is for the scenes. The player draws from it too.
	Random *rand.Rand

	ctx context.Context
	act game.Actor[any]
	err error
}

func newExam(ctx context.Context, g *game.Any, player game.Player, stream *rand.Rand) *Exam {
	x := &Exam{Random: stream, ctx: ctx}
	x.act, x.err = g.Sit(player, stream)
	return x
}

// Reply has the player make a call. Its own fault is an illegal record. After any other error
// replies are empty, and the exam fails.
func (x *Exam) Reply(seen any) (reply game.Reply) {
	if x.err == nil {
		if reply, x.err = x.act(x.ctx, seen); errors.Is(x.err, game.ErrFault) {
			reply, x.err = game.Reply{}, nil
		}
	}
	return reply
}

// dialogue has the player talk to itself, under the exam's own rules.
func (x *Exam) dialogue(g *game.Any) (episode any, err error) {
	state, err := g.Start(x.Match)
	if err != nil {
		return nil, err
	}
	for _, over := state.Turn(); !over; _, over = state.Turn() {
		state.Apply(x.Reply(state.Observe()))
	}
	return state.Episode(), nil
}

// Answers are one board's part of the [Skills] of those names. NaN stands for a case that does not count.
type Answers struct {
	OwnView, ToldTopFour, Follows, FollowsInDialogue float64
}

// Measure examines a player on each board of a set.
func (e Examiner) Measure(ctx context.Context, player game.Player, set game.Boards) (Skills, error) {
	teacher, err := TeacherOf(e.Game)
	if err != nil {
		return Skills{}, err
	}
	type examined struct {
		Answers
		board, dialogue any
	}
	examine := func(ctx context.Context, index int) (examined, error) {
		match, err := e.Game.Match(set, index, e.Rules, set.Origin().Seed)
		if err != nil {
			return examined{}, err
		}
		x := newExam(ctx, e.Game, player, random.Stream(match.Seed, "exam"))
		x.Match = match
		if act := x.act; e.deaf {
			x.act = func(ctx context.Context, seen any) (game.Reply, error) { return act(ctx, teacher.Deafen(seen)) }
		}
		dialogue, err := x.dialogue(e.Game)
		if err != nil {
			return examined{}, err
		}
		answers := teacher.Examine(x)
		return examined{answers, match.Board, dialogue}, x.err
	}

	var ownView, toldTopFour, follows, followsInDialogue mean
	var tally evaluation.Tally
	watcher := teacher.Watcher()
	err = actors.Map(ctx, actors.Job{Count: set.Len(), Workers: e.Workers}, examine, func(_ int, a examined) error {
		tally.Add(evaluation.Entry{Outcome: e.Game.Outcome(a.dialogue)})
		watcher.Add(a.dialogue, a.board)
		ownView.add(a.OwnView)
		toldTopFour.add(a.ToldTopFour)
		follows.add(a.Follows)
		followsInDialogue.add(a.FollowsInDialogue)
		if e.Progress != nil {
			e.Progress(1)
		}
		return nil
	})
	return Skills{
		Boards: set.Len(), Legal: tally.Summary().LegalRate, OwnView: ownView.value(), ToldTopFour: toldTopFour.value(),
		Follows: follows.value(), FollowsInDialogue: followsInDialogue.value(), Behaviour: watcher.Behaviour(),
	}, err
}
