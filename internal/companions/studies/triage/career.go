package triage

import (
	"context"
	_ "embed" // for the fixed procedure
	"maps"
	"path/filepath"
	"slices"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/companions/studies"
	"github.com/frugal/frugal/internal/companions/studies/cumulative"
	"github.com/frugal/frugal/internal/companions/studies/triage/family"
	"github.com/frugal/frugal/internal/companions/studies/triage/procedure"
	"github.com/frugal/frugal/internal/companions/studies/triage/workshop"
	"github.com/frugal/frugal/internal/random"
	"github.com/frugal/frugal/internal/store"
)

var workFormat = store.Format{Name: "triage work", Version: 1}

// fixedProcedure interprets any task's declared rules, so only its classifier can err.
//
//go:embed fixed.txt
var fixedProcedure string

// A career is one arm's way through one seed's tasks.
type career struct {
	cumulative.Arm
	jobs []job
	// classifiers has the examples of each that the arm has trained, under the name of its task.
	classifiers map[string][]workshop.Labelled
}

// A job is a task, with the work that was done on it.
type job struct {
	family.Task
	workshop.Episode
	// kept is the episode's procedure, as later tasks know it.
	kept procedure.Procedure
}

// careers has one for each seed, by arm.
type careers map[string][]*career

func (c *career) add(t family.Task, board workshop.Board, e workshop.Episode) {
	p := procedure.Split(e.Procedure)
	if slices.Contains(p.Classifiers(), procedure.New) {
		c.classifiers[t.Name] = workshop.LabelsOf(board.Examples)
	}
	c.jobs = append(c.jobs, job{t, e, p.Kept(t.Name)})
}

func (c *career) receipts() (all []cumulative.Receipt) {
	for _, j := range c.jobs {
		all = append(all, j.Receipts...)
	}
	return all
}

// classifiersOf returns the examples of those that a kept procedure asks.
func (c *career) classifiersOf(p procedure.Procedure) map[string][]workshop.Labelled {
	asked := map[string][]workshop.Labelled{}
	for _, name := range p.Classifiers() {
		asked[name] = c.classifiers[name]
	}
	return asked
}

func (s Settings) workBoard(t family.Task) workshop.Board {
	return workshop.Board{Spec: t.Spec, Examples: t.Cases("training", s.Examples), Cases: t.Cases("validation", s.Validation)}
}

// workRules are the rules of a career's next task. What earlier tasks left unspent is in its balance.
func (s Settings) workRules(c *career, board workshop.Board) workshop.Rules {
	r := workshop.Rules{
		Grades: c.Validates, Pass: s.Pass, CallPrice: int64(s.CallPrice), Epochs: s.Epochs,
		Balance:     int64(len(c.jobs)+1)*(int64(s.Allowance)-s.mostPlay()) - cumulative.Total(c.receipts(), ""),
		Classifiers: map[string][]workshop.Labelled{procedure.New: workshop.LabelsOf(board.Examples)},
	}
	switch {
	case c.Validates:
		r.Calls = s.Calls
	case c.Adapts:
		r.Calls = 1
	default:
		r.Given = fixedProcedure
	}
	for _, j := range c.jobs {
		if j.Promoted && c.LooksUp {
			r.Catalogue = append(r.Catalogue, workshop.Entry{Task: j.Name, Taxonomy: j.Spec.Taxonomy, Procedure: j.kept.String()})
			maps.Copy(r.Classifiers, c.classifiersOf(j.kept))
		}
	}
	return r
}

// follow takes every career through the tasks. fill hands over each task's episodes, played or read.
func (s Settings) follow(dir string, fill func(evaluation.Log) ([]evaluation.Entry, error)) (careers, error) {
	all, arms, tasks := careers{}, cumulative.ArmNames(), make([][]family.Task, s.Seeds)
	for seed := range tasks {
		tasks[seed] = s.tasks(seed)
		for _, arm := range cumulative.Arms {
			all[arm.Name] = append(all[arm.Name], &career{Arm: arm, classifiers: map[string][]workshop.Labelled{}})
		}
	}
	for at := range s.length() {
		boards := make([]workshop.Board, s.Seeds)
		for seed := range boards {
			boards[seed] = s.workBoard(tasks[seed][at])
		}
		entries, err := fill(evaluation.Log{
			Dir: dir, File: filepath.Join("work", tasks[0][at].Name+".zst"), Holds: workFormat.Name, Game: triageGame, Boards: s.Seeds, Arms: arms,
			Match: func(index int) (game.Match[any, any], error) {
				seed, arm := index/len(arms), arms[index%len(arms)]
				// The seed ignores the arm, so that only what an arm is given can set it apart.
				return game.Match[any, any]{
					Board: boards[seed], Index: seed, Rules: s.workRules(all[arm][seed], boards[seed]), Seed: random.Key(s.Seed, "work", uint64(seed), uint64(at)),
				}, nil
			},
		})
		if err != nil {
			return nil, err
		}
		for _, e := range entries {
			all[e.Arm][e.Board].add(tasks[e.Board][at], boards[e.Board], e.Episode.(workshop.Episode))
		}
	}
	return all, nil
}

// Prepare has each arm work through the tasks. No sealed record is opened until all are through.
func (s Settings) Prepare(ctx context.Context, space studies.Workspace) (evaluation.Team, error) {
	advance, quiet := space.Stage("tasks", 0, s.length()), space.Options
	quiet.Progress = nil
	_, err := s.follow(space.Dir, func(log evaluation.Log) (entries []evaluation.Entry, err error) {
		defer advance(1)
		_, err = log.Fill(ctx, space.Players, quiet, func() func(evaluation.Entry) error { return collect(&entries) })
		return entries, err
	})
	return space.Players, err
}

// Restore replays all the work, each episode with the catalogue and balance that those before it left.
func (s Settings) Restore(ctx context.Context, dir string) (_ Settings, err error) {
	s.careers, err = s.follow(dir, func(log evaluation.Log) (entries []evaluation.Entry, err error) {
		_, err = log.Verify(ctx, collect(&entries))
		return entries, err
	})
	return s, err
}

// collect empties a list, and returns the function that adds to it.
func collect(entries *[]evaluation.Entry) func(evaluation.Entry) error {
	*entries = nil
	return func(e evaluation.Entry) error {
		*entries = append(*entries, e)
		return nil
	}
}
