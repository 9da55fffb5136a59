package dialop

import (
	"errors"
	"strings"

	"github.com/frugal/frugal/agents/replytext"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/games/freetext"
)

// An Action is what a reply means, and all of it that a partner hears.
type Action struct {
	Move freetext.Move `json:"move"`
	// Text is a message's, on one line so that it cannot pass for several turns.
	Text     string           `json:"text,omitempty"`
	Proposal *boards.Matching `json:"proposal,omitempty"`
}

// String returns the text that [Read] takes, as written, for the same action.
func (a Action) String() string {
	switch a.Move {
	case freetext.Message:
		return a.Move.Tag() + " " + a.Text
	case freetext.Propose:
		lines := make([]string, boards.Size)
		for cell := range a.Proposal.Cells().All() {
			lines[cell.Paper()] = pairLine(cell)
		}
		return a.Move.Tag() + "\n" + strings.Join(lines, "\n")
	}
	return a.Move.Tag()
}

var (
	tags         = freetext.NewReader()
	errRetracted = errors.New("ambiguous: the words after the proposal may take it back; write the eight pairs alone")
)

// Read returns the action that a reply names beyond doubt. asWritten is false if
// reasoning, courtesy, letter case or layout had to be cleaned up first.
func Read(reply string) (action Action, asWritten bool, err error) {
	r, err := tags.Read(reply)
	if r.Move != freetext.Propose {
		return Action{Move: r.Move, Text: r.Text}, r.AsWritten, err
	}
	matching, err := readProposal(r.Text)
	if err == nil && replytext.Retracts(r.Text) {
		err = errRetracted
	}
	if err != nil {
		return Action{}, false, err
	}
	return Action{Move: r.Move, Proposal: &matching}, r.AsWritten && isPlainProposal(r.Text), nil
}
