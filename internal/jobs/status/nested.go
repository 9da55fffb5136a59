package status

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/internal/jobs/experiment"
)

// experimentSteps lists the evaluations that an experiment has begun, and then its verdicts.
func experimentSteps(dir string) ([]Step, error) {
	steps, err := nestedSteps(dir)
	if err != nil {
		return nil, err
	}
	verdicts := Step{Name: "verdicts", Total: 1, Unit: "results"}
	switch stored, err := experiment.Open(dir); {
	case err == nil:
		verdicts.Done, verdicts.Finished = 1, true
		for _, set := range stored.Result.Sets {
			for _, member := range set.Members {
				if _, err := stored.Evaluation(member); err != nil {
					return nil, err
				}
			}
		}
	case !errors.Is(err, evaluation.ErrUnfinished):
		return nil, err
	}
	return append(steps, verdicts), nil
}

// nestedSteps lists the evaluations below a folder, each under its path from there.
func nestedSteps(dir string) (steps []Step, err error) {
	err = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		folder := filepath.Join(dir, filepath.FromSlash(name))
		if err != nil || name == "." || !entry.IsDir() || !begun(folder) {
			return err
		}
		step, _, err := episodes(name, folder)
		steps = append(steps, step)
		return err
	})
	return steps, err
}
