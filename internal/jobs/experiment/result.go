package experiment

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/internal/store/seal"
)

// Subfolder is where a larger run keeps its experiment.
const Subfolder = "e1"

const (
	resultFile = "result.zst"
)

var (
	folderFormat = store.Format{Name: "experiment", Version: 1}
	resultFormat = store.Format{Name: "experiment result", Version: 1}
)

// A Result is what a registered experiment found.
type Result struct {
	// Digest covers the digests of all the evaluations.
	Digest       string       `json:"digest"`
	Registration Registration `json:"registration"`
	// Sets are judged apart, and never pooled.
	Sets []SetResult `json:"sets"`
}

// A SetResult is what was found on one sealed set. Lists by member follow the
// order of the registration.
type SetResult struct {
	Name    string       `json:"name"`
	Boards  int          `json:"boards"`
	Opening seal.Opening `json:"opening"`

	Verdicts []evaluation.Judgement `json:"verdicts"`
	// Beside holds the plan's other comparisons, with plain 95% intervals.
	Beside []evaluation.Finding `json:"beside"`
	// Bounds are means over the set, and nil for a game with no solver.
	Bounds  *game.Bounds   `json:"bounds"`
	Members []MemberResult `json:"members"`
}

// A MemberResult is one member's evaluation on one set.
type MemberResult struct {
	// Folder holds the evaluation. It is named from the experiment's, with slashes.
	Folder string            `json:"folder"`
	Result evaluation.Result `json:"result"`
	// Rounds holds each arm's mean score of raw candidates, by round.
	Rounds map[string][]float64 `json:"rounds"`
}

// Stored is a finished experiment in a folder.
type Stored struct {
	Dir    string
	Result Result
}

// Is reports whether dir holds an experiment, finished or not.
func Is(dir string) bool { return store.IsFolderOf(dir, folderFormat) }

// Open reads the result of the experiment in dir, or in its [Subfolder] if dir
// holds a larger run. If neither holds one, the error satisfies
// errors.Is(err, fs.ErrNotExist).
func Open(dir string) (*Stored, error) {
	stored := &Stored{Dir: dir}
	if !Is(dir) {
		if stored.Dir = filepath.Join(dir, Subfolder); !Is(stored.Dir) {
			return nil, fmt.Errorf("%s: holds no registered experiment: %w", dir, fs.ErrNotExist)
		}
	}
	err := store.ReadFile(filepath.Join(stored.Dir, resultFile), resultFormat, &stored.Result)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%s: %w", stored.Dir, evaluation.ErrUnfinished)
	}
	if err != nil {
		return nil, err
	}
	return stored, nil
}

// Evaluation opens the episodes behind one member's result.
func (s *Stored) Evaluation(m MemberResult) (*evaluation.Stored, error) {
	return evaluation.Open(filepath.Join(s.Dir, filepath.FromSlash(m.Folder)))
}
