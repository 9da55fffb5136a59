package trip

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// MaxSites is how many sites a board has, unless its file lists fewer.
const MaxSites = 39

// milesPerDegree is DialOp's, for longitude as for latitude.
const milesPerDegree = 69

// A Site is a place to visit. It is known by its position on the board, as in s17.
type Site struct {
	Name      string  `json:"name"`
	Type      Type    `json:"type"`
	Longitude float64 `json:"longitude"`
	Latitude  float64 `json:"latitude"`
	Price     int     `json:"price"`
	Traits    Traits  `json:"traits"`
}

// Traits hold, for each feature, 1 more than the index of a site's value, or 0 if it has none.
type Traits [Features]uint8

// Value returns the index of a feature's value, unless the site lacks the feature.
func (t *Traits) Value(k Kind) (index int, ok bool) {
	if k >= Features || t[k] == 0 {
		return 0, false
	}
	return int(t[k]) - 1, true
}

// String lists the features in the words of records, as in "rating:4.5 kids:no".
func (t Traits) String() string { return t.list(Kind.String, ":", " ") }

// Describe lists them by their full names, as in "rating: 4.5, good for kids: no".
func (t Traits) Describe() string { return t.list(Kind.Name, ": ", ", ") }

func (t Traits) list(spell func(Kind) string, within, between string) string {
	var items []string
	for k := range Features {
		if index, ok := t.Value(k); ok {
			items = append(items, spell(k)+within+k.Values()[index])
		}
	}
	return strings.Join(items, between)
}

// Leg returns the distance between two sites in tenths of a mile.
func Leg(a, b *Site) int {
	x, y := a.Longitude-b.Longitude, a.Latitude-b.Latitude
	return int(math.RoundToEven(math.Sqrt(float64(x*x)+float64(y*y)) * milesPerDegree * 10))
}

// Miles returns how far each site lies east and north of the westmost and the southmost.
func Miles(sites []Site) [][2]float64 {
	west, south := math.Inf(1), math.Inf(1)
	for i := range sites {
		west, south = min(west, sites[i].Longitude), min(south, sites[i].Latitude)
	}
	places := make([][2]float64, len(sites))
	for i := range sites {
		places[i] = [2]float64{(sites[i].Longitude - west) * milesPerDegree, (sites[i].Latitude - south) * milesPerDegree}
	}
	return places
}

// Stops is the length of an itinerary.
const Stops = 3

// Empty marks a stop that a partial itinerary leaves open. Only DialOp's own rules allow one.
const Empty = -1

// An Itinerary is the positions of three different sites, in the order of the visits.
type Itinerary [Stops]int

// String returns a form such as "s3 s17 s20".
func (it Itinerary) String() string {
	return SiteWord(it[0]) + " " + SiteWord(it[1]) + " " + SiteWord(it[2])
}

// Full reports whether no stop is [Empty].
func (it Itinerary) Full() bool { return min(it[0], it[1], it[2]) != Empty }

// Check returns why an itinerary cannot be made among so many sites, or nil.
func (it Itinerary) Check(sites int) error {
	for i, site := range it {
		switch {
		case site < Empty || site >= sites:
			return fmt.Errorf("malformed: there is no site %s; the last is %s", SiteWord(site), SiteWord(sites-1))
		case site != Empty && site == it[(i+1)%Stops]:
			return errTwice
		}
	}
	return nil
}

var errTwice = fmt.Errorf("incomplete: a site is visited twice; choose %d different ones", Stops)

// SiteWord returns a site's word in a record.
func SiteWord(site int) string {
	if site == Empty {
		return "-"
	}
	return "s" + strconv.Itoa(site)
}

// ParseSite reads a site's word.
func ParseSite(word string) (site int, ok bool) {
	site, err := strconv.Atoi(strings.TrimPrefix(word, "s"))
	return site, err == nil && site >= 0 && site < MaxSites && SiteWord(site) == word
}
