package concierge

import (
	"slices"

	"github.com/frugal/frugal/games/planning/booking"
	"github.com/frugal/frugal/games/planning/route"
)

const (
	// tired is what a site loses, in tenths of a point, for each proposal that had it. The
	// user keeps the best proposal, so another that is much like it gains little.
	tired = 10
	// maxTries ends the search for a new itinerary where there may be none.
	maxTries = 40
)

// assist proposes the best itinerary for what it holds, and then others, while it can pay.
func (p Policy) assist(seen *booking.Observation) booking.Record {
	values, proposals := route.NewTown(seen.Sites).Held(seen.Told()), seen.Proposals()
	best, _ := values.Best()
	// The first turn has nothing to go on, so it proposes only if it is the last chance.
	waits := seen.Allowed.Turn == 0 && seen.Allowed.TurnsLeft > 3
	if waits || seen.Check(booking.Record{Candidate: &best, Move: booking.Propose}) != nil || !p.Replies && proposals != nil {
		return booking.Record{Candidate: &best}
	}
	// The tried sites give way until the best itinerary is a new one.
	for next, tries := best, 0; tries < maxTries; tries++ {
		if !slices.Contains(proposals, next) {
			return booking.Record{Candidate: &next, Move: booking.Propose}
		}
		for _, tried := range proposals {
			for _, site := range tried {
				values.Favour(site, -tired)
			}
		}
		next, _ = values.Best()
	}
	return booking.Record{Candidate: &best}
}
