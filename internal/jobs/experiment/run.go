package experiment

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/frugal/frugal/agents/member"
	"github.com/frugal/frugal/agents/players"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/internal/store/seal"
)

// Options say how an experiment is carried out. They never change a figure.
type Options struct {
	Evaluation evaluation.Options
	// Folder, if not nil, says where an evaluation is kept, as [MemberResult.Folder] does.
	Folder func(set string, member int) string
}

// An experiment is a registration in a folder. Its stored form is the folder's recipe.
type experiment struct {
	Registration Registration `json:"registration"`
	// Folders holds the evaluations, by set and then by member.
	Folders [][]string `json:"folders"`

	dir string
}

func newExperiment(dir string, r Registration, folder func(set string, member int) string) experiment {
	if folder == nil {
		folder = func(set string, member int) string { return fmt.Sprintf("%s/member-%d", set, member+1) }
	}
	x := experiment{Registration: r, Folders: make([][]string, len(r.Sets)), dir: dir}
	for i, set := range r.Sets {
		for m := range r.Members {
			x.Folders[i] = append(x.Folders[i], folder(set.Name, m))
		}
	}
	return x
}

// Run carries out the experiment that is registered in a file, and keeps it in
// dir. No board is opened unless every guard and the canary pass. Running it
// again resumes it, and is no second opening.
func Run(ctx context.Context, dir, registration string, options Options) (Result, error) {
	r, err := ReadRegistration(registration)
	if err != nil {
		return Result{}, err
	}
	if err := checkCanary(ctx, options.Evaluation); err != nil {
		return Result{}, err
	}
	admitted, err := r.admit(ctx, filepath.Dir(registration), options.Evaluation)
	if err != nil {
		return Result{}, err
	}

	x := newExperiment(dir, r, options.Folder)
	folder, err := store.OpenFolder(dir, folderFormat, x)
	if err != nil {
		return Result{}, err
	}
	defer folder.Close()
	openings, err := x.open(filepath.Dir(registration), admitted.sets)
	if err != nil {
		return Result{}, err
	}
	if err := x.play(ctx, admitted, options.Evaluation); err != nil {
		return Result{}, err
	}
	result, err := x.judge(openings)
	if err != nil {
		return Result{}, err
	}
	return result, store.WriteFile(folder.Path(resultFile), resultFormat, result)
}

// open logs the opening of each set beside its seal.
func (x experiment) open(registrationDir string, drawn []boards.Set) ([]seal.Opening, error) {
	var sets []seal.Set
	for i, set := range x.Registration.Sets {
		sets = append(sets, seal.Set{Boards: drawn[i], Fingerprint: set.Fingerprint, Folder: filepath.Dir(seal.Within(registrationDir, set.Seal))})
	}
	return seal.OpenSets(x.dir, x.Registration.Fingerprint, sets...)
}

// play runs or resumes every member's evaluation on every set.
func (x experiment) play(ctx context.Context, a admitted, options evaluation.Options) error {
	r := x.Registration
	for i, set := range a.sets {
		for m, team := range a.teams {
			dir := seal.Within(x.dir, x.Folders[i][m])
			source, err := x.keep(m, team, dir)
			if err != nil {
				return err
			}
			recipe := r.recipe(set)
			recipe.Players = players.Both(source)
			result, err := evaluation.Run(ctx, dir, recipe, team, labelled(options, r.Sets[i].Name+", "+r.Members[m].Label()))
			if err != nil {
				return err
			}
			if result.Failed() > 0 {
				return fmt.Errorf("%s: %d episodes failed, and there is no verdict without them; the same command again plays them again", dir, result.Failed())
			}
		}
	}
	return nil
}

func (p Plan) recipe(set boards.Set) evaluation.Recipe {
	return evaluation.Recipe{Boards: set, Arms: p.arms(), Seed: p.PlaySeed}
}

// keep returns a member's source for the evaluation in dir. A member's file is
// copied in, so that the experiment's folder is all that a stranger needs.
func (x experiment) keep(index int, team evaluation.Team, dir string) (source string, err error) {
	source = x.Registration.Members[index].Source
	m, trained := team[0].(*member.Member)
	if !trained || !strings.HasPrefix(source, players.Stored) {
		return source, nil
	}
	file := x.memberFile(index)
	if err := m.Save(file); err != nil {
		return "", err
	}
	file, err = seal.Relative(dir, file)
	return players.Stored + file, err
}

func (x experiment) memberFile(index int) string {
	return filepath.Join(x.dir, "members", fmt.Sprintf("%d.member", index+1))
}

// labelled tells apart the progress of one evaluation from the next.
func labelled(options evaluation.Options, label string) evaluation.Options {
	if report := options.Progress; report != nil {
		options.Progress = func(stage string, done, total int) { report(label+": "+stage, done, total) }
	}
	return options
}
