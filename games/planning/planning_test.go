package planning_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/frugal/frugal/game/gametest"
	"github.com/frugal/frugal/games/planning"
	"github.com/frugal/frugal/games/planning/booking"
	"github.com/frugal/frugal/games/planning/trip"
)

// redraw changes what a seat cannot see. The assistant keeps half of the user's preferences,
// so that some statements are true on both boards. The user sees all that a scorecard shows, and
// any site may be proposed, so what changes for it is what none shows.
func redraw(b trip.Board, seat int, random *rand.Rand) trip.Board {
	b.Sites, b.Preferences, b.Sentences = slices.Clone(b.Sites), slices.Clone(b.Preferences), slices.Clone(b.Sentences)
	if seat == booking.User {
		for i := range b.Sites {
			b.Sites[i].Longitude, b.Sites[i].Latitude = -b.Sites[i].Longitude, -b.Sites[i].Latitude
		}
		return b
	}
	for i := range b.Preferences {
		p := &b.Preferences[i]
		if p.Weight = 1 + random.IntN(trip.MaxWeight); i%2 == 0 && p.Kind.OfSites() {
			p.Good, p.Bad = p.Bad, p.Good
			b.Sentences[i] = p.Sentence(b.Sites)
		}
	}
	return b
}

func TestLaws(t *testing.T) {
	options := gametest.Options[trip.Board]{Redraw: redraw, Pooled: []string{"S-pooled", "S-pooled-reflect"}, Boards: 2}
	if err := gametest.Check(planning.Game, options); err != nil {
		t.Fatal(err)
	}
}
