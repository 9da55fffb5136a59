package assignment

import (
	"context"

	"github.com/frugal/frugal/agents"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/assignment/teacher"
	"github.com/frugal/frugal/selfplay"
)

// Teacher returns what teaching and self-play need of Assignment.
func (Rulebook) Teacher() selfplay.Teacher { return describing{} }

// describing adds this package's measures of a policy to the teacher.
type describing struct{ teacher.Teacher }

func (describing) Watcher() selfplay.Watcher { return &watcher{} }

func (describing) Profile(behaviour any) (game.Profile, error) {
	var b Behaviour
	err := game.Retype(behaviour, &b)
	return b.Profile(), err
}

func (describing) Influence(ctx context.Context, listener game.Player, match game.Match[any, any], episode any) (float64, bool, error) {
	return Influence(ctx, listener.(agents.Agent), episode.(conductor.Episode), match.Board.(boards.Board))
}

type watcher struct{ observer Observer }

func (w *watcher) Add(episode, board any) {
	w.observer.Add(episode.(conductor.Episode), board.(boards.Board))
}

func (w *watcher) Behaviour() any { return w.observer.Behaviour() }
