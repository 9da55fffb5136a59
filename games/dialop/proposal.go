package dialop

import (
	"cmp"
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"

	"github.com/frugal/frugal/boards"
)

var (
	// The benchmark's own logs break lines with <br/>.
	lineBreak = regexp.MustCompile(`\n|<br ?/?>`)
	pairBreak = regexp.MustCompile(lineBreak.String() + `|[,;.!?]`)
	remark    = regexp.MustCompile(`\([^()\n]*\)`)
)

// readProposal reads eight pairs of a paper and a reviewer, in any order. Other
// words are courtesy, unless they hold a name and so might amend the pairs.
func readProposal(text string) (boards.Matching, error) {
	text = remark.ReplaceAllStringFunc(html.UnescapeString(text), func(aside string) string {
		if holdsName(aside) {
			return aside
		}
		return " "
	})
	var (
		matching          boards.Matching
		reviewers, papers [boards.Size]bool
		unread            string
	)
	for _, part := range pairBreak.Split(text, -1) {
		spelt := strings.Join(words(part), " ")
		cell, isPair := cellsByWords[spelt]
		switch {
		case isPair && reviewers[cell.Reviewer()]:
			return matching, fmt.Errorf("incomplete: the proposal uses %s twice", Reviewers[cell.Reviewer()])
		case isPair && papers[cell.Paper()]:
			return matching, fmt.Errorf("incomplete: the proposal uses %s twice", Papers[cell.Paper()])
		case isPair:
			matching[cell.Reviewer()], reviewers[cell.Reviewer()], papers[cell.Paper()] = uint8(cell.Paper()), true, true
		case holdsName(part):
			return matching, notAPair(part)
		case spelt != "" && spelt != "proposal":
			unread = cmp.Or(unread, part)
		}
	}

	var missing []string
	for paper, placed := range papers {
		if !placed {
			missing = append(missing, Papers[paper])
		}
	}
	switch {
	case len(missing) == boards.Size && unread != "":
		return matching, notAPair(unread)
	case len(missing) > 0:
		return matching, fmt.Errorf("incomplete: the proposal has no reviewer for %s", strings.Join(missing, ", "))
	}
	return matching, nil
}

func holdsName(text string) bool {
	return slices.ContainsFunc(words(text), func(word string) bool { return isName[word] })
}

func notAPair(text string) error {
	return fmt.Errorf("malformed: %.60q is not one paper and one reviewer, as in %q", strings.TrimSpace(text), pairLine(0))
}

// isPlainProposal reports whether a proposal is only lines of "Paper: Reviewer",
// with at most the heading and the bullets of the benchmark's own logs.
func isPlainProposal(text string) bool {
	for _, line := range lineBreak.Split(strings.TrimPrefix(strings.TrimSpace(text), "Proposal:"), -1) {
		line = strings.TrimPrefix(strings.TrimSpace(strings.TrimPrefix(line, "&emsp;")), "- ")
		if line != "" && line != pairLine(cellsByWords[strings.Join(words(line), " ")]) {
			return false
		}
	}
	return true
}
