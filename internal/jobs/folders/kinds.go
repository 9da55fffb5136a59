package folders

import (
	"context"
	"fmt"
	"io"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/internal/companions/memory"
	"github.com/frugal/frugal/internal/companions/studies"
	"github.com/frugal/frugal/internal/companions/task"
	"github.com/frugal/frugal/internal/jobs/crossplay"
	"github.com/frugal/frugal/internal/jobs/experiment"
	"github.com/frugal/frugal/internal/jobs/export"
	"github.com/frugal/frugal/internal/jobs/run"
	"github.com/frugal/frugal/internal/jobs/sweep"
	"github.com/frugal/frugal/internal/report"
	"github.com/frugal/frugal/internal/store"
)

// A kind says what can be done with one kind of folder, and why the rest cannot.
type kind struct {
	is    func(dir string) bool
	steps func(dir string) ([]Step, error)
	// verify checks what the folder adds to its evaluations, and returns their folders.
	verify func(ctx context.Context, dir string, v *Verification) (evaluations []string, err error)
	// export is nil if the kind has no episodes. It returns a warning if they are not all there yet.
	export func(ctx context.Context, dir string, w io.Writer, r export.Request) (warning, err error)
	report func(ctx context.Context, dir string) (report.Page, error)

	// noEvaluation says why the kind holds none, and noPlay why it cannot be played again.
	noEvaluation, noPlay string
	// paused says how to go on with a kind whose commands may stop between two steps.
	paused string
}

var kinds = []kind{
	{is: evaluation.Is, steps: evaluationSteps, verify: verifyEvaluation, export: exportOne, report: report.Evaluation},
	{
		is: run.Is, steps: runSteps, verify: verifyRun, export: exportOne, report: report.Run,
		paused: "If no command is at work here, 'frugal run' with the same study file and --out carries it on.",
	},
	{is: sweep.Is, steps: sweepSteps, verify: verifySweep, export: exportAll(sweepEvaluations), report: report.Sweep},
	{is: experiment.Is, steps: experimentSteps, verify: verifyExperiment, export: exportAll(experimentEvaluations), report: report.Experiment},
	{is: crossplay.Is, steps: crossPlaySteps, verify: verifyCrossPlay, export: exportAll(crossplay.Verify), report: report.CrossPlay},
	{
		is: studies.Is, steps: studySteps, verify: verifyStudy, export: exportStudy, report: report.Study,
		noEvaluation: "holds a study, whose episodes have a form of their own: 'frugal export' writes them",
		noPlay:       "--play does not go with a study: run it into another folder, and compare the digests",
	},
	{
		is: task.Is, steps: taskSteps, verify: verifyTask, report: report.Task,
		noEvaluation: "holds a task, which plays no game and so has no episodes: 'frugal task test' grades its model",
		noPlay:       "--play does not go with a task: 'frugal task test' works every figure out afresh",
	},
}

func kindOf(dir string) (kind, error) {
	format, err := store.FolderFormat(dir)
	if err != nil {
		return kind{}, err
	}
	for _, k := range kinds {
		if k.is(dir) {
			return k, nil
		}
	}
	if memory.Is(dir) {
		return kind{}, fmt.Errorf("%s: holds a memory, and no results: 'frugal memory list' shows it", dir)
	}
	return kind{}, fmt.Errorf("%s: holds %q, which this program does not know: use the one that made it", dir, format.Name)
}

// Evaluation opens the evaluation in dir, or a run's last one. For a folder that has several
// the error names one, and for any other it says why there is none.
func Evaluation(dir string) (*evaluation.Stored, error) {
	switch k, err := kindOf(dir); {
	case err != nil:
		return nil, err
	case k.noEvaluation != "":
		return nil, fmt.Errorf("%s: %s", dir, k.noEvaluation)
	}
	return evaluation.Open(dir)
}

// ReportTogether writes one page that sets finished runs or evaluations side by side. out is as for [report.Page.Write].
func ReportTogether(dirs []string, out string) (report.Files, error) {
	table, err := Gather(dirs, "")
	if err != nil {
		return report.Files{}, err
	}
	return report.Comparison(table).Write(dirs[0], out)
}

// Gather is [sweep.Gather] for folders that have lost none of their episodes.
func Gather(dirs []string, arm string) (sweep.Table, error) {
	for _, dir := range dirs {
		if _, err := StatusOf(dir); err != nil {
			return sweep.Table{}, err
		}
	}
	return sweep.Gather(dirs, arm)
}

// Report writes the page of a finished folder. out is as for [report.Page.Write].
func Report(ctx context.Context, dir, out string) (report.Files, error) {
	k, err := kindOf(dir)
	if err != nil {
		return report.Files{}, err
	}
	// A page must not show figures whose episodes are lost, even those that it does not read.
	if _, err := k.steps(dir); err != nil {
		return report.Files{}, err
	}
	page, err := k.report(ctx, dir)
	if err != nil {
		return report.Files{}, err
	}
	return page.Write(dir, out)
}
