package logbook

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
)

// A Choice picks episodes. The zero value picks all, and each field narrows it.
type Choice struct {
	Arm    string
	Board  *int
	Ending string
	// Worst keeps only the first of the episodes with the lowest score.
	Worst bool
}

func (c Choice) admits(entry Entry, place Place) bool {
	return (c.Arm == "" || c.Arm == place.Arm) &&
		(c.Board == nil || *c.Board == place.Board) &&
		(c.Ending == "" || c.Ending == entry.Ending()) &&
		(!c.Worst || !entry.Failed())
}

// Chosen is [Book.Entries] for the episodes that a choice picks.
func (b Book[E]) Chosen(choice Choice) iter.Seq2[E, error] {
	return func(yield func(E, error) bool) {
		var none E
		if err := b.checkChoice(choice); err != nil {
			yield(none, err)
			return
		}
		var worst *E
		for entry, err := range b.Entries() {
			switch {
			case err != nil:
				yield(none, err)
				return
			case !choice.admits(entry, b.Place(entry)):
			case !choice.Worst:
				if !yield(entry, nil) {
					return
				}
			case worst == nil || entry.Score() < (*worst).Score():
				worst = new(entry)
			}
		}
		if worst != nil {
			yield(*worst, nil)
		}
	}
}

func (b Book[E]) checkChoice(choice Choice) error {
	switch {
	case choice.Board != nil && (*choice.Board < 0 || *choice.Board >= b.Boards):
		return fmt.Errorf("%s: has no board %d: its boards are 0 to %d", b.Dir, *choice.Board, b.Boards-1)
	case choice.Ending != "" && b.Endings != nil && !slices.Contains(b.Endings, choice.Ending):
		return fmt.Errorf("no ending is named %q: the endings are %q", choice.Ending, b.Endings)
	}
	return b.CheckArm(choice.Arm)
}

// CheckArm returns an error unless the name is empty or one of the book's arms.
func (b Book[E]) CheckArm(name string) error {
	if name == "" || slices.Contains(b.Arms, name) {
		return nil
	}
	return fmt.Errorf("%s: arm %q was not played: its arms are %s", b.Dir, name, strings.Join(b.Arms, ", "))
}

// Export writes a line of JSON for each chosen episode.
func (b Book[E]) Export(ctx context.Context, w io.Writer, choice Choice) error {
	buffered := bufio.NewWriter(w)
	encoder := json.NewEncoder(buffered)
	encoder.SetEscapeHTML(false)
	for entry, err := range b.Chosen(choice) {
		var line any
		if err = cmp.Or(err, ctx.Err()); err == nil {
			line, err = b.Line(entry)
		}
		if err == nil {
			err = encoder.Encode(line)
		}
		if err != nil {
			return cmp.Or(buffered.Flush(), err) // so the output ends with a whole line
		}
	}
	return buffered.Flush()
}

// First returns the first episode that a choice picks.
func (b Book[E]) First(choice Choice) (none E, _ error) {
	for entry, err := range b.Chosen(choice) {
		return entry, err
	}
	return none, errors.New(b.Dir + ": no stored episode fits that choice")
}
