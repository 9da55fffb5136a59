package e1

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"github.com/frugal/frugal/agents/member"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/internal/players"
	"github.com/frugal/frugal/internal/seal"
	"github.com/frugal/frugal/internal/store"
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

// open logs the opening of each set once. The ticket is stored first, so that a
// crash at any point leads back to the same line of the log.
func (x experiment) open(registrationDir string, sets []boards.Set) (openings []seal.Opening, err error) {
	file := filepath.Join(x.dir, openingsFile)
	if err = store.ReadFile(file, openingsFormat, &openings); errors.Is(err, fs.ErrNotExist) {
		ticket := rand.Text()
		for _, set := range x.Registration.Sets {
			openings = append(openings, seal.Opening{Visit: seal.Visit{Set: set.Fingerprint, Registration: x.Registration.Fingerprint, Ticket: ticket}})
		}
		err = store.WriteFile(file, openingsFormat, openings)
	}
	if err == nil {
		err = x.checkOpenings(openings)
	}
	if err != nil {
		return nil, err
	}
	for i, set := range x.Registration.Sets {
		if openings[i].Time != "" {
			continue
		}
		first, err := sets[i].At(0)
		if err != nil {
			return nil, err
		}
		if openings[i].FirstBoard, err = boards.Listed("", []boards.Board{first}).Fingerprint(); err != nil {
			return nil, err
		}
		if openings[i], err = seal.Open(filepath.Dir(within(registrationDir, set.Seal)), openings[i].Visit); err != nil {
			return nil, err
		}
	}
	return openings, store.WriteFile(file, openingsFormat, openings)
}

func (x experiment) checkOpenings(openings []seal.Opening) error {
	r := x.Registration
	sound := len(openings) == len(r.Sets)
	for i := 0; sound && i < len(openings); i++ {
		sound = openings[i].Set == r.Sets[i].Fingerprint && openings[i].Registration == r.Fingerprint
	}
	if !sound {
		return fmt.Errorf("%s: these are the openings of another experiment", filepath.Join(x.dir, openingsFile))
	}
	return nil
}

// play runs or resumes every member's evaluation on every set.
func (x experiment) play(ctx context.Context, a admitted, options evaluation.Options) error {
	r := x.Registration
	for i, set := range a.sets {
		for m, team := range a.teams {
			dir := within(x.dir, x.Folders[i][m])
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
	file := within(x.dir, path.Join("members", fmt.Sprintf("%d.member", index+1)))
	if err := m.Save(file); err != nil {
		return "", err
	}
	file, err = relative(dir, file)
	return players.Stored + file, err
}

// labelled tells apart the progress of one evaluation from the next.
func labelled(options evaluation.Options, label string) evaluation.Options {
	if report := options.Progress; report != nil {
		options.Progress = func(stage string, done, total int) { report(label+": "+stage, done, total) }
	}
	return options
}
