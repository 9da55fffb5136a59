package chat

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/frugal/frugal/agents/replytext"
	"github.com/frugal/frugal/games/freetext"
	"github.com/frugal/frugal/games/planning/search"
	"github.com/frugal/frugal/games/planning/trip"
)

// The moves that Planning adds. Both are private.
const (
	Think freetext.Move = "think"
	Tool  freetext.Move = "tool"
)

// null leaves a stop of a proposal empty.
const null = "NULL"

// An Action is what a reply means.
type Action struct {
	Move freetext.Move `json:"move"`
	// Text is a message, a thought, a search, or a proposal's names with commas between them. It is on one line.
	Text string `json:"text,omitempty"`
	// Proposal has the positions of those names, once the game has found them.
	Proposal *trip.Itinerary `json:"proposal,omitempty"`
}

// Proposal returns the action that proposes sites by name.
func Proposal(names ...string) Action {
	return Action{Move: freetext.Propose, Text: strings.Join(names, ", ")}
}

// String returns the text that [Read] takes, as written, for the same action.
func (a Action) String() string {
	if a.Move == freetext.Propose {
		return a.Move.Tag() + " [" + a.Text + "]"
	}
	return strings.TrimSpace(a.Move.Tag() + " " + a.Text)
}

var (
	reader = freetext.NewReader(Tool)

	opensThought  = regexp.MustCompile(`(?i)^\s*\[think\]`)
	closesThought = regexp.MustCompile(`(?i)[\[<]/(?:think|thought|reasoning)`)
	list          = regexp.MustCompile(`(?s)^([^\[]*)\[(.*)\]([^\]]*)$`)

	errNoList    = errors.New("incomplete: a proposal lists three sites, as in [propose] [name, name, name]; NULL leaves a stop empty")
	errRetracted = errors.New("ambiguous: the words beside the proposal may change it; write the list alone, and say more in a [message]")
)

// IsThought reports whether a reply is the move [think], and not reasoning before another move.
func IsThought(reply string) bool {
	return opensThought.MatchString(reply) && !closesThought.MatchString(reply)
}

// Read returns the action that a reply names beyond doubt. asWritten is false if
// reasoning, courtesy, letter case or layout had to be cleaned up first.
func Read(reply string) (action Action, asWritten bool, err error) {
	thought := IsThought(reply)
	if thought { // the reader would take it for reasoning, and drop it
		reply = opensThought.ReplaceAllLiteralString(reply, freetext.Message.Tag())
	}
	reading, err := reader.Read(reply)
	action, asWritten = Action{Move: reading.Move, Text: reading.Text}, reading.AsWritten
	switch {
	case thought && (err != nil || reading.Move != freetext.Message):
		err = errors.New("malformed: [think] takes a thought and no other move; reason before a move between <think> and </think>")
	case thought:
		action.Move = Think
	case reading.Move == Tool:
		_, err = search.Parse(action.Text)
	case reading.Move == freetext.Propose:
		action.Text, err = readList(reading.Text)
		asWritten = asWritten && strings.TrimSpace(reading.Text) == "["+action.Text+"]"
	}
	if err != nil {
		return Action{}, false, err
	}
	return action, asWritten, nil
}

// readList returns what lies between a proposal's brackets, which may be left out.
func readList(text string) (string, error) {
	if parts := list.FindStringSubmatch(text); parts != nil {
		if text = parts[2]; !replytext.OnlyCourtesy(parts[1] + " " + parts[3]) {
			return "", errRetracted
		}
	}
	if strings.Count(text, ",") < trip.Stops-1 {
		return "", errNoList
	}
	return strings.Join(strings.Fields(text), " "), nil
}

// findSites returns the itinerary that a list names. A name that holds a comma must be written exactly.
func findSites(sites []trip.Site, names string) (it trip.Itinerary, err error) {
	parts := strings.Split(names, ",")
	for stop := range it {
		if len(parts) == 0 {
			return it, errNoList
		}
		taken := 1
		for count := 2; count <= min(len(parts), longestName); count++ {
			joined := strings.TrimSpace(strings.Join(parts[:count], ","))
			if slices.ContainsFunc(sites, func(site trip.Site) bool { return site.Name == joined }) {
				taken = count
			}
		}
		name := strings.TrimSpace(strings.Join(parts[:taken], ","))
		if it[stop], parts = trip.Empty, parts[taken:]; !strings.EqualFold(name, null) {
			if it[stop], err = search.Find(sites, name); err != nil {
				return it, err
			}
		}
	}
	if len(parts) > 0 || slices.Max(it[:]) == trip.Empty {
		return it, errNoList
	}
	return it, it.Check(len(sites))
}

// longestName bounds the parts of a name, so that a reply of many commas takes no long time.
const longestName = 8
