package route

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/frugal/frugal/games/planning/trip"
)

// A Rung is a rule for what an exact listener is told. Only the last tells it any weight.
type Rung int

// The rungs.
const (
	// Alone is told nothing, and takes the shortest route.
	Alone Rung = iota
	// Random is told preferences in random order.
	Random
	// Fair is told them in the order of their [Sway], which a real user can follow.
	Fair
	// All is told every one, whatever the number of statements.
	All
	// Heaviest is told the heaviest first, with their weights, which no real user knows.
	Heaviest
	Rungs
)

func (r Rung) String() string { return [Rungs]string{"alone", "random", "fair", "all", "heaviest"}[r] }

// A Judge scores an exact listener on one board.
type Judge struct {
	board trip.Board
	town  *Town
	truth *Values
	scale Scale
	// firstTies has the listener take the first of equal itineraries. Otherwise their scores are averaged.
	firstTies bool
}

// NewJudge solves a board. With firstTies the listener takes the first of equal itineraries, and not their mean.
func NewJudge(b trip.Board, firstTies bool) Judge {
	town := NewTown(b.Sites)
	truth := town.Values(b.Preferences)
	return Judge{b, town, truth, truth.Scale(), firstTies}
}

// Floor returns the mean norm of all itineraries.
func (j Judge) Floor() float64 { return j.scale.Norm(j.truth.Mean() / Point) }

// Told returns the norm of a listener that holds some preferences.
func (j Judge) Told(told []trip.Weighted) float64 {
	ties, sum := j.town.Held(told).Ties(), 0
	if j.firstTies {
		ties = ties[:1]
	}
	for _, it := range ties {
		sum += j.truth.Of(it)
	}
	return j.scale.Norm(float64(sum) / float64(Point*len(ties)))
}

// Measure returns each rung's norm after each number of statements. [Random] is the mean of some draws.
func (j Judge) Measure(statements []int, draws int, random *rand.Rand) (norms [Rungs][]float64) {
	shown := trip.Unweighted(j.board.Shown())
	// The listener knows of the distance, so only its weight is worth a statement.
	news := slices.DeleteFunc(slices.Clone(shown), func(p trip.Weighted) bool { return p.Kind == trip.Distance })
	after := func(order []trip.Weighted) (scores []float64) {
		for _, count := range statements {
			scores = append(scores, j.Told(order[:min(count, len(order))]))
		}
		return scores
	}
	norms[Alone] = slices.Repeat([]float64{j.Told(nil)}, len(statements))
	norms[All] = slices.Repeat([]float64{j.Told(shown)}, len(statements))
	norms[Fair] = after(slices.SortedStableFunc(slices.Values(news), func(a, b trip.Weighted) int { return cmp.Compare(Sway(b.Preference), Sway(a.Preference)) }))
	norms[Heaviest] = after(slices.SortedStableFunc(slices.Values(j.board.Preferences), func(a, b trip.Weighted) int { return cmp.Compare(b.Weight, a.Weight) }))
	norms[Random] = make([]float64, len(statements))
	for range draws {
		random.Shuffle(len(news), func(a, b int) { news[a], news[b] = news[b], news[a] })
		for i, norm := range after(news) {
			norms[Random][i] += norm / float64(draws)
		}
	}
	return norms
}
