package evaluation

import (
	"iter"

	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/internal/store/logbook"
)

var endings = []string{string(conductor.Agreed), string(conductor.NoAgreement), string(conductor.Answered), FailedEnding}

// A Choice picks episodes. The zero value picks all, and each field narrows it.
type Choice struct {
	Arm   string
	Board *int
	// Ending is as [Entry.Ending] spells it.
	Ending string
	// Worst keeps only the first of the episodes with the lowest score.
	Worst bool
}

// Chosen is [Stored.Entries] for the episodes that a choice picks.
func (s *Stored) Chosen(choice Choice) iter.Seq2[Entry, error] {
	return s.book().Chosen(logbook.Choice(choice))
}
