package route

import (
	"math"
	"slices"

	"github.com/frugal/frugal/games/planning/trip"
)

// lowest lies below every score.
const lowest = math.MinInt32

// scan visits each itinerary that scores at least a floor, which visit may raise. An itinerary scores as
// its reverse does, so only the one with the lower first stop is visited.
func (v *Values) scan(visit visitor) {
	floor := lowest
	for middle := range v.count {
		floor = v.scanThrough(middle, floor, visit)
	}
}

type visitor func(it trip.Itinerary, score int) (floor int)

// scanThrough is scan for the itineraries whose middle stop is b. It returns the last floor.
func (v *Values) scanThrough(b, floor int, visit visitor) int {
	mostForTrip := slices.Max(v.goals[:]) + max(v.over, 0)
	// An end's score is its own and its leg's. bestFrom has the highest from each position on.
	var ends, bestFrom [trip.MaxSites + 1]int32
	bestFrom[v.count] = lowest / 2
	for end := v.count - 1; end >= 0; end-- {
		ends[end] = v.sites[end] + v.legs[b][end]
		if bestFrom[end] = bestFrom[end+1]; end != b {
			bestFrom[end] = max(bestFrom[end], ends[end])
		}
	}
	for a := range v.count - 1 {
		most := v.sites[b] + ends[a] + mostForTrip
		for c := a + 1; a != b && c < v.count && int(most+bestFrom[c]) >= floor; c++ {
			if c == b || int(most+ends[c]) < floor {
				continue
			}
			if it := (trip.Itinerary{a, b, c}); v.Of(it) >= floor {
				floor = visit(it, v.Of(it))
			}
		}
	}
	return floor
}

// Best returns the first of the best itineraries, and its score.
func (v *Values) Best() (best trip.Itinerary, score int) {
	v.scan(func(it trip.Itinerary, found int) int {
		best, score = it, found
		return score + 1
	})
	return best, score
}

// Ties returns all the best itineraries, without their reverses.
func (v *Values) Ties() (ties []trip.Itinerary) {
	top := lowest
	v.scan(func(it trip.Itinerary, score int) int {
		if score > top {
			top, ties = score, ties[:0]
		}
		ties = append(ties, it)
		return top
	})
	return ties
}

// Mean returns the mean score of all itineraries.
func (v *Values) Mean() float64 {
	var sum, count int64
	for b := range v.count {
		for a := range v.count {
			for c := a + 1; a != b && c < v.count; c++ {
				if c != b {
					sum, count = sum+int64(v.Of(trip.Itinerary{a, b, c})), count+1
				}
			}
		}
	}
	return float64(sum) / float64(count)
}

// A Scale is a board's best and worst totals, in points.
type Scale struct {
	Best  int `json:"best"`
	Worst int `json:"worst"`
}

// Scale returns the best and worst totals. Every weight must be known.
func (v *Values) Scale() Scale {
	_, best := v.Best()
	_, negated := v.negated().Best()
	return Scale{best / Point, -negated / Point}
}

// Solve returns a board's scale.
func Solve(b trip.Board) Scale { return NewTown(b.Sites).Values(b.Preferences).Scale() }

// Norm places a total between the worst, at 0, and the best, at 1. Where those are equal, every itinerary is the best.
func (s Scale) Norm(total float64) float64 {
	if s.Best == s.Worst {
		return 1
	}
	return (total - float64(s.Worst)) / float64(s.Best-s.Worst)
}
