package folders

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/internal/jobs/run"
	"github.com/frugal/frugal/internal/jobs/sweep"
)

// sweepSteps has a step for each run, which counts that run's own, and then one for the table.
func sweepSteps(dir string) (steps []Step, err error) {
	folders, err := sweep.Folders(dir)
	if err != nil {
		return nil, err
	}
	for _, folder := range folders {
		var own []Step
		switch {
		case run.Is(folder):
			own, err = runSteps(folder)
		case begun(folder):
			own, err = evaluationSteps(folder)
		}
		if err != nil {
			return nil, err
		}
		done := len(slices.DeleteFunc(slices.Clone(own), func(s Step) bool { return !s.Finished }))
		steps = append(steps, Step{Name: filepath.Base(folder), Done: done, Total: max(len(own), 1), Unit: "steps", Finished: done > 0 && done == len(own)})
	}
	table := Step{Name: "table", Total: 1, Unit: "tables"}
	if _, err := sweep.Open(dir); err == nil {
		table.Done, table.Finished = 1, true
	} else if !errors.Is(err, evaluation.ErrUnfinished) {
		return nil, err
	}
	return append(steps, table), nil
}

// sweepEvaluations returns the one that each run of a finished sweep is scored by.
func sweepEvaluations(dir string) (evaluations []string, err error) {
	table, err := sweep.Open(dir)
	for _, r := range table.Runs {
		if evaluations = append(evaluations, r.Folder); run.Is(r.Folder) {
			evaluations[len(evaluations)-1] = filepath.Join(r.Folder, evaluation.Subfolder)
		}
	}
	return evaluations, err
}

func verifySweep(ctx context.Context, dir string, v *Verification) (evaluations []string, err error) {
	table, err := sweep.Open(dir)
	for i := 0; err == nil && i < len(table.Runs); i++ {
		own := []string{table.Runs[i].Folder}
		if run.Is(own[0]) {
			own, err = verifyRun(ctx, own[0], v)
		}
		evaluations = append(evaluations, own...)
	}
	return evaluations, err
}
