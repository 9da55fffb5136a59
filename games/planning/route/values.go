package route

import "github.com/frugal/frugal/games/planning/trip"

// Point is one point of score in the units of [Values], which must hold the mean of an unknown weight.
const Point = 10

// UnknownWeight is that mean, 5.5.
const UnknownWeight = Point * (1 + trip.MaxWeight) / 2

type table = [trip.MaxSites][trip.MaxSites]int32

// A Town is some sites, with the legs between them.
type Town struct {
	sites []trip.Site
	legs  table // in tenths of a mile
}

// NewTown measures the legs.
func NewTown(sites []trip.Site) *Town {
	t := &Town{sites: sites}
	for a := range sites {
		for b := range a {
			leg := int32(trip.Leg(&sites[a], &sites[b]))
			t.legs[a][b], t.legs[b][a] = leg, leg
		}
	}
	return t
}

// Values score the itineraries of a town, in tenths of a point.
type Values struct {
	count  int
	sites  [trip.MaxSites]int32
	legs   table
	prices [trip.MaxSites]int32
	// over is the score of a trip that costs more than limit.
	limit, over int32
	// meets has a bit for the wish and one for the wanted type. goals is their score, by the bits of a whole trip.
	meets [trip.MaxSites]uint8
	goals [4]int32
}

// Values returns the scores under some preferences, of a kind each. A weight of 0 counts as [UnknownWeight].
func (t *Town) Values(preferences []trip.Weighted) *Values {
	v := &Values{count: len(t.sites)}
	for _, p := range preferences {
		weight := int32(Point * p.Weight)
		if weight == 0 {
			weight = UnknownWeight
		}
		switch p.Kind {
		case trip.Distance:
			for a := range t.sites {
				for b, tenths := range t.legs[a][:a] {
					score := -weight * tenths / (10 * Point) * Point // a leg loses whole points
					v.legs[a][b], v.legs[b][a] = score, score
				}
			}
		case trip.Budget:
			v.limit, v.over = int32(p.Limit), -weight
			for i := range t.sites {
				v.prices[i] = int32(t.sites[i].Price)
			}
		case trip.Wish, trip.WantedType:
			v.addGoal(t.sites, p.Preference, weight)
		default:
			for i := range t.sites {
				v.sites[i] += weight * int32(p.Sign(&t.sites[i].Traits))
			}
		}
	}
	return v
}

func (v *Values) addGoal(sites []trip.Site, p trip.Preference, weight int32) {
	bit := uint8(1) << (p.Kind - trip.Wish)
	for i := range sites {
		if p.MetBy(i, &sites[i]) {
			v.meets[i] |= bit
		}
	}
	for met := range v.goals {
		if uint8(met)&bit != 0 {
			v.goals[met] += weight
		} else if p.Strict {
			v.goals[met] -= weight
		}
	}
}

// Held returns the values for a listener that has been told some preferences. Every user minds
// distance, so that counts even if it was not told. Nothing else is assumed.
func (t *Town) Held(told []trip.Weighted) *Values {
	for _, p := range told {
		if p.Kind == trip.Distance {
			return t.Values(told)
		}
	}
	return t.Values(append(told[:len(told):len(told)], trip.Weighted{Preference: trip.Preference{Kind: trip.Distance}}))
}

// Favour adds to the score of every itinerary that visits a site.
func (v *Values) Favour(site, tenths int) { v.sites[site] += int32(tenths) }

// Of returns a full itinerary's score.
func (v *Values) Of(it trip.Itinerary) int {
	a, b, c := it[0], it[1], it[2]
	score := v.sites[a] + v.sites[b] + v.sites[c] + v.legs[a][b] + v.legs[b][c] + v.goals[v.meets[a]|v.meets[b]|v.meets[c]]
	if v.prices[a]+v.prices[b]+v.prices[c] > v.limit {
		score += v.over
	}
	return int(score)
}

// negated returns the values whose best itineraries are the worst of these.
func (v *Values) negated() *Values {
	n := *v
	n.over = -n.over
	for met := range n.goals {
		n.goals[met] = -n.goals[met]
	}
	for a := range n.count {
		n.sites[a] = -n.sites[a]
		for b := range n.count {
			n.legs[a][b] = -n.legs[a][b]
		}
	}
	return &n
}
