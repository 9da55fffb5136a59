package seal

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/internal/store/logbook"
)

const openingsFile = "openings.zst"

var openingsFormat = store.Format{Name: "experiment openings", Version: 1}

// A Set is sealed boards, with the folder in which their openings are logged.
type Set struct {
	Boards      game.Boards
	Fingerprint string
	Folder      string
}

// OpenSets logs the opening of each set once, for the experiment in dir. The ticket
// is stored first, so that a crash at any point leads back to the same line of the log.
func OpenSets(ctx context.Context, dir, registration string, sets ...Set) ([]Opening, error) {
	file, fingerprints := filepath.Join(dir, openingsFile), make([]string, len(sets))
	for i, set := range sets {
		fingerprints[i] = set.Fingerprint
	}
	openings, err := Openings(dir, registration, fingerprints...)
	if errors.Is(err, fs.ErrNotExist) {
		if _, missing := os.Stat(filepath.Join(dir, logbook.ResultFile)); missing == nil {
			return nil, fmt.Errorf("%s: is gone from a finished folder; restore it, or choose another folder", file)
		}
		ticket := rand.Text()
		for _, set := range sets {
			openings = append(openings, Opening{Visit: Visit{Set: set.Fingerprint, Registration: registration, Ticket: ticket}})
		}
		err = store.WriteFile(file, openingsFormat, openings)
	}
	if err != nil {
		return nil, err
	}
	for i, set := range sets {
		if openings[i].Time != "" {
			// A log that has lost the opening gets it back.
			if _, err := enter(ctx, set.Folder, openings[i]); err != nil {
				return nil, err
			}
			continue
		}
		first, err := game.At(set.Boards, 0)
		if err != nil {
			return nil, err
		}
		line, err := game.AppendLine(nil, first)
		if err != nil {
			return nil, err
		}
		openings[i].FirstBoard = fmt.Sprintf("%x", sha256.Sum256(line))
		openings[i].Listed = set.Boards.Origin().Listed()
		if openings[i].Sample, err = sampleOf(set.Boards); err != nil {
			return nil, err
		}
		if openings[i], err = Open(ctx, set.Folder, openings[i].Visit); err != nil {
			return nil, err
		}
	}
	return openings, store.WriteFile(file, openingsFormat, openings)
}

// sampleOf returns a [Visit.Sample]. A board's [game.Key] is the same under other views, scales or numbering.
func sampleOf(set game.Boards) (string, error) {
	const searched, kept = 10_000, 16
	boards, err := set.Slice(0, min(set.Len(), searched))
	if err != nil {
		return "", err
	}
	marks := make([]string, len(boards))
	for i, board := range boards {
		key, err := game.Key(board)
		if err != nil {
			return "", err
		}
		marks[i] = fmt.Sprintf("%.8x", sha256.Sum256([]byte(key)))
	}
	slices.Sort(marks)
	return strings.Join(marks[:min(len(marks), kept)], " "), nil
}

// Openings returns those that are stored in dir, which must be of this registration and these sets.
func Openings(dir, registration string, fingerprints ...string) (openings []Opening, err error) {
	file := filepath.Join(dir, openingsFile)
	if err := store.ReadFile(file, openingsFormat, &openings); err != nil {
		return nil, err
	}
	sound := len(openings) == len(fingerprints)
	for i := 0; sound && i < len(openings); i++ {
		sound = openings[i].Set == fingerprints[i] && openings[i].Registration == registration
	}
	if !sound {
		return nil, fmt.Errorf("%s: these are the openings of another experiment", file)
	}
	return openings, nil
}
