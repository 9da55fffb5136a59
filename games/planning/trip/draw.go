package trip

import (
	"math/rand/v2"
	"slices"
	"strings"
)

// catalogue has each type's sites, and its prices: steps of them, from the lowest up.
var catalogue = [Types]struct {
	names               string
	lowest, step, steps int
}{
	Restaurant: {"Copper Ladle, Juniper Table, Olive Press, Saffron House, Little Anchor, Ember Kitchen, Plum Street Diner, Salt Cellar, Blue Tureen, Miller's Rest", 10, 10, 19},
	Bar:        {"Night Heron, Tin Lantern, Low Tide, Velvet Fox, Last Tram, Cooper's Arms", 10, 10, 9},
	Cafe:       {"Early Bird, Paper Cup, Warm Kettle, Crumb Corner, Second Pot", 5, 10, 2},
	Museum:     {"Maritime Museum, Print Gallery, Hall of Clocks", 0, 10, 5},
	Landmark:   {"Old Lighthouse, Founders' Arch, Signal Hill, Iron Footbridge", 0, 10, 2},
	Park:       {"Willow Green, Quarry Gardens, Fern Hollow, Kite Meadow, Cedar Walk, Millpond Common", 0, 0, 1},
	Shop:       {"Grand Arcade, Harbour Bazaar, Weavers' Row, Corn Exchange, Northgate Stores", 50, 10, 45},
}

const (
	traitsOfASite = 5
	// MaxDrawn bounds the preferences of a drawn board, other than distance.
	MaxDrawn = 10
)

// Draw returns a board with DialOp's distribution. The names, the wordings and the map are the project's own.
func Draw(random *rand.Rand) Board {
	b := Board{Sites: drawSites(random)}
	var pool []Preference
	for k := range Features {
		if k != OpenLate && random.IntN(2) == 0 {
			pool = append(pool, drawFeature(k, random))
		}
	}
	pool = append(pool,
		Preference{Kind: Budget, Limit: 30 + 10*random.IntN(7)},
		Preference{Kind: Wish, Sites: drawWish(b.Sites, random), Strict: random.IntN(2) == 0},
		Preference{Kind: WantedType, Type: Type(random.IntN(int(Types))), Strict: random.IntN(2) == 0},
	)
	shuffle(pool, random)
	for _, p := range append(pool[:min(len(pool), MaxDrawn)], Preference{Kind: Distance}) {
		b.Preferences = append(b.Preferences, Weighted{p, 1 + random.IntN(MaxWeight)})
		b.Sentences = append(b.Sentences, p.Sentence(b.Sites))
	}
	return b
}

func shuffle[T any](items []T, random *rand.Rand) {
	random.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
}

func drawSites(random *rand.Rand) []Site {
	sites, place := make([]Site, 0, MaxSites), drawTown(random)
	for t := range Types {
		var features []Kind
		for k := range Features {
			if k.fits(t) {
				features = append(features, k)
			}
		}
		entry := &catalogue[t]
		for name := range strings.SplitSeq(entry.names, ", ") {
			site := Site{Name: name, Type: t, Price: entry.lowest + entry.step*random.IntN(entry.steps)}
			site.Longitude, site.Latitude = place()
			shuffle(features, random)
			for _, k := range features[:traitsOfASite] {
				site.Traits[k] = uint8(1 + random.IntN(len(k.Values())))
			}
			sites = append(sites, site)
		}
	}
	shuffle(sites, random)
	return sites
}

// drawTown returns what draws a site's place. Sites gather in eight districts, which gives DialOp's
// distances: 1.7 miles on average, 5.4 at most, and under 0.2 to the nearest neighbour.
func drawTown(random *rand.Rand) func() (longitude, latitude float64) {
	// All is in millionths of a degree, so that every processor draws alike.
	const halfWidth, halfHeight, narrowest, widest = 30_400, 20_300, 1_500, 13_000
	within := func(reach int) int { return random.IntN(2*reach+1) - reach }
	var districts [8]struct{ x, y, reach int }
	for i := range districts {
		d := &districts[i]
		d.x, d.y, d.reach = -122_276_000+within(halfWidth), 37_872_000+within(halfHeight), narrowest+random.IntN(widest-narrowest)
	}
	return func() (_, _ float64) {
		d := districts[random.IntN(len(districts))]
		near := func(centre int) float64 { return float64(centre+within(d.reach/2)+within(d.reach/2)) / 1e6 }
		return near(d.x), near(d.y)
	}
}

func drawFeature(k Kind, random *rand.Rand) Preference {
	const no, yes Set = 1, 2
	either := func(kind Kind, badAndGood ...[2]Set) Preference {
		chosen := badAndGood[random.IntN(len(badAndGood))]
		return Preference{Kind: kind, Bad: chosen[0], Good: chosen[1]}
	}
	switch k {
	case Rating:
		low := SetOf(0, 1, 2, 3)
		return either(k, [2]Set{low, SetOf(4, 5, 6, 7, 8)}, [2]Set{low, SetOf(6, 7, 8)}, [2]Set{low, SetOf(7, 8)})
	case Parking:
		return either(IdleParking, [2]Set{no, yes}, [2]Set{0, yes})
	case Takeout:
		return either(IdleTakeout, [2]Set{no, yes})
	case Touristy:
		return either(k, [2]Set{0, yes}, [2]Set{0, no}, [2]Set{yes, no})
	case Music:
		return either(k, [2]Set{no, yes}, [2]Set{yes, no})
	case Ambience:
		value := SetOf(random.IntN(len(k.Values())))
		return either(k, [2]Set{value, 0}, [2]Set{0, value})
	case Cuisine, Alcohol:
		values := random.Perm(len(k.Values()))[:1+random.IntN(len(k.Values()))]
		bad := random.IntN(len(values))
		return Preference{Kind: k, Bad: SetOf(values[:bad]...), Good: SetOf(values[bad:]...)}
	}
	return either(k, [2]Set{no, yes})
}

func drawWish(sites []Site, random *rand.Rand) Set {
	order := random.Perm(len(sites))
	if random.IntN(4) == 0 {
		return SetOf(order[0])
	}
	t := Type(random.IntN(int(Types)))
	return SetOf(slices.DeleteFunc(order, func(site int) bool { return sites[site].Type != t })[:1+random.IntN(2)]...)
}
