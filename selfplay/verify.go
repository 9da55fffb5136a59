package selfplay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"

	"github.com/frugal/frugal/agents/member"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/store"
)

// A History is what a setup's steps returned. Steps that were not taken are left empty.
type History struct {
	Pilot    *Pilot    `json:"pilot,omitempty"`
	Teaching []Stage   `json:"teaching,omitempty"`
	Lineages []Lineage `json:"lineages,omitempty"`
}

// Verify checks a history against the setup's folder: each step's file, each
// member's identity, and each conversation of self-play, replayed as the match that the plan
// gives. The rules are those that a pilot chose, if there was one.
func (e Setup) Verify(ctx context.Context, h History, plan Plan) error {
	var errs []error
	if h.Pilot != nil {
		e.Rules = h.Pilot.Chosen
		errs = append(errs, holds(e.path("pilot.zst"), pilotFormat, *h.Pilot))
	}
	for _, stage := range h.Teaching {
		errs = append(errs, holds(e.path("teaching", stage.Name+".zst"), stageFormat, stage), e.holdsMember(stage.Member, stage.Identity))
	}
	for _, lineage := range h.Lineages {
		run := lineageRun{Setup: e, plan: plan, name: lineage.Name}
		errs = append(errs, holds(run.frozenFile(), frozenFormat, lineage.Frozen), e.holdsMember(lineage.Frozen.Member, lineage.Frozen.Identity))
		for _, g := range lineage.Generations {
			errs = append(errs, holds(run.file(g.Number, ".zst"), generationFormat, g), e.holdsMember(g.Member, g.Identity))
			if g.Number > 0 && ctx.Err() == nil {
				errs = append(errs, run.verifyRollouts(ctx, g))
			}
		}
	}
	return errors.Join(append(errs, ctx.Err())...)
}

func holds[T any](path string, format store.Format, reported T) error {
	var stored T
	if err := store.ReadFile(path, format, &stored); err != nil {
		return err
	}
	if !reflect.DeepEqual(stored, reported) {
		return fmt.Errorf("%s: it differs from what the run reports", path)
	}
	return nil
}

func (e Setup) holdsMember(file, identity string) error {
	m, err := member.Load(e.path(file))
	if err == nil && m.Identity() != identity {
		err = fmt.Errorf("%s: it holds member %.12s, and the run reports %.12s", e.path(file), m.Identity(), identity)
	}
	return err
}

func (l lineageRun) verifyRollouts(ctx context.Context, g Generation) error {
	s, err := l.newRollouts(g.Number, g.Rollouts.Boards, teamArms...)
	if err := cmp.Or(err, l.plan.validateIteration()); err != nil {
		return err
	}
	var cost game.Cost
	log := l.rolloutLog(s)
	_, err = log.Verify(ctx, func(entry evaluation.Entry) error {
		cost = cost.Add(entry.Outcome.Cost())
		return nil
	})
	if err == nil && (log.Len() != g.Rollouts.Conversations || cost != g.Rollouts.Cost) {
		err = fmt.Errorf("%s: it holds %d conversations in %d calls, and the run reports %d in %d",
			l.file(g.Number, rolloutEnding), log.Len(), cost.Calls, g.Rollouts.Conversations, g.Rollouts.Cost.Calls)
	}
	return err
}
