package notation

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/frugal/frugal/agents/scripted/belief"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
)

// A Kind says what a message mostly holds.
type Kind string

// The kinds.
const (
	Prose Kind = "prose"
	Data  Kind = "data"
)

// Kinds lists the kinds of message.
var Kinds = []Kind{Prose, Data}

// Facts are what a speaker has to say.
type Facts struct {
	Statements []conductor.Statement
	Remarks    []Remark
}

// A Remark names the reviewer or paper that one of the [Topics] is about.
type Remark struct{ Topic, Index int }

// Topics counts what can be remarked on: the strongest and the weakest reviewer, and the best and the least known paper.
const Topics = 4

// FactsOf picks a view's highest cells: two with three or four remarks, or five to eight alone.
func FactsOf(view boards.View, k Kind, stream *rand.Rand) (f Facts) {
	count := 5 + stream.IntN(4)
	if k == Prose {
		var totals, known [boards.Size]int
		for c := range view.Seen.All() {
			totals[c.Reviewer()] += view.Shown[c]
			known[c.Paper()]++
		}
		unsaid := stream.IntN(5)
		for topic, index := range []int{
			slices.Index(totals[:], slices.Max(totals[:])), slices.Index(totals[:], slices.Min(totals[:])),
			slices.Index(known[:], slices.Max(known[:])), slices.Index(known[:], slices.Min(known[:])),
		} {
			if topic != unsaid {
				f.Remarks = append(f.Remarks, Remark{topic, index})
			}
		}
		count = 2
	}
	cells := belief.HighestFirst(view, view.Seen)
	for _, c := range cells[:min(count, len(cells))] {
		f.Statements = append(f.Statements, conductor.Statement{Cell: c, Shown: view.Shown[c]})
	}
	return f
}

// A Code is a way to spell facts. Each gives a number three digits, so numbers cost the same in all.
type Code struct {
	Name, statement string
	remarks         [Topics]string
}

// English has no greeting and no filler, since the baseline should be the best that it can be.
var englishRemarks = [Topics]string{"Reviewer %d is strongest.", "Reviewer %d is weakest.", "I know paper %d best.", "I know paper %d least."}

// The codes that are fixed.
var (
	// Held is how a scribe is given facts, and gives them back.
	Held      = Code{"facts", "cell %d %d %03d", [Topics]string{"strong %d", "weak %d", "known %d", "unknown %d"}}
	English   = Code{"english", "Reviewer %d fits paper %d at %03d.", englishRemarks}
	Compact   = Code{"compact", "r%dp%d=%03d", englishRemarks}
	Shorthand = Code{"shorthand", "%d%d%03d", [Topics]string{"+%d", "-%d", "!%d", "?%d"}}

	Codes = []Code{Held, English, Compact, Shorthand}
)

// Spell returns the text of some facts, with a space before each token.
func (c Code) Spell(f Facts) string {
	var parts []string
	for _, s := range f.Statements {
		parts = append(parts, fmt.Sprintf(c.statement, s.Cell.Reviewer(), s.Cell.Paper(), s.Shown))
	}
	for _, r := range f.Remarks {
		parts = append(parts, fmt.Sprintf(c.remarks[r.Topic], r.Index))
	}
	return words(strings.Join(parts, " "))
}

var word = regexp.MustCompile(`[A-Za-z]+|\S`)

// words puts a space before each word, digit and mark. A space then costs nothing
// in any code, and a digit is the same token in all.
func words(text string) string {
	return strings.Join(slices.Insert(word.FindAllString(text, -1), 0, ""), " ")
}

var heldFact = regexp.MustCompile(` cell ([0-7]) ([0-7]) (\d \d \d)| (strong|weak|known|unknown) ([0-7])`)

// ReadHeld returns the well-formed facts in a scribe's output. The rest did not arrive.
func ReadHeld(text string) (f Facts) {
	number := func(digits string) int {
		value, _ := strconv.Atoi(strings.ReplaceAll(digits, " ", "")) // the pattern admits only digits
		return value
	}
	for _, m := range heldFact.FindAllStringSubmatch(text, -1) {
		if m[4] == "" {
			f.Statements = append(f.Statements, conductor.Statement{Cell: boards.CellAt(number(m[1]), number(m[2])), Shown: number(m[3])})
		} else {
			f.Remarks = append(f.Remarks, Remark{slices.Index(Held.remarks[:], m[4]+" %d"), number(m[5])})
		}
	}
	return f
}
