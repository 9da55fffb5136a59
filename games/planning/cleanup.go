package planning

import (
	"regexp"
	"slices"
	"strings"

	"github.com/frugal/frugal/agents/transport"
	"github.com/frugal/frugal/games/planning/booking"
)

// respellings bring lower-case text to the spelling of records, in order.
var respellings = []struct {
	pattern *regexp.Regexp
	with    string
}{
	// A fence and its label, LaTeX's boxes, and other layout.
	{regexp.MustCompile("(?m)```\\w*$|\\\\(?:boxed|text(?:tt|bf)?)\\b|[][(){}*`\"“”,;$→]|->|^\\s*[-•>#]+ "), " "},
	// What comes before a line that is marked as the record is reasoning.
	{regexp.MustCompile(`(?s)\A(?:.*?\n)?? *(?:my |final )?record *:`), ""},
	// A sentence that only presents it.
	{regexp.MustCompile(`(?m)(^|\. ) *(?:(?:so|thus|therefore) +)?(?:the|my) +(?:final +)?(?:answer|record|candidate|itinerary|move) +is\b:?`), "$1 "},
	{regexp.MustCompile(`\b(?:statements?|questions?) *: *none\b|\b(?:candidate|move|statements?|questions?) *:`), " "},
	{regexp.MustCompile(`\b(budget|wish|type) *: *`), "$1:"},
	{regexp.MustCompile(` *: *([-+]\w)`), ":$1"},
	{regexp.MustCompile(` *= *`), "="},
	{regexp.MustCompile(` +\?`), "?"},
	{regexp.MustCompile(`(\bp\d+=)\+`), "$1"},
	{regexp.MustCompile(`\bi (propose|accept|reject)\b`), "$1"},
	{regexp.MustCompile(`\b(none|propose)[\s:]+(s\d+\s+s\d+\s+s\d+)\b`), "$2 $1"},
}

// phraseEnd leaves alone the point in a rating, and the mark of a strict preference.
var phraseEnd = regexp.MustCompile(`\n|[.:](?:\s|$)`)

// CleanUp respells a reply as a record, if it holds one and otherwise only courtesy. It adds, drops and
// chooses nothing of the record. Any other reply is returned as it is, to be refused.
func (Rulebook) CleanUp(reply string) string {
	if _, err := booking.ParseRecord(reply); err == nil {
		return reply
	}
	text := strings.ToLower(reply)
	for _, r := range respellings {
		text = r.pattern.ReplaceAllString(text, r.with)
	}
	text = strings.Join(slices.DeleteFunc(phraseEnd.Split(text, -1), transport.OnlyCourtesy), " ")
	if _, err := booking.ParseRecord(text); err != nil {
		return reply
	}
	return strings.Join(strings.Fields(text), " ")
}

// Check returns why a reply would be illegal, or nil.
func (Rulebook) Check(seen booking.Observation, text string) error {
	record, err := booking.ParseRecord(text)
	if err != nil {
		return err
	}
	return seen.Check(record)
}
