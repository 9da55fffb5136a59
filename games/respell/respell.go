package respell

import (
	"regexp"
	"slices"
	"strings"

	"github.com/frugal/frugal/agents/replytext"
)

// A Rule replaces each match of a pattern in lower-case text.
type Rule struct {
	pattern *regexp.Regexp
	with    string
}

// Replace returns a rule, in the syntax of package regexp. It panics if the pattern is malformed.
func Replace(pattern, with string) Rule { return Rule{regexp.MustCompile(pattern), with} }

// general are the rules of every game, in order.
var general = []Rule{
	// Tags of any name round the whole reply.
	Replace(`\A\s*<[\w:-]+>([^<>]*)</[\w:-]+>\s*\z`, "$1"),
	// LaTeX's boxes, fonts and spaces, and Markdown.
	Replace(`\\(?:boxed|fbox|text(?:tt|bf|rm)?|math(?:tt|bf|rm)|q?quad)\b|\\[][() ,;:!]|\$`, " "),
	Replace("[][(){}*`\"“”,;→]|->|(?m:^\\s*(?:[•>#]+|-+ ))", " "),
	Replace(`\p{Cf}`, ""),
	Replace("−", "-"),
	// What comes before a line that is marked as the record is reasoning.
	Replace(`(?s)\A(?:.*?\n)?? *(?:my |final )?record *:`, ""),
	// A sentence that only presents it, as in "So the final answer is".
	Replace(`(?m)(^|[.!] |\d +and) *(?:(?:so|thus|therefore|hence) +)?(?:the|my|our) +(?:final +|best +)?`+
		`(?:answer|record|candidate|matching|itinerary|pair|move|solution) +is\b:?`, "$1 "),
	Replace(`\A\s*(?:assistant|output|response) *:`, ""),
	Replace(`\b(?:statements?|questions?) *: *none\b|\b(?:candidate|move|statements?|questions?) *:`, " "),
	Replace(` *= *`, "="),
	Replace(` +\?`, "?"),
	Replace(`\bi (propose|accept|reject)\b`, "$1"),
}

// Text returns a reply in lower case, under the rules of every game and then a game's own.
func Text(reply string, own []Rule) string {
	text := strings.ToLower(reply)
	for _, rule := range slices.Concat(general, own) {
		text = rule.pattern.ReplaceAllString(text, rule.with)
	}
	return text
}

// phraseEnd leaves alone a point or a colon within a word.
var phraseEnd = regexp.MustCompile(`\n|[.:](?:\s|$)`)

// Record respells a reply that holds a record and otherwise only courtesy. Any other reply is returned
// as it is, for the game to refuse.
func Record[R any](reply string, own []Rule, parse func(string) (R, error)) string {
	if _, err := parse(reply); err == nil {
		return reply
	}
	phrases := slices.DeleteFunc(phraseEnd.Split(Text(reply, own), -1), replytext.OnlyCourtesy)
	text := strings.Join(strings.Fields(strings.Join(phrases, " ")), " ")
	if _, err := parse(text); err != nil {
		return reply
	}
	return text
}
