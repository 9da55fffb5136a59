package selfplay

import (
	"context"

	"github.com/frugal/frugal/actors"
	"github.com/frugal/frugal/agents"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/assignment"
	"github.com/frugal/frugal/internal/random"
)

// Skills are what a player can do apart from its policy. Nothing is masked, and
// an illegal record scores 0.
type Skills struct {
	Boards int `json:"boards"`
	// Legal is the share of legal records in the full dialogue.
	Legal float64 `json:"legal_rate"`
	// OwnView is the candidate's sum on the seat's own table over the best sum there.
	OwnView float64 `json:"own_view"`
	// ToldTopFour is the candidate's score after the partner states its four highest cells.
	ToldTopFour float64 `json:"told_top_4"`
	// Follows is about one stated number, set first low and then high. Among the
	// cases in which that moves its cell into the exact matching, it is the share
	// in which the candidate leaves the cell out and then takes it in.
	// The number is one of four that open a conversation.
	Follows float64 `json:"follows"`
	// FollowsInDialogue is the same on the fourth turn, with the four numbers spread
	// over two messages, the listener's own earlier record, and half the time a proposal.
	FollowsInDialogue float64 `json:"follows_in_dialogue"`
	// Behaviour is read from the conversations that gave Legal.
	Behaviour assignment.Behaviour `json:"behaviour"`
}

// An Examiner measures skills.
type Examiner struct {
	Rules conductor.Rules
	// Workers changes no result; 0 means one a core.
	Workers int
	// Progress, if set, hears of boards as they are done.
	Progress func(boards int)
}

func (e Setup) examiner() Examiner { return Examiner{Rules: e.Rules, Workers: e.Workers} }

// answers are one board's results.
type answers struct {
	board                                            boards.Board
	dialogue                                         conductor.Episode
	ownView, toldTopFour, follows, followsInDialogue mean
}

// Measure examines a player on each board of a set.
func (e Examiner) Measure(ctx context.Context, player agents.Agent, set boards.Set) (Skills, error) {
	if err := e.Rules.Validate(); err != nil {
		return Skills{}, err
	}
	examine := func(ctx context.Context, index int) (answers, error) {
		board, err := set.At(index)
		if err != nil {
			return answers{}, err
		}
		match := game.Match[boards.Board, conductor.Rules]{Board: board, Rules: e.Rules, Opener: index % 2, Seed: game.PlaySeed(set.Seed, index)}
		x := exam{ctx: ctx, player: player, Match: match, random: random.Stream(match.Seed, "exam")}
		a := answers{x.Board, x.dialogue(), x.ownView(), x.toldTopFour(), x.followsAnOpening(), x.followsInDialogue()}
		return a, x.err
	}

	var all answers
	var tally evaluation.Tally
	var observer assignment.Observer
	err := actors.Map(ctx, actors.Job{Count: set.Len(), Workers: e.Workers}, examine, func(_ int, a answers) error {
		tally.Add(evaluation.Entry{Outcome: a.dialogue.Outcome()})
		observer.Add(a.dialogue, a.board)
		all.ownView.merge(a.ownView)
		all.toldTopFour.merge(a.toldTopFour)
		all.follows.merge(a.follows)
		all.followsInDialogue.merge(a.followsInDialogue)
		if e.Progress != nil {
			e.Progress(1)
		}
		return nil
	})
	return Skills{
		Boards: set.Len(), Legal: tally.Summary().LegalRate, OwnView: all.ownView.value(), ToldTopFour: all.toldTopFour.value(),
		Follows: all.follows.value(), FollowsInDialogue: all.followsInDialogue.value(), Behaviour: observer.Behaviour(),
	}, err
}
