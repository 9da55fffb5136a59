package selfplay

import (
	"context"
	"errors"
	"fmt"

	"github.com/frugal/frugal/agents/member/core"
	"github.com/frugal/frugal/internal/store"
)

// A History is what a setup's steps returned. Steps that were not taken are left empty.
type History struct {
	Teaching []Stage   `json:"teaching,omitempty"`
	Lineages []Lineage `json:"lineages,omitempty"`
}

// Verify checks a history against the setup's folder: each step's file, each
// member's identity, and each conversation of self-play, replayed as the match that the plan gives.
func (e Setup) Verify(ctx context.Context, h History, plan Plan) error {
	if err := e.Validate(); err != nil {
		return err
	}
	var errs []error
	holdsMember := func(file, identity string) *core.Member {
		m, err := e.load(file)
		if err == nil && m.Identity() != identity {
			err = fmt.Errorf("%s: it holds member %.12s, and the run reports %.12s", e.path(file), m.Identity(), identity)
		}
		errs = append(errs, err)
		return m
	}
	for _, stage := range h.Teaching {
		errs = append(errs, store.Holds(e.path("teaching", stage.Name+".zst"), stageFormat, stage))
		holdsMember(stage.Member, stage.Identity)
	}
	for _, lineage := range h.Lineages {
		run := lineageRun{Setup: e, plan: plan, name: lineage.folder()}
		errs = append(errs, store.Holds(run.frozenFile(), frozenFormat, lineage.Frozen))
		holdsMember(lineage.Frozen.Member, lineage.Frozen.Identity)
		for _, g := range lineage.Generations {
			errs = append(errs, store.Holds(run.file(g.Number, ".zst"), generationFormat, g))
			if m := holdsMember(g.Member, g.Identity); m != nil && g.Number > 0 && ctx.Err() == nil {
				errs = append(errs, run.verifyRollouts(ctx, g, m.Layout()))
			}
		}
	}
	return errors.Join(append(errs, ctx.Err())...)
}

func (l lineageRun) verifyRollouts(ctx context.Context, g Generation, layout int) error {
	s, err := l.storedRollouts(g, layout)
	if err != nil {
		return err
	}
	if _, err := l.rolloutLog(s).Verify(ctx, s.add); err != nil {
		return err
	}
	if s.chooseForks(); len(s.forks) > 0 {
		if _, err := l.branchLog(s, s.stem).Verify(ctx, s.beginBranches()); err != nil {
			return err
		}
	}
	if held, told := s.summary(), g.Rollouts; held.Conversations != told.Conversations || held.Branches != told.Branches || held.Cost != told.Cost {
		return fmt.Errorf("%s: it holds %d conversations in %d calls, and the run reports %d in %d",
			l.file(g.Number, rolloutEnding), held.Conversations+held.Branches, held.Cost.Calls, told.Conversations+told.Branches, told.Cost.Calls)
	}
	return nil
}
