package trip

import (
	"fmt"
	"slices"
)

// A Scorecard is what the user alone is shown of a proposal. Scores are in points.
type Scorecard struct {
	Itinerary Itinerary
	// Visits and Legs are zero where they touch an [Empty] stop.
	Visits [Stops]Visit
	Legs   [Stops - 1]Travel
	// Trip has the score of each preference about the whole trip, in the user's order.
	Trip  []Line
	Total int
}

// A Visit is a proposed site's features, and the sum of their scores.
type Visit struct {
	Name   string
	Traits Traits
	Score  int
}

// Travel is a leg's length in tenths of a mile, and its score.
type Travel struct{ Tenths, Score int }

// A Line is the score of the user's preference of one kind.
type Line struct {
	Kind  Kind
	Score int
}

// Scorecard scores an itinerary that passes [Itinerary.Check].
func (b Board) Scorecard(it Itinerary) Scorecard {
	card, price := Scorecard{Itinerary: it}, 0
	for stop, position := range it {
		if position == Empty {
			continue
		}
		site := &b.Sites[position]
		card.Visits[stop], price = Visit{Name: site.Name, Traits: site.Traits}, price+site.Price
		if stop > 0 && it[stop-1] != Empty {
			card.Legs[stop-1].Tenths = Leg(&b.Sites[it[stop-1]], site)
		}
	}
	for _, p := range b.Preferences {
		switch {
		case p.Kind.OfSites():
			for stop := range card.Visits {
				card.Visits[stop].Score += p.Weight * p.Sign(&card.Visits[stop].Traits)
			}
		case p.Kind == Distance:
			for leg := range card.Legs {
				card.Legs[leg].Score = legScore(p.Weight, card.Legs[leg].Tenths)
			}
		case slices.ContainsFunc(it[:], func(at int) bool { return at != Empty && p.MetBy(at, &b.Sites[at]) }):
			card.Trip = append(card.Trip, Line{p.Kind, p.Weight})
		case p.Strict || p.Kind == Budget && price > p.Limit:
			card.Trip = append(card.Trip, Line{p.Kind, -p.Weight})
		default:
			card.Trip = append(card.Trip, Line{p.Kind, 0})
		}
	}
	card.Total = card.Visits[0].Score + card.Visits[1].Score + card.Visits[2].Score + card.Legs[0].Score + card.Legs[1].Score
	for _, line := range card.Trip {
		card.Total += line.Score
	}
	return card
}

func legScore(weight, tenths int) int { return -(weight * tenths / 10) }

// Lines spells the scorecard in the words of records.
func (c Scorecard) Lines() []string {
	return c.lines(func(stop int) string { return SiteWord(c.Itinerary[stop]) + " " + c.Visits[stop].Traits.String() }, Kind.String)
}

// Describe words the scorecard with the sites' names, and the user's own sentence for each kind.
func (c Scorecard) Describe(sentence func(Kind) string) []string {
	return c.lines(func(stop int) string { return c.Visits[stop].Name + " (" + c.Visits[stop].Traits.Describe() + ")" }, sentence)
}

func (c Scorecard) lines(site func(stop int) string, kind func(Kind) string) (lines []string) {
	for stop, visit := range c.Visits {
		if stop > 0 && c.Itinerary[stop-1] != Empty && c.Itinerary[stop] != Empty {
			leg := c.Legs[stop-1]
			lines = append(lines, fmt.Sprintf("%+d for %d.%d miles", leg.Score, leg.Tenths/10, leg.Tenths%10))
		}
		if c.Itinerary[stop] != Empty {
			lines = append(lines, fmt.Sprintf("%+d for %s", visit.Score, site(stop)))
		}
	}
	for _, line := range c.Trip {
		lines = append(lines, fmt.Sprintf("%+d for %s", line.Score, kind(line.Kind)))
	}
	return append(lines, fmt.Sprintf("%+d in total", c.Total))
}

// Weigh returns a user's preferences, each with its weight if some scorecards give it. They do by
//
//   - a line for the whole trip that is not 0,
//   - legs whose scores fit only one weight, or
//   - a site on which no other preference counts whose weight is still unknown.
func Weigh(preferences []Preference, cards []Scorecard) []Weighted {
	weighed := Unweighted(preferences)
	for i := range weighed {
		p := &weighed[i]
		if p.Kind == Distance {
			p.Weight = weighLegs(cards)
		}
		for c := range cards {
			for _, line := range cards[c].Trip {
				if line.Kind == p.Kind && line.Score != 0 {
					p.Weight = max(line.Score, -line.Score)
				}
			}
		}
	}
	for found := true; found; {
		found = false
		for c := range cards {
			for stop := range Stops {
				found = weighVisit(weighed, &cards[c].Visits[stop]) || found
			}
		}
	}
	return weighed
}

func weighLegs(cards []Scorecard) (only int) {
	for weight := 1; weight <= MaxWeight; weight++ {
		fits := true
		for c := range cards {
			for _, leg := range cards[c].Legs {
				fits = fits && legScore(weight, leg.Tenths) == leg.Score
			}
		}
		if fits && only != 0 {
			return 0
		} else if fits {
			only = weight
		}
	}
	return only
}

// weighVisit fills in the one unknown weight that counts on a site, and reports whether there was just one.
func weighVisit(weighed []Weighted, visit *Visit) bool {
	var unknown *Weighted
	rest := visit.Score
	for i := range weighed {
		sign := weighed[i].Sign(&visit.Traits)
		if rest -= sign * weighed[i].Weight; sign != 0 && weighed[i].Weight == 0 {
			if unknown != nil {
				return false
			}
			unknown = &weighed[i]
		}
	}
	if unknown == nil || rest == 0 {
		return false
	}
	unknown.Weight = max(rest, -rest)
	return true
}
