package evaluation

import (
	"iter"

	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/internal/store/logbook"
)

// Endings lists what [Entry.Ending] can return.
func Endings() []string {
	return []string{string(conductor.Agreed), string(conductor.NoAgreement), string(conductor.Answered), FailedEnding}
}

// A Choice picks episodes. The zero value picks all, and each field narrows it.
type Choice = logbook.Choice

// Chosen is [Stored.Entries] for the episodes that a choice picks.
func (s *Stored) Chosen(choice Choice) iter.Seq2[Entry, error] {
	return s.book().Chosen(choice)
}

// First returns the first episode that a choice picks.
func (s *Stored) First(choice Choice) (Entry, error) { return s.book().First(choice) }
