package bench

import (
	"context"
	"errors"
	"os"
	"time"

	"github.com/frugal/frugal/agents/member"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/games/assignment"
	"github.com/frugal/frugal/internal/jobs/run/config"
	"github.com/frugal/frugal/selfplay"
)

// conversations times the frozen member's full dialogue, through the actors and the Conductor.
func conversations(ctx context.Context, o Options) (float64, error) {
	const count = 200
	frozen, err := member.Builtin("frozen")
	if err != nil {
		return 0, err
	}
	distribution, err := boards.Named("main")
	if err != nil {
		return 0, err
	}
	matches := evaluation.OnBoards(assignment.Game, evaluation.Team{frozen, frozen}, boards.Drawn(distribution, boards.Test, 0, count), conductor.DefaultRules(), 0)
	return perSecond(ctx, o, count, func() error {
		return matches.Play(ctx, evaluation.Options{Workers: o.Workers}, func(_ int, entry evaluation.Entry) error {
			if entry.Failed() {
				return errors.New(entry.Failure)
			}
			return nil
		})
	})
}

// generationBoards keeps the benchmark short. A generation's time is in proportion to its boards.
const generationBoards = 250

// generation times one generation of whole conversations from the taught member:
// playing, learning and storing. Held-out boards are cut to the least.
func generation(ctx context.Context, o Options) (_ float64, err error) {
	s, err := config.Default(assignment.Game)
	if err != nil {
		return 0, err
	}
	plan := selfplay.DefaultPlan() // the same work in every release
	plan.Lineages, plan.Control, plan.Generations, plan.Temperatures = 1, false, 1, []float64{1}
	plan.Boards, plan.Conversations, plan.ValidationBoards, plan.LadderBoards = generationBoards, 4, 2, 2
	taught, err := member.Builtin("taught")
	if err != nil {
		return 0, err
	}
	setup, err := s.Setup("")
	if err != nil {
		return 0, err
	}
	setup.Workers = o.Workers
	if setup.Dir, err = os.MkdirTemp("", "frugal-bench"); err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(setup.Dir)) }()

	began := time.Now()
	_, err = setup.SelfPlay(ctx, taught.Member, plan, selfplay.Gates{})
	return time.Since(began).Seconds(), err
}
