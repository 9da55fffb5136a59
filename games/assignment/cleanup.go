package assignment

import (
	"regexp"
	"slices"
	"strings"

	"github.com/frugal/frugal/agents/transport"
	"github.com/frugal/frugal/conductor"
)

// respellings bring lower-case text to the Conductor's spelling, in order.
var respellings = []struct {
	pattern *regexp.Regexp
	with    string
}{
	// Tags of any name round the whole reply, a fence's label, and LaTeX's boxes, fonts and spaces.
	{regexp.MustCompile(`\A\s*<[\w:-]+>([^<>]*)</[\w:-]+>\s*\z`), "$1"},
	{regexp.MustCompile("```(?:text|txt|plain(?:text)?|markdown|md|record|json|yaml|bash|sh|shell|console|python|code|output)\\b"), " "},
	{regexp.MustCompile(`\\(?:boxed|fbox|text(?:tt|bf|rm)?|math(?:tt|bf|rm)|quad)\b|\\[][() ,;]|\$`), " "},
	{regexp.MustCompile("[][(){}*`\"“”,;]|(?m:^\\s*[-•>#]+)"), " "},
	// What comes before a line that is marked as the record is reasoning.
	{regexp.MustCompile(`(?s)\A(?:.*?\n)?? *(?:my |final )?record *:`), ""},
	// A sentence that only presents it, as in "So the final answer is".
	{regexp.MustCompile(`(?m)(^|[.!] |\d +and) *(?:(?:so|thus|therefore|hence) +)?(?:the|my|our) +(?:final +|best +)?(?:answer|record|candidate|matching|move|solution) +is\b:?`), "$1 "},
	{regexp.MustCompile(`\b(?:statements?|questions?) *: *none\b|\b(?:candidate|move|statements?|questions?) *:`), " "},
	{regexp.MustCompile(`\br(?:eviewer)? *(\d)[ :>→-]*p(?:aper)? *(\d)\b`), "r${1}p${2}"},
	{regexp.MustCompile(`(p\d) *= *(\d)`), "$1=$2"},
	{regexp.MustCompile(`(p\d)=(\d)\b`), "$1=0$2"},
	{regexp.MustCompile(`(p\d)=(\d\d)\b`), "$1=0$2"},
	{regexp.MustCompile(`(\d) +\?`), "$1?"},
	{regexp.MustCompile(`\b(\d)` + strings.Repeat(` +(\d)`, 7) + `\b`), "$1$2$3$4$5$6$7$8"},
	{regexp.MustCompile(`\b(?:please|thanks|thank you)\b`), " "},
	{regexp.MustCompile(`\bi (propose|accept|reject)\b`), "$1"},
	// The partner's move, as in "do you accept?", is not this seat's.
	{regexp.MustCompile(`\byou (?:can )?(?:propose|accept|reject)(?: or (?:accept|reject))?\b`), "you"},
}

var (
	phraseEnd = regexp.MustCompile(`\n|[.!:](?:\s|$)`)

	candidateWord = regexp.MustCompile(`^(?:\d{8}|r\dp\d)$`)
	moveWord      = regexp.MustCompile(`^(?:none|propose|accept|reject)$`)
	speechWord    = regexp.MustCompile(`^r\dp\d(?:\?|=\d+\??)$`)

	// notCourtesy finds prose that might add to a record, or take it back.
	notCourtesy = regexp.MustCompile(
		`\d{8}|r\dp\d|\b(?:propos(?:e|ing)|accept|reject|(?:no|not|cannot|never|but|unless|wait|instead|actually|decline|refuse|withdraw)\b)|n['’]t\b`)
	// condition finds prose before a record that makes it a mere supposition.
	condition = regexp.MustCompile(`\b(?:if|suppose|would|could|might|example)\b`)
)

// CleanUp respells a reply as a record, if it holds one and otherwise only
// courtesy. It adds, drops and chooses nothing of the record. Any other reply is
// returned as it is, for the Conductor to refuse.
func (Rulebook) CleanUp(reply string) string {
	if _, err := conductor.ParseRecord(reply); err == nil {
		return reply
	}
	text := strings.ToLower(reply)
	for _, r := range respellings {
		text = r.pattern.ReplaceAllString(text, r.with)
	}

	var candidate, move, speech, prose []string
	begun, ended := false, false
	for _, phrase := range phraseEnd.Split(text, -1) {
		words := slices.DeleteFunc(strings.Fields(phrase), func(word string) bool { return word == "and" })
		if slices.ContainsFunc(words, isProse) {
			if notCourtesy.MatchString(phrase) || (!begun && condition.MatchString(phrase)) {
				return reply
			}
			ended, prose = begun, append(prose, phrase)
			continue
		}
		for _, word := range words {
			switch {
			case ended:
				return reply
			case candidateWord.MatchString(word):
				candidate = append(candidate, word)
			case moveWord.MatchString(word):
				move = append(move, word)
			case !begun: // a number before the record may be a private note
				return reply
			default:
				speech = append(speech, word)
			}
			begun = true
		}
	}
	beside := strings.Join(prose, " ")
	if !begun || transport.Retracts(beside) || (slices.Contains(move, conductor.Accept.String()) && !transport.OnlyCourtesy(beside)) {
		return reply
	}
	if slices.Equal(move, []string{"reject", "propose"}) {
		move = []string{conductor.RejectAndPropose.String()}
	}
	return strings.Join(slices.Concat(candidate, move, speech), " ")
}

func isProse(word string) bool {
	return !candidateWord.MatchString(word) && !moveWord.MatchString(word) && !speechWord.MatchString(word)
}
