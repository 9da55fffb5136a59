package seal

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// LogFile lists the openings of all the seals in its folder, one a line. It goes
// by fingerprint, so sealing the same boards again does not start a new count.
const LogFile = "openings.jsonl"

// A Visit is one line of the log.
type Visit struct {
	// Time is in UTC, as in RFC 3339.
	Time string `json:"time"`
	// Set and Registration are fingerprints.
	Set          string `json:"set"`
	Registration string `json:"registration"`
	// FirstBoard is the fingerprint of that board alone, which a longer or shorter seal of the same boards shares.
	FirstBoard string `json:"first_board,omitempty"`
	// Ticket is drawn once for an experiment's folder, and tells a resumption from a repeat.
	Ticket string `json:"ticket"`
}

// An Opening is an experiment's visit to a sealed set.
type Opening struct {
	Visit
	// Earlier lists the set's openings before this one. Any makes it a repeat.
	Earlier []Visit `json:"earlier,omitempty"`
}

// String says whether the opening is the first, and otherwise what went before.
func (o Opening) String() string {
	if len(o.Earlier) == 0 {
		return "first opening, " + o.Time
	}
	under := "this registration"
	if slices.ContainsFunc(o.Earlier, func(v Visit) bool { return v.Registration != o.Registration }) {
		under = "another registration"
	}
	return fmt.Sprintf("REPEAT: opening %d, %s; opened before under %s, first on %s", len(o.Earlier)+1, o.Time, under, o.Earlier[0].Time)
}

// Open logs a visit in the folder of a seal, unless its ticket is already there.
func Open(dir string, visit Visit) (Opening, error) {
	log := filepath.Join(dir, LogFile)
	opening, logged, err := findOpening(log, visit)
	if err != nil || logged {
		return opening, err
	}
	visit.Time = time.Now().UTC().Format(time.RFC3339)
	file, err := os.OpenFile(log, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return Opening{}, fmt.Errorf("a sealed set is not opened unless that can be logged: %w", err)
	}
	if err := cmp.Or(json.NewEncoder(file).Encode(visit), file.Sync(), file.Close()); err != nil {
		return Opening{}, err
	}
	// Reading back settles the order of two openings at the same moment.
	opening, _, err = findOpening(log, visit)
	return opening, err
}

func findOpening(log string, wanted Visit) (opening Opening, logged bool, err error) {
	text, err := os.ReadFile(log)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return opening, false, err
	}
	number := 0
	for line := range bytes.Lines(text) {
		number++
		var visit Visit
		switch err := json.Unmarshal(line, &visit); {
		case err != nil:
			return opening, false, fmt.Errorf("%s:%d: this is no record of an opening (%w); restore the log from version control", log, number, err)
		case visit.Set != wanted.Set && (visit.FirstBoard == "" || visit.FirstBoard != wanted.FirstBoard):
		case visit.Ticket == wanted.Ticket:
			opening.Visit = visit
			return opening, true, nil
		default:
			opening.Earlier = append(opening.Earlier, visit)
		}
	}
	return opening, false, nil
}
