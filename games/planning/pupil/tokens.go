package pupil

import (
	"github.com/frugal/frugal/games/planning/booking"
	"github.com/frugal/frugal/games/planning/trip"
)

// Token is one of a member's words. The 256 bytes come first.
type Token = int32

// maxCards is how many of the latest scorecards the user's prompt has.
const maxCards = 16

const (
	firstSite Token = 256
	firstCard       = firstSite + trip.MaxSites
	// promptMark has the turn, and recordMark starts a record.
	promptMark = firstCard + maxCards
	recordMark = promptMark + 1
	// FirstWord is the first token from which a choice of policy is made: the kinds of preference, and then the moves.
	FirstWord = recordMark + 1
	firstMove = FirstWord + Token(trip.Kinds)
)

// Say is followed by a preference or a scorecard, and Ask by a kind of preference.
const (
	Say Token = firstMove + Token(booking.Reject) + 1 + iota
	Ask
	End
	vocabulary
)

// SiteToken returns a site's token.
func SiteToken(site int) Token { return firstSite + Token(site) }

// SiteOf returns the site of a token that [SiteToken] gave.
func SiteOf(t Token) int { return int(t - firstSite) }

// KindToken returns the token of a kind of preference, and of the user's preference of that kind.
func KindToken(k trip.Kind) Token { return FirstWord + Token(k) }

// CardToken returns the token of the proposal with a number.
func CardToken(proposal int) Token { return firstCard + Token(proposal%maxCards) }

// MoveToken returns a move's token. An acceptance is followed by a scorecard.
func MoveToken(m booking.Move) Token { return firstMove + Token(m) }

// specials names the tokens after the bytes.
var specials = func() (names []string) {
	for site := range trip.MaxSites {
		names = append(names, trip.SiteWord(site))
	}
	for proposal := range maxCards {
		names = append(names, booking.ProposalWord(proposal))
	}
	names = append(names, "<prompt>", "<record>")
	for k := range trip.Kinds {
		names = append(names, k.String())
	}
	for m := range booking.Reject + 1 {
		names = append(names, m.String())
	}
	return append(names, "<say>", "<ask>", "<end>")
}()
