package assignment

import (
	"context"
	"slices"

	"github.com/frugal/frugal/agents"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/internal/random"
)

// Influence measures how much a message moves its listener. At the episode's
// first call that follows a partner's statements, the listener is called twice
// with the same random draws: once as it was, and once with those numbers said
// of other cells. The result is the share of reviewers whose paper differs, which
// is exactly 0 for a listener that ignores messages. ok is false if there is no
// such call, or if either record cannot be read.
func Influence(ctx context.Context, listener agents.Agent, episode conductor.Episode, board boards.Board) (share float64, ok bool, err error) {
	var heard *conductor.Observation
	_, err = conductor.Replay(episode, board, func(seen conductor.Observation, _ conductor.Call) {
		if n := len(seen.Transcript); heard == nil && n > 0 && !seen.Transcript[n-1].Own && len(seen.Transcript[n-1].Statements) > 0 {
			heard = &seen
		}
	})
	if err != nil || heard == nil {
		return 0, false, err
	}

	var candidates [2]boards.Matching
	for i, seen := range [2]conductor.Observation{*heard, misplaced(*heard)} {
		reply, err := listener.Act(ctx, seen, random.Stream(episode.Seed, "influence"))
		record, unreadable := conductor.ParseRecord(reply.Text)
		if err != nil || unreadable != nil {
			return 0, false, err
		}
		candidates[i] = record.Candidate
	}
	return float64((candidates[0].Cells() &^ candidates[1].Cells()).Len()) / boards.Size, true, nil
}

// misplaced moves the latest message's statements one reviewer and three papers on.
func misplaced(seen conductor.Observation) conductor.Observation {
	seen.Transcript = slices.Clone(seen.Transcript)
	latest := &seen.Transcript[len(seen.Transcript)-1]
	latest.Statements = slices.Clone(latest.Statements)
	for i, s := range latest.Statements {
		latest.Statements[i].Cell = boards.CellAt((s.Cell.Reviewer()+1)%boards.Size, (s.Cell.Paper()+3)%boards.Size)
	}
	return seen
}
