package pupil

import (
	"slices"

	"github.com/frugal/frugal/games/planning/booking"
	"github.com/frugal/frugal/games/planning/trip"
)

// A view is an observation, sorted by the items of its prompt.
type view struct {
	seen *booking.Observation
	// items are the assistant's sites, or the user's preferences and then its latest scorecards.
	items []Token
	// told has the preferences that have been stated, and totals each proposal's stated total.
	told      []trip.Weighted
	totals    map[int]int
	asked     trip.Set
	proposals []trip.Itinerary
	// places are the sites', in miles east and north of the middle of the map.
	places [][2]float32
}

func newView(seen *booking.Observation) view {
	v := view{seen: seen, told: seen.Told(), asked: seen.Asked(), proposals: seen.Proposals(), totals: map[int]int{}}
	for i := range seen.Transcript {
		for _, total := range seen.Transcript[i].Totals {
			v.totals[total.Proposal] = total.Points
		}
	}
	var extent [2]float64
	miles := trip.Miles(seen.Sites)
	for _, place := range miles {
		extent = [2]float64{max(extent[0], place[0]), max(extent[1], place[1])}
	}
	for site, place := range miles {
		v.items = append(v.items, SiteToken(site))
		v.places = append(v.places, [2]float32{fromCentre(place[0], extent[0]), fromCentre(place[1], extent[1])})
	}
	for _, p := range seen.Preferences {
		v.items = append(v.items, KindToken(p.Kind))
	}
	for proposal := max(len(seen.Scorecards)-maxCards, 0); proposal < len(seen.Scorecards); proposal++ {
		v.items = append(v.items, CardToken(proposal))
	}
	return v
}

// fromCentre stops well outside any drawn map, since a file's sites may lie anywhere.
func fromCentre(miles, extent float64) float32 {
	return float32(min(max(miles-float64(extent/2), -5), 5))
}

// card returns the number of the proposal whose scorecard has a token.
func (v *view) card(t Token) (proposal int, ok bool) {
	for proposal := len(v.seen.Scorecards) - 1; proposal >= 0; proposal-- {
		if CardToken(proposal) == t {
			return proposal, true
		}
	}
	return 0, false
}

// preference returns the user's preference that has a token, with any weight that a scorecard prints.
func (v *view) preference(t Token) (trip.Weighted, bool) {
	for _, p := range v.seen.Preferences {
		if KindToken(p.Kind) == t {
			return trip.Weighted{Preference: p, Weight: v.printedWeight(p)}, true
		}
	}
	return trip.Weighted{}, false
}

// printedWeight returns the score of a line or a site on which only this preference counts, or 0.
// The rules allow weights that take arithmetic too, but that is not done for a member.
func (v *view) printedWeight(p trip.Preference) int {
	for i := range v.seen.Scorecards {
		card := &v.seen.Scorecards[i]
		for _, line := range card.Trip {
			if line.Kind == p.Kind && line.Score != 0 {
				return max(line.Score, -line.Score)
			}
		}
		for stop := range card.Visits {
			visit := &card.Visits[stop]
			countsToo := func(other trip.Preference) bool { return other.Kind != p.Kind && other.Sign(&visit.Traits) != 0 }
			if sign := p.Sign(&visit.Traits); sign != 0 && !slices.ContainsFunc(v.seen.Preferences, countsToo) {
				return sign * visit.Score
			}
		}
	}
	return 0
}

// toldOf returns what has been stated of a kind.
func (v *view) toldOf(k trip.Kind) (trip.Weighted, bool) {
	if at := slices.IndexFunc(v.told, func(p trip.Weighted) bool { return p.Kind == k }); at >= 0 {
		return v.told[at], true
	}
	return trip.Weighted{}, false
}
