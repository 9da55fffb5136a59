package experiment

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/frugal/frugal/agents/players"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/internal/store/seal"
)

// Options say how an experiment is carried out. They never change a figure.
type Options struct {
	Evaluation evaluation.Options
	// Named has the chat: and exec: members, as the user has named them again.
	Named *players.Roster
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
	admitted, err := r.admit(ctx, filepath.Dir(registration), options.Named, options.Evaluation)
	if err != nil {
		return Result{}, err
	}

	if err := store.KeepPrivate(dir, append(admitted.files, registration)...); err != nil {
		return Result{}, err
	}
	x := newExperiment(dir, r, options.Folder)
	folder, err := store.OpenFolder(dir, folderFormat, x)
	if err != nil {
		return Result{}, err
	}
	defer folder.Close()
	openings, err := x.open(ctx, admitted)
	if err != nil {
		return Result{}, err
	}
	if err := x.play(ctx, admitted, options.Evaluation); err != nil {
		return Result{}, err
	}
	result, err := x.judge(openings, evaluation.CurrentScoring)
	if err != nil {
		return Result{}, err
	}
	return result, store.WriteFile(folder.Path(resultFile), resultFormat, result)
}

// open logs the opening of each set beside its seal.
func (x experiment) open(ctx context.Context, a admitted) ([]seal.Opening, error) {
	var sets []seal.Set
	for i, set := range x.Registration.Sets {
		sets = append(sets, seal.Set{Boards: a.sets[i], Fingerprint: set.Fingerprint, Folder: filepath.Dir(seal.Within(a.dir, set.Seal))})
	}
	return seal.OpenSets(ctx, x.dir, x.Registration.Fingerprint, sets...)
}

// play runs or resumes every member's evaluation on every set.
func (x experiment) play(ctx context.Context, a admitted, options evaluation.Options) error {
	r := x.Registration
	if err := x.keepMembers(a.dir); err != nil {
		return err
	}
	for i, set := range a.sets {
		for m, team := range a.teams {
			dir := seal.Within(x.dir, x.Folders[i][m])
			source, err := x.source(m, dir)
			if err != nil {
				return err
			}
			recipe := evaluation.Recipe{Game: a.game, Boards: set, Arms: r.Arms, Seed: r.PlaySeed, Players: players.All(a.game, source)}
			var result *evaluation.Stored
			seated := team()
			err = seated.Play(ctx, func() (err error) {
				result, err = evaluation.Run(ctx, dir, recipe, seated.Team, options.Labelled(r.Sets[i].Name+", "+r.Members[m].Label()))
				return err
			}, dir)
			if err != nil {
				return err
			}
			if result.Failed() > 0 {
				return fmt.Errorf("%s: there is no verdict yet: %w", dir, result.Failures())
			}
		}
	}
	return nil
}

// keepMembers copies their files in, so that the experiment's folder is all that a stranger needs.
func (x experiment) keepMembers(registrationDir string) error {
	for i, m := range x.Registration.Members {
		file, stored := strings.CutPrefix(m.Source, players.Stored)
		if !stored {
			continue
		}
		err := store.Replace(x.memberFile(i), func(w io.Writer) error {
			data, err := os.ReadFile(seal.Within(registrationDir, file))
			if err == nil {
				_, err = w.Write(data)
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// source returns a member's, for the evaluation in dir.
func (x experiment) source(index int, dir string) (string, error) {
	if source := x.Registration.Members[index].Source; !strings.HasPrefix(source, players.Stored) {
		return source, nil
	}
	file, err := seal.Relative(dir, x.memberFile(index))
	return players.Stored + file, err
}

func (x experiment) memberFile(index int) string {
	return filepath.Join(x.dir, "members", fmt.Sprintf("%d.member", index+1))
}
