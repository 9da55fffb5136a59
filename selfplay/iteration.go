package selfplay

import (
	"cmp"
	"context"

	"github.com/frugal/frugal/agents/member/core"
	"github.com/frugal/frugal/game"
)

// An Iteration is one generation of self-play in the setup's own dialogue alone, in two
// halves, so that a caller can count what each costs before it goes on.
type Iteration struct {
	run      lineageRun
	parent   *core.Member
	rollouts *rolloutBuffer
}

// StartIteration has a member play the conversations of one generation.
func (e Setup) StartIteration(ctx context.Context, parent *core.Member, plan Plan, generation int) (*Iteration, error) {
	if err := cmp.Or(e.check(parent), plan.validateIteration()); err != nil {
		return nil, err
	}
	it := &Iteration{run: lineageRun{Setup: e, plan: plan, name: "adapted", twin: "adapted"}, parent: parent}
	var err error
	it.rollouts, err = it.run.collectRollouts(ctx, parent, generation, game.Treatment)
	return it, err
}

// Cost is that of the conversations.
func (it *Iteration) Cost() game.Cost { return it.rollouts.summary().Cost }

// Learn makes at most one pass over the conversations. The child keeps its parent's temperature.
func (it *Iteration) Learn(ctx context.Context) (*core.Member, error) {
	child, err := it.run.learn(ctx, it.parent, it.rollouts)
	if err != nil {
		return nil, err
	}
	return atTemperature(child, it.parent.Card().Temperature)
}
