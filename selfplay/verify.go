package selfplay

import (
	"context"
	"errors"
	"fmt"
	"reflect"

	"github.com/frugal/frugal/agents/member"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/store"
)

// A History is what an experiment's steps returned. Steps that were not taken are left empty.
type History struct {
	Pilot    *Pilot    `json:"pilot,omitempty"`
	Teaching []Stage   `json:"teaching,omitempty"`
	Lineages []Lineage `json:"lineages,omitempty"`
}

// Verify checks a history against the experiment's folder: each step's file, each
// member's identity, and each conversation of self-play, replayed through the Conductor.
func (e Experiment) Verify(ctx context.Context, h History) error {
	var errs []error
	if h.Pilot != nil {
		errs = append(errs, holds(e.path("pilot.zst"), pilotFormat, *h.Pilot))
	}
	for _, stage := range h.Teaching {
		errs = append(errs, holds(e.path("teaching", stage.Name+".zst"), stageFormat, stage), e.holdsMember(stage.Member, stage.Identity))
	}
	for _, lineage := range h.Lineages {
		run := lineageRun{Experiment: e, name: lineage.Name}
		errs = append(errs, holds(run.frozenFile(), frozenFormat, lineage.Frozen), e.holdsMember(lineage.Frozen.Member, lineage.Frozen.Identity))
		for _, g := range lineage.Generations {
			errs = append(errs, holds(run.file(g.Number, ".zst"), generationFormat, g), e.holdsMember(g.Member, g.Identity))
			if g.Number > 0 && ctx.Err() == nil {
				errs = append(errs, replayRollouts(run.file(g.Number, rolloutEnding), g.Rollouts))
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

func (e Experiment) holdsMember(file, identity string) error {
	m, err := member.Load(e.path(file))
	if err == nil && m.Identity() != identity {
		err = fmt.Errorf("%s: it holds member %.12s, and the run reports %.12s", e.path(file), m.Identity(), identity)
	}
	return err
}

func replayRollouts(path string, reported RolloutSummary) error {
	var cost game.Cost
	count, perBoard := 0, max(reported.Conversations/max(reported.Boards.Len(), 1), 1)
	for episode, err := range store.Records[conductor.Episode](path, rolloutFormat) {
		if err != nil {
			return err
		}
		board, err := reported.Boards.At(count / perBoard)
		if err == nil {
			err = episode.Verify(board)
		}
		if err != nil {
			return fmt.Errorf("%s: conversation %d: %w", path, count, err)
		}
		count, cost = count+1, cost.Add(episode.Cost())
	}
	if count != reported.Conversations || cost != reported.Cost {
		return fmt.Errorf("%s: it holds %d conversations in %d calls, and the run reports %d in %d",
			path, count, cost.Calls, reported.Conversations, reported.Cost.Calls)
	}
	return nil
}
