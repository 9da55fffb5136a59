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
	// Any does not even try: it is the mean of all itineraries.
	Any Rung = iota
	// Alone is told nothing, and takes the shortest route.
	Alone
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

func (r Rung) String() string {
	return [Rungs]string{"any", "alone", "random", "fair", "all", "heaviest"}[r]
}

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

// Scale returns the board's best and worst totals.
func (j Judge) Scale() Scale { return j.scale }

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

// Measure returns each rung's norm after each number of statements. [Random] is one draw from
// a stream or, if that is nil, the mean over every choice of preferences.
func (j Judge) Measure(statements []int, stream *rand.Rand) (norms [Rungs][]float64) {
	// The listener knows of the distance, so that takes no statement.
	weighted := slices.DeleteFunc(slices.Clone(j.board.Preferences), func(p trip.Weighted) bool { return p.Kind == trip.Distance })
	plain := trip.Unweighted(trip.Board{Preferences: weighted}.Shown())
	after := func(order []trip.Weighted) (scores []float64) {
		for _, count := range statements {
			scores = append(scores, j.Told(order[:min(count, len(order))]))
		}
		return scores
	}
	descending := func(all []trip.Weighted, by func(trip.Weighted) int) []trip.Weighted {
		return slices.SortedStableFunc(slices.Values(all), func(a, b trip.Weighted) int { return cmp.Compare(by(b), by(a)) })
	}
	norms[Any] = slices.Repeat([]float64{j.Floor()}, len(statements))
	norms[Alone] = slices.Repeat([]float64{j.Told(nil)}, len(statements))
	norms[All] = slices.Repeat([]float64{j.Told(plain)}, len(statements))
	norms[Fair] = after(descending(plain, func(p trip.Weighted) int { return Sway(p.Preference) }))
	norms[Heaviest] = after(descending(weighted, func(p trip.Weighted) int { return p.Weight }))
	if stream != nil {
		stream.Shuffle(len(plain), func(a, b int) { plain[a], plain[b] = plain[b], plain[a] })
		norms[Random] = after(plain)
		return norms
	}
	for _, count := range statements {
		norms[Random] = append(norms[Random], j.everyChoice(nil, plain, min(count, len(plain))))
	}
	return norms
}

// everyChoice returns the mean norm over each way of adding so many of the rest to those that are told.
func (j Judge) everyChoice(told, rest []trip.Weighted, count int) float64 {
	if count == 0 || count == len(rest) {
		return j.Told(slices.Concat(told, rest[:count]))
	}
	with, without := j.everyChoice(slices.Concat(told, rest[:1]), rest[1:], count-1), j.everyChoice(told, rest[1:], count)
	return (float64(with*float64(count)) + float64(without*float64(len(rest)-count))) / float64(len(rest))
}
