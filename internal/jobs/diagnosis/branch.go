package diagnosis

import (
	"context"
	"fmt"
	"reflect"
	"slices"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
)

// A branch is a stored episode with one reply changed.
type branch struct {
	board int
	calls []game.Call
	score float64

	call int
	text string
	// unheard is set if only the other seats get the change. The speaker then pays for what it said, and goes on as if it was heard.
	unheard bool
}

func branchAt(entry evaluation.Entry, call int, text string) branch {
	return branch{board: entry.Board, calls: entry.Outcome.Calls, score: entry.Score(), call: call, text: text}
}

// mute returns the branch in which a call's speech is lost, and whether any other seat would have heard it.
func mute(g *game.Any, match game.Match[any, any], entry evaluation.Entry, call int) (b branch, heard bool, err error) {
	made := entry.Outcome.Calls[call]
	if made.Reason != "" {
		return b, false, nil
	}
	text, spoke := g.Mute(made.Seat, made.Text)
	if !spoke {
		return b, false, nil
	}
	b = branchAt(entry, call, text)
	b.unheard = true
	state, err := b.start(g, match)
	if err != nil {
		return b, false, err
	}
	for i, stored := range b.calls {
		if i > call && !reflect.DeepEqual(state.Observe(), state.State.Observe()) {
			return b, true, nil
		}
		state.Apply(stored.Reply())
	}
	return b, false, nil
}

// A branched state is the episode as it is said and scored.
type branched struct {
	game.State[any, any]
	branch
	game *game.Any
	// heard, in a branch that is unheard, is the same episode as all but the speaker hear it.
	heard   game.State[any, any]
	applied int
}

func (b branch) start(g *game.Any, match game.Match[any, any]) (s *branched, err error) {
	s = &branched{branch: b, game: g}
	if s.State, err = g.Start(match); err == nil && b.unheard {
		s.heard, err = g.Start(match)
	}
	return s, err
}

func (s *branched) speaker() int { return s.calls[s.call].Seat }

func (s *branched) Observe() any {
	if seat, _ := s.Turn(); s.heard != nil && seat != s.speaker() {
		return s.heard.Observe()
	}
	return s.State.Observe()
}

func (s *branched) Apply(reply game.Reply) {
	index := s.applied
	if s.applied++; index == s.call && !s.unheard {
		reply = game.Reply{Text: s.text}
	}
	if s.State.Apply(reply); s.heard == nil {
		return
	}
	if made := s.game.Outcome(s.Episode()).Calls[index]; index == s.call {
		reply.Text = s.text
	} else if made.Seat == s.speaker() && made.Reason != "" {
		reply.Text = "" // where it never paid for the lost speech, it could afford this
	}
	s.heard.Apply(reply)
	// Only a game with no [game.Muted] can fall out of step.
	seat, _ := s.Turn()
	if other, over := s.heard.Turn(); over || other != seat {
		s.heard = nil
	}
}

// play has the team play each branch from its first call, so that every seat's random draws are
// those of the stored episode. No two branches may be on one board.
func (s Subject) play(ctx context.Context, branches []branch, options evaluation.Options, collect func(branch, evaluation.Entry)) error {
	log := s.Stored.Log()
	g := *log.Game
	g.Start = func(match game.Match[any, any]) (game.State[any, any], error) {
		at, _ := slices.BinarySearchFunc(branches, match.Index, func(b branch, board int) int { return b.board - board })
		return branches[at].start(log.Game, match)
	}
	matches := evaluation.Matches{Game: &g, Team: s.Team, Count: len(branches), At: func(index int) (game.Match[any, any], error) {
		return log.Match(log.Index(evaluation.Entry{Entry: game.Entry[any]{Arm: s.Arm, Board: branches[index].board}}))
	}}
	return matches.Play(ctx, options, func(index int, entry evaluation.Entry) error {
		b, repeated := branches[index], branches[index].call
		if b.unheard {
			repeated++
		}
		if at := b.firstChange(entry); at < repeated && !entry.Failed() {
			return fmt.Errorf("%s: call %d on board %d is not the stored one: the team does not repeat its play", s.Stored.Dir, at, b.board)
		}
		entry.Arm, entry.Board = s.Arm, b.board
		collect(b, entry)
		return nil
	})
}

// firstChange returns the index of the first reply that is not the stored one, or the number of calls if there is none.
func (b branch) firstChange(played evaluation.Entry) (at int) {
	calls := played.Outcome.Calls
	for at < min(len(calls), len(b.calls)) && calls[at].Text == b.calls[at].Text {
		at++
	}
	return at
}
