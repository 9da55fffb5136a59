package selfplay

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/store"
)

// Rollouts are one stored log of the episodes that a generation learned from.
type Rollouts struct {
	Lineage    string
	Generation int
	// Learner is the identity of the member that played them, which is the generation before.
	Learner string
	Boards  game.Origin
	Log     evaluation.Log
	// Place says what the log's episode with an index is.
	Place func(index int) Place
}

// A Place has what a log of self-play leaves to its order.
type Place struct {
	Arm string
	// Seats are the learner's. Partner, as the plan names it, has any others.
	Seats   []int
	Partner *string
	// Fork is the call at which a branch leaves its board's conversation, and nil for that conversation.
	Fork *int
}

// EachRollouts visits the logs of a history: each generation's conversations, and then any branches.
func (e Setup) EachRollouts(h History, plan Plan, visit func(Rollouts) error) error {
	for _, lineage := range h.Lineages {
		run := lineageRun{Setup: e, plan: plan, name: lineage.folder(), called: lineage.Name}
		for i := 1; i < len(lineage.Generations); i++ {
			if err := run.visitRollouts(lineage.Generations[i-1], lineage.Generations[i], visit); err != nil {
				return err
			}
		}
	}
	return nil
}

func (l lineageRun) visitRollouts(parent, g Generation, visit func(Rollouts) error) error {
	m, err := l.load(g.Member)
	if err != nil {
		return err
	}
	s, err := l.storedRollouts(g, m.Layout())
	if err != nil {
		return err
	}
	r := Rollouts{l.title(), g.Number, parent.Identity, s.boards.Origin(), l.rolloutLog(s), func(conversation int) Place {
		return s.place(conversation/s.perBoard, nil)
	}}
	if err := whole(r.Log, g.Rollouts.Conversations); err != nil {
		return err
	}
	for entry, err := range r.Log.Entries() {
		if err := cmp.Or(err, s.add(entry)); err != nil {
			return err
		}
	}
	if err := visit(r); err != nil {
		return err
	}
	if s.chooseForks(); len(s.forks) == 0 {
		return nil
	}
	r.Log, r.Place = l.branchLog(s, s.stem), func(branch int) Place {
		fork := branch / l.plan.Conversations
		return s.place(fork/l.plan.Forks, &s.forks[fork])
	}
	if err := whole(r.Log, g.Rollouts.Branches); err != nil {
		return err
	}
	return visit(r)
}

func (s *rolloutBuffer) place(board int, fork *int) Place {
	p := Place{Arm: s.arms[board%len(s.arms)].Name, Fork: fork}
	for seat := range s.game.Seats {
		if s.learns(board, seat) {
			p.Seats = append(p.Seats, seat)
		}
	}
	if at := slices.IndexFunc(s.seatings, func(at seating) bool { return board >= s.alone && board < at.until }); at >= 0 {
		p.Partner = &s.plan.Partners[s.seatings[at].partner]
	}
	return p
}

// whole refuses a log that has lost episodes, which would otherwise read as one that is still being played.
func whole(log evaluation.Log, reported int) error {
	path := filepath.Join(log.Dir, log.File)
	count, err := store.Count(path)
	if err == nil && count != reported {
		err = fmt.Errorf("%s: it holds %d episodes, and the run reports %d", path, count, reported)
	}
	return err
}

// storedRollouts returns the empty buffer of a generation that has been played.
func (l lineageRun) storedRollouts(g Generation, layout int) (*rolloutBuffer, error) {
	stored, err := store.Marshal(g.Rollouts.Boards)
	if err != nil {
		return nil, err
	}
	set, err := l.Game.Boards.Restore(stored)
	if err != nil {
		return nil, err
	}
	s, err := l.newRollouts(g.Number, set, l.teacher().Curriculum(layout).Played...)
	return s, cmp.Or(err, l.plan.validateIteration())
}
