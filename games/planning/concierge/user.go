package concierge

import (
	"cmp"
	"slices"

	"github.com/frugal/frugal/games/planning/booking"
	"github.com/frugal/frugal/games/planning/route"
	"github.com/frugal/frugal/games/planning/trip"
)

// distanceSway stands in for the sway of the distance, whose weight alone is news.
const distanceSway = 30

// respond tells what matters most, and accepts the best proposal once no more will come.
func (p Policy) respond(seen *booking.Observation) (r booking.Record) {
	allowed := &seen.Allowed
	lastTurn := allowed.TurnsLeft <= 2
	if allowed.Moves && seen.Scorecards != nil && (lastTurn || !seen.Pending || !p.Replies) {
		r.Move = booking.Accept
		for number := range seen.Scorecards {
			if seen.Scorecards[number].Total > seen.Scorecards[r.Accepted].Total {
				r.Accepted = number
			}
		}
		return r
	}
	if seen.Pending {
		r.Move = booking.Reject
	}
	if !allowed.Statements {
		return r
	}
	// It keeps a third of its statements for replies, and spreads them over those that a proposal can follow.
	count, replies := allowed.Budget/allowed.Prices.Statement, (allowed.TurnsLeft-1)/2
	switch {
	case !p.Replies || replies <= 1:
	case allowed.Turn <= 1:
		count -= count / 3
	default:
		count = (count + replies - 2) / (replies - 1)
	}
	news := news(seen)
	r.Statements = news[:min(count, len(news))]
	return r
}

// news returns what the assistant has not been told, the most useful first.
func news(seen *booking.Observation) (items []trip.Weighted) {
	var worth [trip.Kinds]int
	told := seen.Told()
	for _, p := range seen.Weighed() {
		weight, sway := cmp.Or(p.Weight*route.Point, route.UnknownWeight), route.Sway(p.Preference)
		if p.Kind == trip.Distance {
			sway = distanceSway
		}
		// What a statement gains grows as the square of the error that it corrects.
		assumed := 0
		if at := slices.IndexFunc(told, func(t trip.Weighted) bool { return t.Kind == p.Kind }); at >= 0 {
			assumed = cmp.Or(told[at].Weight*route.Point, route.UnknownWeight)
		} else if p.Kind == trip.Distance {
			assumed = route.UnknownWeight
		}
		if worth[p.Kind] = sway * (weight - assumed) * (weight - assumed); worth[p.Kind] > 0 {
			items = append(items, p)
		}
	}
	slices.SortStableFunc(items, func(a, b trip.Weighted) int { return cmp.Compare(worth[b.Kind], worth[a.Kind]) })
	return items
}
