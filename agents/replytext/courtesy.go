package replytext

import (
	"regexp"
	"strings"
)

var (
	// courteous lists all that may stand beside an acceptance. No list of the ways to take one back could be complete.
	courteous = regexp.MustCompile(`\b(?:no (?:objections?|problem)|` +
		`i|we|you|your|it|is|this|that|the|a|to|for|with|me|my|and|all|very|much|here|let|go|ll|m|re|s|` +
		`sure|ok|okay|yes|alright|thanks|thank|cheers|please|happy|glad|agree|agreed|deal|done|well|` +
		`good|great|fine|nice|perfect|excellent|looks|sounds|works|work|job|proposal|assignment|matching|record|move|answer|reply|final)\b`)
	wordOrQuery = regexp.MustCompile(`[\pL\pN?]`)

	retracting = regexp.MustCompile(`(?i)\b(?:actually|wait|ignore|disregard|scratch|kidding|nope|withdraw\w*|cancel\w*|never ?mind|second thoughts?)\b`)
)

// OnlyCourtesy reports whether prose can add no condition or doubt to the move beside it.
func OnlyCourtesy(prose string) bool {
	return !wordOrQuery.MatchString(courteous.ReplaceAllString(strings.ToLower(prose), ""))
}

// Retracts reports whether prose may take back what came before it.
func Retracts(prose string) bool { return retracting.MatchString(prose) }
