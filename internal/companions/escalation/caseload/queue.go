package caseload

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/companions/escalation"
	"github.com/frugal/frugal/internal/store"
)

const decisionsFile = "decisions.zst"

var decisionsFormat = store.Format{Name: "cascade decisions", Version: 1}

// A Decision is a person's on one task. A later one takes its place, and the log keeps both.
type Decision struct {
	ID string `json:"id"`
	// Answer is nil if the person rejects the task.
	Answer *string `json:"answer"`
	Note   string  `json:"note,omitempty"`
}

// A Standing is a case of the first arm, with any decision on it.
type Standing struct {
	Case
	Decision *Decision `json:"decision,omitempty"`
}

// Waits reports whether the case is in the queue.
func (s Standing) Waits() bool {
	return s.Decision == nil && (s.Ending == escalation.Escalated || s.Ending == escalation.Rejected)
}

// Final returns the answer that stands, or nil, and whether "check", "judge" or "person" decided so. Nobody has for a case that waits or failed.
func (s Standing) Final() (answer *string, by string) {
	switch {
	case s.Decision != nil:
		return s.Decision.Answer, "person"
	case s.By != "":
		return s.Answer, s.By
	}
	return nil, ""
}

// Standings returns each task's standing in the cascade in dir, and a warning if it has not finished.
func Standings(dir string) (all []Standing, warning, err error) {
	stored, err := Open(dir)
	if err != nil {
		return nil, nil, err
	}
	decisions, err := readDecisions(dir)
	if err != nil {
		return nil, nil, err
	}
	for c, err := range cases(stored, stored.Recipe.Arms[0]) {
		if err != nil {
			return nil, nil, err
		}
		all = append(all, Standing{c, decisions[c.Name]})
	}
	return all, cmp.Or(stored.Finished(), stored.Failures()), nil
}

func readDecisions(dir string) (map[string]*Decision, error) {
	path, latest := filepath.Join(dir, decisionsFile), map[string]*Decision{}
	for d, err := range store.Records[Decision](path, decisionsFormat) {
		if errors.Is(err, fs.ErrNotExist) {
			break
		} else if err != nil {
			return nil, err
		}
		latest[d.ID] = &d
	}
	return latest, store.CheckClosed(path)
}

// Settle stores a decision, and returns how many cases still wait. With keep, its answer is the case's last.
func Settle(dir string, d Decision, keep bool) (waiting int, err error) {
	all, _, err := Standings(dir)
	if err != nil {
		return 0, err
	}
	at := slices.IndexFunc(all, func(s Standing) bool { return s.Name == d.ID && s.Ending != game.Failed })
	switch {
	case at < 0:
		return 0, fmt.Errorf("%s: has no finished task with the id %q", dir, d.ID)
	case keep && all[at].Answer == nil:
		return 0, fmt.Errorf("%s: the task %q has no answer to accept: give one with --answer", dir, d.ID)
	case keep:
		d.Answer = all[at].Answer
	}
	folder, err := store.Lock(dir)
	if err != nil {
		return 0, err
	}
	defer folder.Close()
	log, err := store.OpenLog[Decision](folder.Path(decisionsFile), decisionsFormat, nil)
	if err != nil {
		return 0, err
	}
	all[at].Decision = &d
	return len(slices.DeleteFunc(all, func(s Standing) bool { return !s.Waits() })), cmp.Or(log.Append(d), log.Close())
}
