package dialop

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/frugal/frugal/agents/transport"
	"github.com/frugal/frugal/boards"
)

// A Move is the word in a reply's tag.
type Move string

// The moves.
const (
	Message Move = "message"
	Propose Move = "propose"
	Accept  Move = "accept"
	Reject  Move = "reject"
)

// Tag returns the move as a reply writes it.
func (m Move) Tag() string { return "[" + string(m) + "]" }

// An Action is what a reply means, and all of it that a partner hears.
type Action struct {
	Move Move `json:"move"`
	// Text is a message's, on one line so that it cannot pass for several turns.
	Text     string           `json:"text,omitempty"`
	Proposal *boards.Matching `json:"proposal,omitempty"`
}

// String returns the text that [Read] takes, as written, for the same action.
func (a Action) String() string {
	switch a.Move {
	case Message:
		return a.Move.Tag() + " " + a.Text
	case Propose:
		lines := make([]string, boards.Size)
		for cell := range a.Proposal.Cells().All() {
			lines[cell.Paper()] = pairLine(cell)
		}
		return a.Move.Tag() + "\n" + strings.Join(lines, "\n")
	}
	return a.Move.Tag()
}

var (
	tagPattern = regexp.MustCompile(`(?i)\[ *(?:message|propose|accept|reject) *\]`)
	// sentenceBreak ends whatever may stand before a tag that is meant as a move.
	sentenceBreak = regexp.MustCompile("(?:^|[\n.!?:])[\\s*_`>#\"-]*$")

	errNoTag     = errors.New("malformed: the reply has no move; begin it with [message], [propose], [accept] or [reject]")
	errInside    = errors.New("ambiguous: the tag stands inside a sentence; begin the reply with it")
	errDoubt     = errors.New("ambiguous: the words around [accept] may take it back; write [accept] alone")
	errRetracted = errors.New("ambiguous: the words after the proposal may take it back; write the eight pairs alone")
	errNoMessage = errors.New("incomplete: the message is empty")
)

// Read returns the action that a reply names beyond doubt. asWritten is false if
// reasoning, courtesy, letter case or layout had to be cleaned up first.
func Read(reply string) (action Action, asWritten bool, err error) {
	text := strings.TrimSpace(transport.StripThinkTags(reply))
	before, move, after, err := cutTag(text)
	if err != nil {
		return Action{}, false, err
	}
	action = Action{Move: move}
	asWritten = text == strings.TrimSpace(reply) && strings.HasPrefix(text, move.Tag())
	switch move {
	case Message:
		action.Text, err = readMessage(before, after)
	case Propose:
		var matching boards.Matching
		if matching, err = readProposal(after); err == nil && transport.Retracts(after) {
			err = errRetracted
		}
		action.Proposal, asWritten = &matching, asWritten && isPlainProposal(after)
	case Accept, Reject:
		if asWritten = asWritten && after == ""; move == Accept && !transport.OnlyCourtesy(before+" "+after) {
			err = errDoubt
		}
	}
	if err != nil {
		return Action{}, false, err
	}
	return action, asWritten, nil
}

// cutTag finds a reply's one move. A message may mention other tags within its sentences.
func cutTag(text string) (before string, move Move, after string, err error) {
	tags := tagPattern.FindAllStringIndex(text, -1)
	if len(tags) == 0 {
		return "", "", "", errNoTag
	}
	moveAt := func(tag []int) Move {
		return Move(strings.ToLower(strings.ToUpper(strings.Trim(text[tag[0]:tag[1]], "[ ]"))))
	}
	before, move, after = text[:tags[0][0]], moveAt(tags[0]), text[tags[0][1]:]
	for i, tag := range tags[1:] {
		if move != Message || sentenceBreak.MatchString(text[tags[i][1]:tag[0]]) {
			return "", "", "", fmt.Errorf("ambiguous: the reply holds both %s and %s; make one move at a time", move.Tag(), moveAt(tag).Tag())
		}
	}
	if !sentenceBreak.MatchString(before) && (move == Message || !transport.OnlyCourtesy(before)) {
		return "", "", "", errInside
	}
	return before, move, after, nil
}

// readMessage folds a message onto one line, less any emphasis that its tag was wrapped in.
func readMessage(before, after string) (string, error) {
	emphasis := before[len(strings.TrimRight(before, "*_`")):]
	text := strings.Join(strings.Fields(strings.TrimPrefix(after, emphasis)), " ")
	if text == "" {
		return "", errNoMessage
	}
	return text, nil
}
