package folders

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/internal/companions/studies"
	"github.com/frugal/frugal/internal/companions/task"
	"github.com/frugal/frugal/internal/jobs/crossplay"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/internal/store/logbook"
	"github.com/frugal/frugal/internal/store/metrics"
)

// A Status is the progress of the work in one folder.
type Status struct {
	Folder string `json:"folder"`
	Label  string `json:"label,omitempty"`
	// Finished is set if every step that was asked for is, and no episode is left to play again.
	Finished bool `json:"finished"`
	// Written is when a file in the folder last changed.
	Written time.Time `json:"written"`
	Steps   []Step    `json:"steps"`
	// Curves are those of any training, so far.
	Curves []metrics.Curve `json:"curves,omitempty"`
	// Paused says how to go on, if a command may have stopped here on purpose.
	Paused string `json:"-"`
}

// A Step is one part of the work.
type Step struct {
	Name string `json:"name"`
	Done int    `json:"done"`
	// Total is the most that there may be: a lineage can end sooner.
	Total int    `json:"total"`
	Unit  string `json:"unit"`
	// Failed counts a finished evaluation's failed episodes.
	Failed   int  `json:"failed"`
	Finished bool `json:"finished"`
	// NotAskedFor is set for a step that comes after those of the folder's last command.
	NotAskedFor bool `json:"not_asked_for,omitempty"`
}

// StatusOf counts the episodes of what has finished without decoding them.
func StatusOf(dir string) (s Status, err error) {
	s = Status{Folder: dir, Label: store.Label(dir), Finished: true}
	k, err := kindOf(dir)
	if err != nil {
		return s, err
	}
	if s.Steps, err = k.steps(dir); err != nil {
		return s, err
	}
	if at := slices.IndexFunc(s.Steps, func(step Step) bool { return !step.Finished }); at > 0 && s.Steps[at].Done == 0 {
		s.Paused = k.paused
	}
	for _, step := range s.Steps {
		s.Finished = s.Finished && (step.Finished || step.NotAskedFor) && step.Failed == 0
	}
	if s.Curves, err = metrics.Read(dir); err != nil {
		return s, err
	}
	s.Written, err = lastWritten(dir)
	return s, err
}

// evaluationSteps returns an evaluation, and the ladders that were begun in its folder.
func evaluationSteps(dir string) ([]Step, error) {
	format, err := store.FolderFormat(dir)
	if err != nil {
		return nil, err
	}
	name, _, _ := strings.Cut(format.Name, " ") // "evaluation", unless the game has formats of its own
	step, stored, err := episodes(name, dir)
	if err != nil {
		return nil, err
	}
	steps := []Step{step}
	for _, arm := range stored.Recipe.Arms {
		if ladder := stored.LadderDir(arm.Name); begun(ladder) {
			if step, _, err = episodes("ladder of "+arm.Name, ladder); err != nil {
				return nil, err
			}
			steps = append(steps, step)
		}
	}
	return steps, nil
}

// crossPlaySteps returns each pair that was begun, and then the table.
func crossPlaySteps(dir string) (steps []Step, err error) {
	pairs, finished, err := crossplay.Progress(dir)
	for i := 0; err == nil && i < len(pairs); i++ {
		if begun(pairs[i]) {
			var step Step
			step, _, err = episodes(filepath.Base(pairs[i]), pairs[i])
			steps = append(steps, step)
		}
	}
	table := Step{Name: "table", Total: 1, Unit: "tables", Finished: finished}
	if finished && err == nil {
		table.Done = 1
		_, err = crossplay.Verify(dir)
	}
	return append(steps, table), err
}

func studySteps(dir string) ([]Step, error) {
	header, err := studies.ReadHeader(dir)
	if err != nil {
		return nil, err
	}
	_, err = studies.ReadResult(dir)
	step, err := played(header.Study, dir, header.Episodes, 0, err)
	return []Step{step}, err
}

func taskSteps(dir string) ([]Step, error) {
	steps := []Step{filed("preparation", "steps", dir, task.PreparedFile), filed("training", "models", dir, task.Supervised.File())}
	if !steps[0].Finished || !steps[1].Finished {
		return steps, nil
	}
	folder, err := task.Open(dir)
	if err != nil {
		return nil, err
	}
	return steps, folder.Verify()
}

// played returns the step for a folder of episodes, given the error from reading its result.
func played(name, dir string, total, failed int, err error) (Step, error) {
	step := Step{Name: name, Total: total, Unit: "episodes"}
	if errors.Is(err, evaluation.ErrUnfinished) {
		step.Done, err = logbook.Progress(dir)
	} else if err == nil {
		step.Done, step.Failed, step.Finished = total, failed, true
		err = logbook.CheckWhole(dir, total)
	}
	return step, err
}

func episodes(name, dir string) (Step, *evaluation.Stored, error) {
	stored, err := evaluation.Open(dir)
	if err != nil {
		return Step{}, nil, err
	}
	step, err := played(name, stored.Dir, stored.Recipe.Episodes(), stored.Failed(), stored.Finished())
	return step, stored, err
}

// begun reports whether a folder has a recipe, sound or not, or the episodes of one that is gone.
func begun(dir string) bool {
	_, err := store.FolderFormat(dir)
	return !errors.Is(err, fs.ErrNotExist) || logbook.Begun(dir)
}

func lastWritten(dir string) (latest time.Time, err error) {
	err = fs.WalkDir(os.DirFS(dir), ".", func(_ string, entry fs.DirEntry, err error) error {
		if err != nil {
			return fmt.Errorf("%s: %w", filepath.Clean(dir), err)
		}
		// A file may be renamed or removed between the listing and the look.
		if info, err := entry.Info(); err == nil && info.ModTime().After(latest) {
			latest = info.ModTime()
		}
		return nil
	})
	return latest, err
}
