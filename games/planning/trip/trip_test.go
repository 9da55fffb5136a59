package trip_test

import (
	"math"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/frugal/frugal/games/planning/internal/village"
	"github.com/frugal/frugal/games/planning/trip"
	"github.com/frugal/frugal/internal/random"
)

func draw(index int) trip.Board { return trip.Draw(random.Stream(1, "test", uint64(index))) }

func TestDrawnBoardsHaveTheBenchmarksSpread(t *testing.T) {
	const boards = 300
	var miles, preferences, idle float64
	for index := range boards {
		b := draw(index)
		if err := b.Validate(); err != nil || len(b.Sites) != trip.MaxSites || b.Preferences[len(b.Preferences)-1].Kind != trip.Distance {
			t.Fatalf("board %d: %v: %+v", index, err, b)
		}
		for i := range b.Sites {
			if features := strings.Fields(b.Sites[i].Traits.String()); len(features) != 5 {
				t.Fatalf("a site has the features %q", features)
			}
			miles += float64(trip.Leg(&b.Sites[i], &b.Sites[(i+1)%trip.MaxSites])) / 10 / trip.MaxSites / boards
		}
		preferences += float64(len(b.Preferences)) / boards
		if slices.ContainsFunc(b.Shown(), func(p trip.Preference) bool { return p.Kind == trip.IdleParking || p.Kind == trip.IdleTakeout }) {
			idle += 1.0 / boards
		}
	}
	// The people's boards have 1.7, 10.5 and 0.63.
	if math.Abs(miles-1.7) > 0.1 || math.Abs(preferences-10.5) > 0.3 || math.Abs(idle-0.66) > 0.1 {
		t.Errorf("%.2f miles a leg, %.1f preferences, and %.2f of boards with one that never scores", miles, preferences, idle)
	}
}

func TestBoardsAndPreferencesReadBackAsTheyAreWritten(t *testing.T) {
	for index := range 40 {
		b := draw(index)
		if read, err := trip.Parse(b.AppendLine(nil)); err != nil || !reflect.DeepEqual(read, b) {
			t.Fatalf("board %d reads back as %+v, %v", index, read, err)
		}
		for _, p := range b.Shown() {
			if read, ok := trip.ParsePreference(p.String()); !ok || read != p {
				t.Errorf("%v reads back as %v, %v", p, read, ok)
			}
		}
	}
	pointed := regexp.MustCompile(`([ -]\d+)([,}])`).ReplaceAllString(village.Line, "$1.0$2")
	if read, err := trip.Parse([]byte(pointed)); err != nil || !reflect.DeepEqual(read, village.Board()) {
		t.Errorf("whole numbers with a point read as %+v, %v", read, err)
	}
	for _, word := range []string{"", "kids", "kids:", "kids:yes", "kids:+maybe", "kids:+yes!", "budget:", "budget:060", "wish:", "wish:s39", "type:zoo", "distance:far"} {
		if p, ok := trip.ParsePreference(word); ok {
			t.Errorf("%q reads as %v", word, p)
		}
	}
}

func TestAScorecardGivesOnlyTrueWeights(t *testing.T) {
	given := 0
	for index := range 200 {
		b := draw(index)
		cards := []trip.Scorecard{b.Scorecard(trip.Itinerary{0, 1, 2}), b.Scorecard(trip.Itinerary{3, 4, 5})}
		for i, p := range trip.Weigh(b.Shown(), cards) {
			if p.Weight != 0 && p != b.Preferences[i] {
				t.Fatalf("board %d: the scorecards give %v for %v", index, p, b.Preferences[i])
			}
			given += min(p.Weight, 1)
		}
		if none := trip.Weigh(b.Shown(), nil); !slices.Equal(none, trip.Unweighted(b.Shown())) {
			t.Fatalf("no scorecard gives %v", none)
		}
	}
	if given < 600 {
		t.Errorf("only %d weights were given", given)
	}
	// Both features count on each of these sites, so their sum gives neither weight.
	b := village.Board()
	if weighed := trip.Weigh(b.Shown(), []trip.Scorecard{b.Scorecard(trip.Itinerary{0, 3, 4})}); weighed[0].Weight+weighed[1].Weight != 0 {
		t.Errorf("a sum gives %v", weighed[:2])
	}
}

func TestTheEdgesOfTheScore(t *testing.T) {
	b := village.Board()
	for it, want := range map[trip.Itinerary][]trip.Line{
		{0, 2, 3}:                   {{trip.Budget, 0}, {trip.Wish, 5}, {trip.WantedType, 8}}, // exactly the budget
		{1, 2, 4}:                   {{trip.Budget, -6}, {trip.Wish, 0}, {trip.WantedType, -8}},
		{3, trip.Empty, trip.Empty}: {{trip.Budget, 0}, {trip.Wish, 5}, {trip.WantedType, -8}},
	} {
		if card := b.Scorecard(it); !slices.Equal(card.Trip, want) {
			t.Errorf("%v: %v, want %v", it, card.Trip, want)
		}
	}
	mended, err := trip.Parse([]byte(strings.Replace(village.Line, "has_parking", "has parking", 1)))
	if it := (trip.Itinerary{0, 1, 2}); err != nil || mended.Scorecard(it).Total != b.Scorecard(it).Total+9 {
		t.Errorf("a preference that is named as the sites' feature does not score: %v", err)
	}
}

func TestABadFileIsRefusedWithItsCause(t *testing.T) {
	for _, test := range [][3]string{
		{`"events"`, `"sites"`, "no board of Planning"},
		{`"etype": "cafe"`, `"etype": "zoo"`, `events[1]: etype is "zoo"`},
		{`[0.01, 0]`, `[0.01]`, "events[1]: loc must hold"},
		{`[0.01, 0]`, `[0.01, null]`, "events[1]: loc must hold"},
		{`[0.01, 0]`, `[1e9, 0]`, "events[1]: loc is"},
		{`"est_price": 15, `, "", "events[1]: it needs est_price"},
		{`"est_price": 15`, `"est_price": "15"`, `est_price has an unexpected "15"`},
		{`"est_price": 15`, `"est_price": 15.5`, "est_price has an unexpected 15.5"},
		{`"thai"`, `["thai"]`, `events[2]: cuisine is ["thai"]`},
		{`"touristy"`, `"noisy"`, `events[4]: no feature of a site is named "noisy"`},
		{`"Corner Cafe"`, `"elm park"`, "events[1]: another site"},
		{`["Toy Museum"]`, `["Zoo"]`, `preferences[4]: no site is named "Zoo"`},
		{`["Toy Museum"]`, `[]`, "preferences[4]: event_set names no site"},
		{`, "penalize": false`, "", "preferences[4]: penalize is missing"},
		{`"has_parking"`, `"good for kids"`, "preferences[2]: an earlier one"},
		{`[[false], [true]]`, `[[true], [true]]`, "preferences[0]: value_sets"},
		{`"we drive", 9`, `"we drive", 8`, "preferences[2]: the weight is 8, and 9"},
		{`-3, "DistancePreference", {"weight": -3}`, `3, "DistancePreference", {}`, "preferences[6]: the weight"},
		{`"WantToGo"`, `"Wish"`, `preferences[4]: the kind is "Wish"`},
	} {
		if _, err := trip.Parse([]byte(strings.Replace(village.Line, test[0], test[1], 1))); err == nil || !strings.Contains(err.Error(), test[2]) {
			t.Errorf("with %s for %s: %v, want %q", test[1], test[0], err, test[2])
		}
	}
}
