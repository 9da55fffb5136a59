package assignment

import (
	"regexp"
	"slices"
	"strings"

	"github.com/frugal/frugal/agents/replytext"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/games/respell"
)

// respellings bring lower-case text to the Conductor's spelling, in order.
var respellings = []respell.Rule{
	respell.Replace(`(?m)^\s*-+`, " "),
	respell.Replace(`\br(?:eviewer)? *(\d)[ :>-]*p(?:aper)? *(\d)\b`, "r${1}p${2}"),
	respell.Replace(`(p\d)=(\d)\b`, "$1=0$2"),
	respell.Replace(`(p\d)=(\d\d)\b`, "$1=0$2"),
	respell.Replace(`\b(\d)`+strings.Repeat(` +(\d)`, 7)+`\b`, "$1$2$3$4$5$6$7$8"),
	respell.Replace(`\b(?:please|thanks|thank you)\b`, " "),
	// The partner's move, as in "do you accept?", is not this seat's.
	respell.Replace(`\byou (?:can )?(?:propose|accept|reject)(?: or (?:accept|reject))?\b`, "you"),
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
	var candidate, move, speech, prose []string
	begun, ended := false, false
	for _, phrase := range phraseEnd.Split(respell.Text(reply, respellings), -1) {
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
	if !begun || replytext.Retracts(beside) || (slices.Contains(move, conductor.Accept.String()) && !replytext.OnlyCourtesy(beside)) {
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
