package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"reflect"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/internal/jobs/experiment"
	"github.com/frugal/frugal/internal/jobs/run/config"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/selfplay"
)

// Is reports whether a folder holds a run.
func Is(dir string) bool { return store.IsFolderOf(dir, folderFormat) }

// Open returns a run's config, and the outcome of the last command that finished there.
func Open(dir string) (s config.Config, outcome Outcome, err error) {
	if err := store.ReadRecipe(dir, folderFormat, &s); err != nil {
		return s, outcome, err
	}
	err = store.ReadFile(filepath.Join(dir, outcomeFile), outcomeFormat, &outcome)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%s: the run has not finished; give its command again to go on", dir)
	}
	return s, outcome, err
}

// Verify checks that a run's outcome is what its files hold. It returns the
// folders of the run's evaluations, whose episodes are left to the caller to verify.
func Verify(ctx context.Context, dir string) (evaluations []string, err error) {
	c, outcome, err := Open(dir)
	if err != nil {
		return nil, err
	}
	training, err := c.Setup(dir)
	if err != nil {
		return nil, err
	}
	if result := outcome.History.Pilot; result != nil {
		training.Rules, err = result.Chosen, result.Verify(dir)
	}
	if err := cmp.Or(errors.Join(err, training.Verify(ctx, outcome.History.History, c.SelfPlay)), outcome.verifyMembers(training)); err != nil || outcome.Result == nil {
		return nil, err
	}

	stored, err := evaluation.OpenFinished(dir)
	if err != nil {
		return nil, err
	}
	if stored.Scoring != outcome.Result.Scoring {
		return nil, fmt.Errorf("%s: its evaluation has been scored anew; give the run's command again to finish that", dir)
	}
	if !reflect.DeepEqual(&stored.Result, outcome.Result) {
		return nil, fmt.Errorf("%s: the run reports another result than its evaluation", dir)
	}
	if err := outcome.verifyVerdicts(dir); err != nil {
		return nil, err
	}
	if outcome.Lead == nil {
		return []string{stored.Dir}, nil
	}
	if worked, err := lead(dir, outcome.Result.Scoring); err != nil || *worked != *outcome.Lead {
		return nil, cmp.Or(err, fmt.Errorf("%s: the run reports a lead of %v, and its episodes give %v", dir, outcome.Lead, worked))
	}
	return []string{stored.Dir, filepath.Join(dir, baselineFolder)}, nil
}

// EachRollouts is [selfplay.Setup.EachRollouts] for the run in dir, which must have had some self-play.
func EachRollouts(dir string, visit func(selfplay.Rollouts) error) error {
	c, outcome, err := Open(dir)
	if err != nil {
		return err
	}
	if len(outcome.History.Lineages) == 0 {
		return fmt.Errorf("%s: the run has had no self-play", dir)
	}
	training, err := c.Setup(dir)
	if result := outcome.History.Pilot; result != nil {
		training.Rules = result.Chosen
	}
	if err := cmp.Or(err, training.Validate()); err != nil {
		return err
	}
	return training.EachRollouts(outcome.History.History, c.SelfPlay, visit)
}

// verifyVerdicts checks the sealed experiment, and the outcome's copy of its result.
func (o Outcome) verifyVerdicts(dir string) error {
	if o.Sealed == nil && !experiment.Is(filepath.Join(dir, experiment.Subfolder)) {
		return nil
	}
	stored, err := experiment.Open(dir)
	if err != nil {
		return err
	}
	if _, err := stored.Verify(); err != nil {
		return err
	}
	if !reflect.DeepEqual(o.Sealed, &stored.Result) {
		return fmt.Errorf("%s: the run reports other verdicts than its experiment", dir)
	}
	file := filepath.Join(dir, sealedFolder, registrationFile)
	if r, err := experiment.ReadRegistration(file); err != nil || r.Fingerprint != stored.Result.Registration.Fingerprint {
		return cmp.Or(err, fmt.Errorf("%s: it is not the registration that the run was judged by", file))
	}
	return stored.VerifySeals(filepath.Dir(file))
}

// verifyMembers checks the copies at the top of the folder.
func (o Outcome) verifyMembers(training selfplay.Setup) error {
	copies := map[string]string{}
	if stages := o.History.Teaching; len(stages) > 1 {
		copies[TaughtFile] = stages[1].Identity
	}
	if o.Lineage != "" {
		copies[FrozenFile] = selfplay.Best(o.History.Lineages).Frozen.Identity
	}
	for file, identity := range copies {
		if m, err := load(training, file); err != nil || m.Identity() != identity {
			return cmp.Or(err, fmt.Errorf("%s: it is not the member that the run made", filepath.Join(training.Dir, file)))
		}
	}
	return nil
}
