package seal

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/text/encoding/unicode"
)

// LogFile lists the openings of all the seals in its folder, one a line. It goes
// by fingerprint, so sealing the same boards again does not start a new count.
const LogFile = "openings.jsonl"

// A log is the path of a [LogFile]. One that is missing is empty.
type log string

type line struct {
	Visit
	// Elsewhere has the earlier visits that only the account's log held, so that
	// this log gives the same answer on any machine.
	Elsewhere  []Visit `json:"elsewhere,omitempty"`
	FolderOnly bool    `json:"folder_only,omitempty"`
}

func (l log) read() (lines []line, err error) {
	text, err := os.ReadFile(string(l))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if text, err = unicode.UTF8BOM.NewDecoder().Bytes(text); err != nil {
		return nil, fmt.Errorf("%s: %w", l, err)
	}
	for decoder := json.NewDecoder(bytes.NewReader(text)); ; {
		start := len(text) - len(bytes.TrimLeft(text[decoder.InputOffset():], " \t\r\n"))
		var next line
		err := decoder.Decode(&next)
		if errors.Is(err, io.EOF) {
			return lines, nil
		}
		if err == nil && (next.Set == "" || next.Time == "") {
			err = errors.New("it needs a time and a set")
		}
		if err != nil {
			number := 1 + bytes.Count(text[:start], []byte("\n"))
			return nil, fmt.Errorf("%s:%d: this is no record of an opening (%w); mend the line, or restore the log", l, number, err)
		}
		lines = append(lines, next)
	}
}

// before finds the first visit to the same boards that is wanted, if any, and lists those that came before it.
func (l log) before(boards Visit, wanted func(Visit) bool) (found *line, earlier []Visit, err error) {
	lines, err := l.read()
	for _, each := range lines {
		if !each.sameBoards(boards) {
			continue
		}
		if earlier = append(earlier, each.Elsewhere...); wanted(each.Visit) {
			found = &each
			break
		}
		earlier = append(earlier, each.Visit)
	}
	slices.SortStableFunc(earlier, func(a, b Visit) int { return cmp.Compare(a.Time, b.Time) })
	return found, earlier, err
}

func (l log) add(next line) error {
	text, err := json.Marshal(next)
	if err != nil {
		return err
	}
	file, err := os.OpenFile(string(l), os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return fmt.Errorf("a sealed set is not opened unless that can be logged: %w", err)
	}
	old, err := io.ReadAll(file)
	if len(old) > 0 && !bytes.HasSuffix(old, []byte("\n")) {
		text = append([]byte("\n"), text...)
	}
	if err == nil {
		_, err = file.Write(append(text, '\n'))
	}
	return cmp.Or(err, file.Sync(), file.Close())
}

// Visits returns all that the log in dir holds.
func Visits(dir string) (visits []Visit, err error) {
	lines, err := log(filepath.Join(dir, LogFile)).read()
	for _, each := range lines {
		visits = append(visits, each.Visit)
	}
	return visits, err
}
