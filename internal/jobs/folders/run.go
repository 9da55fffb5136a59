package folders

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/assignment/pilot"
	"github.com/frugal/frugal/internal/jobs/run"
	"github.com/frugal/frugal/internal/jobs/run/config"
	"github.com/frugal/frugal/selfplay"
)

// runSteps lists a run's steps. Each part of one ends by renaming a file into
// place, so the names in the folder say what is done.
func runSteps(dir string) ([]Step, error) {
	s, err := run.Config(dir)
	if err != nil {
		return nil, err
	}
	var steps []Step
	if s.Pilot.Boards > 0 {
		steps = append(steps, filed("pilot", "sweeps", dir, pilot.File))
	}
	if s.Start == config.RandomWeights {
		stages := []string{"form.zst", "taught.zst"}
		if s.Teaching.Control {
			stages = append(stages, "taught-control.zst")
		}
		step := filed("teaching", "stages", filepath.Join(dir, "teaching"), stages...)
		step.Finished = step.Finished && exists(dir, run.TaughtFile) // a stage is stored even if it fails its gate
		steps = append(steps, step)
	}
	for seed := 1; seed <= s.SelfPlay.Lineages; seed++ {
		steps = append(steps, lineage(dir, selfplay.LineageFolder(seed), s.SelfPlay.LineageName(run.Name(dir, s), seed), s.SelfPlay.Generations))
	}
	if s.SelfPlay.Control {
		steps = append(steps, lineage(dir, selfplay.ControlLineage, selfplay.ControlLineage, s.SelfPlay.Generations))
	}
	last, err := lastSteps(dir, s)
	steps = append(steps, last...)
	if endedEarly(dir) {
		for i := range steps {
			steps[i].NotAskedFor = steps[i].Done == 0 && !steps[i].Finished
		}
	}
	return steps, err
}

// endedEarly reports whether the last command, such as 'frugal selfplay', did all that it was asked, and no later step has begun.
func endedEarly(dir string) bool {
	_, outcome, err := run.Open(dir)
	switch {
	case err != nil || outcome.Result != nil:
		return false
	case outcome.Lineage != "":
		return !exists(dir, "sealed") && !exists(dir, evaluation.Subfolder)
	}
	return !exists(dir, "selfplay") && (outcome.History.Teaching != nil || !exists(dir, "teaching"))
}

// lastSteps returns a run's evaluations, begun or not.
func lastSteps(dir string, s config.Config) ([]Step, error) {
	arms, err := s.ArmsUnder(s.Rules)
	if err != nil {
		return nil, err
	}
	steps := []Step{{Name: "evaluation", Total: s.Evaluation.Boards * len(arms), Unit: "episodes"}}
	if folder := filepath.Join(dir, evaluation.Subfolder); begun(folder) {
		if steps, err = evaluationSteps(folder); err != nil {
			return nil, err
		}
	}
	if !slices.ContainsFunc(arms, func(arm evaluation.Arm) bool { return arm.Name == game.Treatment }) {
		return steps, nil
	}
	baseline := Step{Name: "baseline", Total: s.Evaluation.Boards, Unit: "episodes"}
	if folder := filepath.Join(dir, baseline.Name); begun(folder) {
		baseline, _, err = episodes(baseline.Name, folder)
	}
	return append(steps, baseline), err
}

func lineage(dir, folder, name string, generations int) Step {
	dir = filepath.Join(dir, "selfplay", folder)
	files := make([]string, generations)
	for i := range files {
		files[i] = fmt.Sprintf("generation-%d.zst", i+1)
	}
	step := filed("self-play, "+name, "generations", dir, files...)
	// A lineage may end early, but never skips a generation or freezes none.
	skipped := slices.ContainsFunc(files[step.Done:], func(file string) bool { return exists(dir, file) })
	step.Finished = exists(dir, "frozen.zst") && !skipped && step.Done >= min(step.Total, 1)
	return step
}

// filed returns a step whose parts leave these files, in this order.
func filed(name, unit, dir string, files ...string) Step {
	step := Step{Name: name, Total: len(files), Unit: unit}
	for step.Done < step.Total && exists(dir, files[step.Done]) {
		step.Done++
	}
	step.Finished = step.Done == step.Total
	return step
}

func exists(dir, name string) bool {
	_, err := os.Stat(filepath.Join(dir, name))
	return err == nil
}
