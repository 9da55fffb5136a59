package folders

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/internal/jobs/experiment"
)

// experimentSteps lists the evaluations that an experiment has begun, and then its verdicts.
func experimentSteps(dir string) (steps []Step, err error) {
	folders, err := nested(dir)
	if err != nil {
		return nil, err
	}
	for _, folder := range folders {
		name, nameErr := filepath.Rel(dir, folder)
		step, _, err := episodes(filepath.ToSlash(name), folder)
		if err := cmp.Or(err, nameErr); err != nil {
			return nil, err
		}
		steps = append(steps, step)
	}
	verdicts := Step{Name: "verdicts", Total: 1, Unit: "results"}
	switch _, err := experimentEvaluations(dir); {
	case err == nil:
		verdicts.Done, verdicts.Finished = 1, true
	case !errors.Is(err, evaluation.ErrUnfinished):
		return nil, err
	}
	return append(steps, verdicts), nil
}

// experimentEvaluations returns the folders behind a finished experiment's result, by set and then by member.
func experimentEvaluations(dir string) (folders []string, err error) {
	stored, err := experiment.Open(dir)
	if err != nil {
		return nil, err
	}
	for _, set := range stored.Result.Sets {
		for _, member := range set.Members {
			played, err := stored.Evaluation(member)
			if err != nil {
				return nil, err
			}
			folders = append(folders, played.Dir)
		}
	}
	return folders, nil
}

// nested returns the folders of the evaluations that were begun below dir.
func nested(dir string) (folders []string, err error) {
	err = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if folder := filepath.Join(dir, filepath.FromSlash(name)); err == nil && name != "." && entry.IsDir() && begun(folder) {
			folders = append(folders, folder)
		}
		return err
	})
	return folders, err
}
