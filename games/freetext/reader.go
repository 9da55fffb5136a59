package freetext

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/frugal/frugal/agents/replytext"
)

// Rules is what --rules calls the benchmark's own, and the name of their one arm.
const Rules = "dialop"

// A Move is the word in a reply's tag.
type Move string

// The moves of every game. A game may have others.
const (
	Message Move = "message"
	Propose Move = "propose"
	Accept  Move = "accept"
	Reject  Move = "reject"
)

// Silence is the text of a message that has been muted, since an empty one would not pass the turn.
const Silence = "..."

// Tag returns the move as a reply writes it.
func (m Move) Tag() string { return "[" + string(m) + "]" }

// Responds reports whether the move answers a proposal.
func (m Move) Responds() bool { return m == Accept || m == Reject }

// A Reading is the move that a reply makes.
type Reading struct {
	Move Move
	// Text follows the tag. A proposal's is as it was written, and a response has none.
	// Any other is on one line, so that it cannot pass for several turns.
	Text string
	// AsWritten is false if reasoning, courtesy, letter case or layout had to be cleaned up first.
	AsWritten bool
}

// A Reader finds the move in a reply.
type Reader struct {
	tags     *regexp.Regexp
	errNoTag error
}

// NewReader returns the reader of the four usual moves, and of any further ones, which take text as a message does.
func NewReader(further ...Move) Reader {
	var words, tags []string
	for _, move := range append([]Move{Message, Propose, Accept, Reject}, further...) {
		words, tags = append(words, regexp.QuoteMeta(string(move))), append(tags, move.Tag())
	}
	last := len(tags) - 1
	return Reader{
		regexp.MustCompile(`(?i)\[ *(?:` + strings.Join(words, "|") + `) *\]`),
		fmt.Errorf("malformed: the reply has no move; begin it with %s or %s", strings.Join(tags[:last], ", "), tags[last]),
	}
}

var (
	// sentenceBreak ends whatever may stand before a tag that is meant as a move.
	sentenceBreak = regexp.MustCompile("(?:^|[\n.!?:])[\\s*_`>#\"-]*$")

	errInside = errors.New("ambiguous: the tag stands inside a sentence; begin the reply with it")
	errDoubt  = errors.New("ambiguous: the words around [accept] may take it back; write [accept] alone")
)

// Read returns the move that a reply makes beyond doubt. The game reads a proposal's text, and
// should refuse one that [replytext.Retracts].
func (r Reader) Read(reply string) (Reading, error) {
	text := strings.TrimSpace(replytext.StripThinkTags(reply))
	before, move, after, err := r.cutTag(text)
	if err != nil {
		return Reading{}, err
	}
	reading := Reading{Move: move, AsWritten: text == strings.TrimSpace(reply) && strings.HasPrefix(text, move.Tag())}
	switch {
	case move == Propose:
		reading.Text = after
	case move == Accept && !replytext.OnlyCourtesy(before+" "+after):
		return Reading{}, errDoubt
	case move.Responds():
		reading.AsWritten = reading.AsWritten && after == ""
	default:
		emphasis := before[len(strings.TrimRight(before, "*_`")):] // that the tag was wrapped in
		if reading.Text = strings.Join(strings.Fields(strings.TrimPrefix(after, emphasis)), " "); reading.Text == "" {
			return Reading{}, fmt.Errorf("incomplete: the %s is empty", move)
		}
	}
	return reading, nil
}

// cutTag finds a reply's one move. A message may mention other tags within its sentences.
func (r Reader) cutTag(text string) (before string, move Move, after string, err error) {
	tags := r.tags.FindAllStringIndex(text, -1)
	if len(tags) == 0 {
		return "", "", "", r.errNoTag
	}
	moveAt := func(tag []int) Move {
		return Move(strings.ToLower(strings.ToUpper(strings.Trim(text[tag[0]:tag[1]], "[ ]"))))
	}
	before, move, after = text[:tags[0][0]], moveAt(tags[0]), text[tags[0][1]:]
	prose := move != Propose && !move.Responds()
	for i, tag := range tags[1:] {
		if !prose || sentenceBreak.MatchString(text[tags[i][1]:tag[0]]) {
			return "", "", "", fmt.Errorf("ambiguous: the reply holds both %s and %s; make one move at a time", move.Tag(), moveAt(tag).Tag())
		}
	}
	if !sentenceBreak.MatchString(before) && (prose || !replytext.OnlyCourtesy(before)) {
		return "", "", "", errInside
	}
	return before, move, after, nil
}
