package search

import (
	"fmt"
	"slices"
	"strings"

	"github.com/frugal/frugal/games/planning/trip"
)

// Find returns the position of the site with a name, in any letter case, or else, as DialOp
// does, that of the first whose name is more than 80% alike.
func Find(sites []trip.Site, wanted string) (int, error) {
	wanted = strings.ToLower(unquote(wanted))
	at := slices.IndexFunc(sites, func(site trip.Site) bool { return strings.ToLower(site.Name) == wanted })
	if at < 0 {
		at = slices.IndexFunc(sites, func(site trip.Site) bool { return alike([]rune(strings.ToLower(site.Name)), []rune(wanted)) })
	}
	if at < 0 {
		return 0, fmt.Errorf("malformed: no site is named %.60q; search for the names", wanted)
	}
	return at, nil
}

// alike reports whether more than 80% of two texts' letters lie in their longest common subsequence.
func alike(a, b []rune) bool {
	enough := func(common int) bool { return 100*2*common > 80*(len(a)+len(b)) }
	if !enough(min(len(a), len(b))) {
		return false
	}
	longest := make([]int, len(b)+1) // for what has been read of a, and each prefix of b
	for _, letter := range a {
		diagonal := 0
		for j := range b {
			if letter == b[j] {
				diagonal++
			}
			diagonal, longest[j+1] = longest[j+1], max(diagonal, longest[j], longest[j+1])
		}
	}
	return enough(longest[len(b)])
}
