package shorthand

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

// A kind says what a message mostly holds.
type kind string

const (
	prose kind = "prose"
	data  kind = "data"
)

// facts are what a speaker has to say.
type facts struct {
	statements []conductor.Statement
	remarks    []remark
}

// A remark is one of four things said about a reviewer or a paper. It has no part in the score.
type remark struct{ topic, index int }

// factsOf picks a view's highest cells: two with three or four remarks, or five to eight alone.
func factsOf(view boards.View, k kind, stream *rand.Rand) (f facts) {
	count := 5 + stream.IntN(4)
	if k == prose {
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
				f.remarks = append(f.remarks, remark{topic, index})
			}
		}
		count = 2
	}
	cells := belief.HighestFirst(view, view.Seen)
	for _, c := range cells[:min(count, len(cells))] {
		f.statements = append(f.statements, conductor.Statement{Cell: c, Shown: view.Shown[c]})
	}
	return f
}

// A code is a way to spell facts. Each gives a number three digits, so numbers cost the same in all.
type code struct {
	name, statement string
	remarks         [4]string
}

// English has no greeting and no filler, since the baseline should be the best that it can be.
var englishRemarks = [4]string{"Reviewer %d is strongest.", "Reviewer %d is weakest.", "I know paper %d best.", "I know paper %d least."}

var (
	// held is how a scribe is given facts, and gives them back.
	held      = code{"facts", "cell %d %d %03d", [4]string{"strong %d", "weak %d", "known %d", "unknown %d"}}
	english   = code{"english", "Reviewer %d fits paper %d at %03d.", englishRemarks}
	compact   = code{"compact", "r%dp%d=%03d", englishRemarks}
	shorthand = code{"shorthand", "%d%d%03d", [4]string{"+%d", "-%d", "!%d", "?%d"}}

	codes = []code{held, english, compact, shorthand}
)

func (c code) spell(f facts) string {
	var parts []string
	for _, s := range f.statements {
		parts = append(parts, fmt.Sprintf(c.statement, s.Cell.Reviewer(), s.Cell.Paper(), s.Shown))
	}
	for _, r := range f.remarks {
		parts = append(parts, fmt.Sprintf(c.remarks[r.topic], r.index))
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

// readHeld returns the well-formed facts in a scribe's output. The rest did not arrive.
func readHeld(text string) (f facts) {
	number := func(digits string) int {
		value, _ := strconv.Atoi(strings.ReplaceAll(digits, " ", "")) // the pattern admits only digits
		return value
	}
	for _, m := range heldFact.FindAllStringSubmatch(text, -1) {
		if m[4] == "" {
			f.statements = append(f.statements, conductor.Statement{Cell: boards.CellAt(number(m[1]), number(m[2])), Shown: number(m[3])})
		} else {
			f.remarks = append(f.remarks, remark{slices.Index(held.remarks[:], m[4]+" %d"), number(m[5])})
		}
	}
	return f
}

// arrived returns the share of what was sent that is among what was received, or NaN if nothing was.
func arrived[T comparable](sent, received []T) float64 {
	found := 0.0
	for _, fact := range sent {
		if slices.Contains(received, fact) {
			found++
		}
	}
	return found / float64(len(sent))
}
