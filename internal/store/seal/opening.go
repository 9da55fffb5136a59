package seal

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A Visit is one look at a sealed set.
type Visit struct {
	// Time is in UTC, as in RFC 3339.
	Time string `json:"time"`
	// Set and Registration are fingerprints.
	Set          string `json:"set"`
	Registration string `json:"registration"`
	// FirstBoard is the fingerprint of that board alone, which a longer or shorter seal of the same boards shares.
	// A task lists those of several documents, with spaces between, and sharing one is enough.
	FirstBoard string `json:"first_board,omitempty"`
	// Sample has the lowest fingerprints of the set's boards, some of which survive reordering or thinning
	// its file. It counts only if one set is Listed, since a small game's draws come out alike by chance.
	Sample string `json:"sample,omitempty"`
	Listed bool   `json:"listed,omitempty"`
	// Ticket tells a resumption from a repeat, among the visits in one folder's log.
	Ticket string `json:"ticket"`
}

func (v Visit) sameBoards(other Visit) bool {
	return v.Set == other.Set || share(v.FirstBoard, other.FirstBoard) || (v.Listed || other.Listed) && share(v.Sample, other.Sample)
}

func share(some, others string) bool {
	return slices.ContainsFunc(strings.Fields(some), func(one string) bool { return slices.Contains(strings.Fields(others), one) })
}

// An Opening is an experiment's visit to a sealed set.
type Opening struct {
	Visit
	// Earlier lists the set's openings before this one. Any makes it a repeat.
	Earlier []Visit `json:"earlier,omitempty"`
	// FolderOnly is set if the account had no log, so that openings from other folders went unseen.
	FolderOnly bool `json:"folder_only,omitempty"`
}

// String says whether the opening is the first, and otherwise what went before.
func (o Opening) String() string {
	switch {
	case len(o.Earlier) == 0 && o.FolderOnly:
		return fmt.Sprintf("first in its folder's log, %s; other folders are unknown, with no home to log in (set %s)", o.Time, accountVariable)
	case len(o.Earlier) == 0:
		return "first opening, " + o.Time
	}
	under := "this registration"
	if slices.ContainsFunc(o.Earlier, func(v Visit) bool { return v.Registration != o.Registration }) {
		under = "another registration"
	}
	return fmt.Sprintf("REPEAT: opening %d, %s; opened before under %s, first on %s", len(o.Earlier)+1, o.Time, under, o.Earlier[0].Time)
}

// Open logs a visit in the folder of a seal and for the context's [Account], unless the
// folder's log has its ticket. An earlier visit in either log makes it a repeat.
func Open(ctx context.Context, dir string, visit Visit) (Opening, error) {
	visit.Time = ""
	return enter(ctx, dir, Opening{Visit: visit})
}

// enter adds an opening to each log that lacks it. One without a time is new.
func enter(ctx context.Context, dir string, o Opening) (Opening, error) {
	account, release, err := lockAccount(ctx)
	homeless := errors.Is(err, errNoHome)
	if err != nil && !homeless {
		return Opening{}, err
	}
	defer release()
	var known []Visit
	if account != "" {
		if _, known, err = account.before(o.Visit, func(Visit) bool { return false }); err != nil {
			return Opening{}, err
		}
	}

	folder, sameTicket := log(filepath.Join(dir, LogFile)), func(v Visit) bool { return v.Ticket == o.Ticket }
	logged, earlier, err := folder.before(o.Visit, sameTicket)
	if err == nil && logged == nil {
		if o.Time == "" {
			o.Time, o.Earlier, o.FolderOnly = time.Now().UTC().Format(time.RFC3339), known, homeless
		}
		if err := folder.add(line{o.Visit, without(o.Earlier, earlier), o.FolderOnly}); err != nil {
			return Opening{}, err
		}
		// Reading back settles the order of two openings at the same moment.
		logged, earlier, err = folder.before(o.Visit, sameTicket)
	}
	if err != nil {
		return Opening{}, err
	}
	if logged == nil {
		return Opening{}, fmt.Errorf("%s: was changed while an opening was being logged", folder)
	}
	o = Opening{logged.Visit, earlier, logged.FolderOnly}
	if account != "" {
		// The account also learns of what was logged without it.
		for _, visit := range without(append(slices.Clone(earlier), o.Visit), known) {
			if err := account.add(line{Visit: visit}); err != nil {
				return Opening{}, err
			}
		}
	}
	return o, nil
}

// CheckLogged returns an error unless the log in dir holds the opening.
func (o Opening) CheckLogged(dir string) error {
	folder := log(filepath.Join(dir, LogFile))
	logged, _, err := folder.before(o.Visit, func(v Visit) bool { return v == o.Visit })
	if err == nil && logged == nil {
		err = fmt.Errorf("%s: is gone, or lacks the opening of %s; restore it, or give the command again to log that opening anew", folder, o.Time)
	}
	return err
}

// without takes each of some out of all once, since two folders' visits can be equal to the second.
func without(all, some []Visit) []Visit {
	all = slices.Clone(all)
	for _, visit := range some {
		if at := slices.Index(all, visit); at >= 0 {
			all = slices.Delete(all, at, at+1)
		}
	}
	return all
}
