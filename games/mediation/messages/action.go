package messages

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/frugal/frugal/agents/replytext"
	"github.com/frugal/frugal/games/freetext"
	"github.com/frugal/frugal/games/mediation/flights"
)

// An Action is what a reply means.
type Action struct {
	Move freetext.Move `json:"move"`
	// Room is where a message or a response is heard.
	Room     int           `json:"room"`
	Text     string        `json:"text,omitempty"`
	Proposal *flights.Pair `json:"proposal,omitempty"`
}

// Spell returns the text that [Read] takes from a seat, as written, for the action.
func (a Action) Spell(seat int) string {
	switch {
	case a.Move == freetext.Propose:
		return fmt.Sprintf("all: %s user 0: id %d, user 1: id %d", a.Move.Tag(), a.Proposal[0], a.Proposal[1])
	case a.Move != freetext.Message:
		return a.Move.Tag()
	case seat == flights.Assistant:
		return fmt.Sprintf("%d: %s %s", a.Room, a.Move.Tag(), a.Text)
	}
	return a.Move.Tag() + " " + a.Text
}

const addressee = `(?:to )?(?:user ?)?(0|1|all)[*_]* *:[\s*_]*`

var (
	tags = freetext.NewReader()
	// The benchmark puts the addressee before the tag. Models often put it after.
	beforeTag = regexp.MustCompile(`(?im)^[\s*_>"` + "`" + `-]*` + addressee + `\[`)
	afterTag  = regexp.MustCompile(`(?i)^` + addressee)

	choice = regexp.MustCompile(`(?i)\buser ?([01])[\s*_:=]+(?:flight *)?(?:id[ :=]*|f|#)?(\d{1,3})\b`)
	remark = regexp.MustCompile(`\([^()\n]*\)`)
	naming = regexp.MustCompile(`(?i)\b(?:user|flight|id|f|or)[ #]*\d`)

	errAddressee = errors.New("incomplete: name one user before the message, as in 0: [message] Hello")
	errProposal  = errors.New("malformed: name one flight for each user and no other number, as in all: [propose] user 0: id 3, user 1: id 17")
	errRetracted = errors.New("ambiguous: the words after the proposal may take it back; write the two flights alone")
)

// Read returns the action that a seat's reply names beyond doubt. asWritten is false
// if reasoning, courtesy, letter case or layout had to be cleaned up first.
func Read(reply string, seat int) (action Action, asWritten bool, err error) {
	text, to := replytext.StripThinkTags(reply), ""
	if at := beforeTag.FindStringSubmatchIndex(text); seat == flights.Assistant && at != nil && !strings.Contains(text[:at[0]], "[") {
		to, text = text[at[2]:at[3]], text[:at[0]]+text[at[1]-1:]
	}
	r, err := tags.Read(text)
	action = Action{Move: r.Move}
	switch {
	case err != nil:
	case r.Move == freetext.Propose:
		action.Proposal, err = readProposal(r.Text)
	case seat != flights.Assistant:
		action.Room, action.Text = seat, r.Text
	case r.Move == freetext.Message:
		action.Room, action.Text, err = address(to, r.Text)
	}
	if err != nil {
		return Action{}, false, err
	}
	return action, strings.Join(strings.Fields(reply), " ") == action.Spell(seat), nil
}

// address returns the room of the assistant's message, and its text.
func address(to, text string) (room int, _ string, err error) {
	if found := afterTag.FindStringSubmatch(text); to == "" && found != nil {
		to, text = found[1], text[len(found[0]):]
	}
	if room, err = strconv.Atoi(to); err != nil || text == "" {
		return 0, "", errAddressee
	}
	return room, text, nil
}

// readProposal takes other words as courtesy, unless they hold a number and so might amend the flights.
func readProposal(text string) (*flights.Pair, error) {
	if replytext.Retracts(text) {
		return nil, errRetracted
	}
	text = remark.ReplaceAllStringFunc(text, func(aside string) string {
		if naming.MatchString(aside) {
			return aside
		}
		return " "
	})
	found := choice.FindAllStringSubmatch(text, -1)
	if len(found) != flights.Users || found[0][1] == found[1][1] || strings.ContainsAny(choice.ReplaceAllString(text, " "), "0123456789") {
		return nil, errProposal
	}
	var p flights.Pair
	for _, parts := range found {
		p[parts[1][0]-'0'], _ = strconv.Atoi(parts[2]) // three digits at most
	}
	return &p, nil
}
