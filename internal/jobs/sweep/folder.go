package sweep

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/internal/jobs/run"
	"github.com/frugal/frugal/internal/store"
)

var (
	folderFormat = store.Format{Name: "sweep", Version: 1}
	resultFormat = store.Format{Name: "sweep result", Version: 1}
)

const (
	// resultFile lists the digests of the runs, once all have finished.
	resultFile = "result.zst"
	// studyFile, in a run's folder, has its settings alone.
	studyFile = "study.toml"
)

// Run makes each run of a plan that dir lacks, one after another. A run that fails does not stop the others.
// The grid may differ from the folder's last one: each run's own folder guards its recipe.
func (plan Plan) Run(ctx context.Context, dir string, options run.Options) (_ Table, err error) {
	folder, err := store.AmendFolder(dir, folderFormat, plan, func(folder *store.Folder, _ Plan) (Plan, error) {
		if folder.Refuse(folderFormat, plan) == nil {
			return plan, nil
		}
		return plan, os.RemoveAll(folder.Path(resultFile))
	})
	if err != nil {
		return Table{}, err
	}
	defer func() { err = errors.Join(err, folder.Close()) }()

	options.Shelf = run.Shelf{}
	var failures []error
	for i, p := range plan.Points {
		name := describe(plan.Axes, p.Values)
		fmt.Fprintf(options.Log, "Run %d of %d: %s\n", i+1, len(plan.Points), name)
		labelled := options
		labelled.Evaluation = options.Evaluation.Labelled(fmt.Sprint("run ", i+1))
		if err := plan.make(ctx, folder.Path(p.Folder), p, labelled); ctx.Err() != nil {
			return Table{}, cmp.Or(err, ctx.Err())
		} else if err != nil {
			fmt.Fprintf(options.Log, "Run %d failed: %v\n", i+1, err)
			failures = append(failures, fmt.Errorf("%s: %w", name, err))
		}
	}
	if failures != nil {
		return Table{}, fmt.Errorf("%d of %d runs failed; the first was %w", len(failures), len(plan.Points), failures[0])
	}
	table, err := plan.table(dir)
	if err != nil {
		return Table{}, err
	}
	return table, store.WriteFile(folder.Path(resultFile), resultFormat, table.digests())
}

// make finishes one run. Its label is its condition, so the runs of several sweeps can be set side by side.
func (plan Plan) make(ctx context.Context, dir string, p Point, options run.Options) error {
	if err := p.make(ctx, dir, options); err != nil {
		return err
	}
	return cmp.Or(store.SetLabel(dir, describe(withoutSeed(plan.Axes, p.Values))), store.Replace(filepath.Join(dir, studyFile), p.file.Write))
}

// Is reports whether a folder holds a sweep.
func Is(dir string) bool { return store.IsFolderOf(dir, folderFormat) }

func readPlan(dir string) (plan Plan, err error) {
	if err := store.ReadRecipe(dir, folderFormat, &plan); err != nil {
		return plan, err
	}
	unsound := func(p Point) bool {
		return len(p.Values) != len(plan.Axes) || !filepath.IsLocal(p.Folder) || filepath.Clean(p.Folder) == "."
	}
	if len(plan.Points) == 0 || slices.ContainsFunc(plan.Points, unsound) {
		return plan, fmt.Errorf("%s: its recipe does not list a folder and the settings for each run", dir)
	}
	return plan, nil
}

// Folders lists those of a sweep's runs, begun or not.
func Folders(dir string) (folders []string, err error) {
	plan, err := readPlan(dir)
	for _, p := range plan.Points {
		folders = append(folders, filepath.Join(dir, p.Folder))
	}
	return folders, err
}

// Open works out the table of a finished sweep. For any other the error wraps [evaluation.ErrUnfinished].
func Open(dir string) (Table, error) {
	plan, err := readPlan(dir)
	if err != nil {
		return Table{}, err
	}
	var digests []string
	if err := store.ReadFile(filepath.Join(dir, resultFile), resultFormat, &digests); errors.Is(err, fs.ErrNotExist) {
		return Table{}, fmt.Errorf("%s: %w", dir, evaluation.ErrUnfinished)
	} else if err != nil {
		return Table{}, err
	}
	table, err := plan.table(dir)
	if err == nil && !slices.Equal(digests, table.digests()) {
		err = fmt.Errorf("%s: a run has changed since the sweep finished; give the sweep's command again", dir)
	}
	return table, err
}

func (plan Plan) table(dir string) (Table, error) {
	var t Table
	for _, p := range plan.Points {
		r, err := readRun(filepath.Join(dir, p.Folder), "")
		if err != nil {
			return t, err
		}
		r.Settings = named(plan.Axes, p.Values)
		t.Axes, r.condition = withoutSeed(plan.Axes, p.Values)
		t.Runs = append(t.Runs, r)
	}
	return t, t.estimate()
}
