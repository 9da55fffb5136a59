package flights

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/frugal/frugal/game"
)

// A Rung is a fixed rule for what an exact listener learns before it chooses.
type Rung struct {
	Name string
	// choose returns the pairs that tie after each user has made so many statements.
	choose func(b Board, statements int, random *rand.Rand) []Pair
	// Fixed is set if the number of statements makes no difference.
	Fixed bool
}

// The rungs that code refers to.
var (
	AnyPair = Rung{"any-pair", func(b Board, _ int, _ *rand.Rand) []Pair { return b.highest(func(Pair) float64 { return 0 }) }, true}
	Alone   = Rung{"alone", func(b Board, _ int, _ *rand.Rand) []Pair { return b.listener().Best() }, true}
	Pooled  = Rung{"all-events", func(b Board, _ int, _ *rand.Rand) []Pair { return tellFurthest(b, maxItems, nil) }, true}
)

// Rungs lists all the rungs, roughly from the lowest.
var Rungs = []Rung{
	AnyPair, {"closest", closestArrivals, true}, Alone, {game.RandomRung, tellAtRandom, false}, {game.FairRung, tellFurthest, false},
	{"trials", tryProposals, false}, {"weights", tellWeights, true}, Pooled,
}

// Points returns the mean over the pairs that tie, or with firstTies the points of the first.
// Only the random rung draws, and it takes the mean of several orders.
func (r Rung) Points(b Board, statements int, firstTies bool, random *rand.Rand) (mean float64) {
	orders := 1
	if r.Name == game.RandomRung {
		orders = 8
	}
	for range orders {
		ties, sum := r.choose(b, statements, random), 0
		if firstTies && r.Name != AnyPair.Name {
			ties = ties[:1]
		}
		for _, p := range ties {
			sum += b.Points(p)
		}
		mean += float64(sum) / float64(len(ties)*orders)
	}
	return mean
}

func (b Board) listener() *Listener { return NewListener(*b.View(Assistant).Briefs) }

func (b Board) highest(value func(Pair) float64) []Pair {
	return highest(len(b.Users[0].Flights), len(b.Users[1].Flights), value)
}

func closestArrivals(b Board, _ int, _ *rand.Rand) []Pair {
	return b.highest(func(p Pair) float64 { return -float64(hoursApart(b.Users[0].Flights[p[0]], b.Users[1].Flights[p[1]])) })
}

// tell has each user state its first events, once they are put in order.
func tell(b Board, statements int, order func(*Belief, []Fact)) []Pair {
	l := b.listener()
	for user, belief := range l.Beliefs {
		facts := b.Users[user].Facts()
		order(belief, facts)
		belief.Hear(facts[:min(statements, len(facts))]...)
	}
	return l.Best()
}

func tellAtRandom(b Board, statements int, random *rand.Rand) []Pair {
	return tell(b, statements, func(_ *Belief, facts []Fact) { shuffle(facts, random) })
}

func tellFurthest(b Board, statements int, _ *rand.Rand) []Pair {
	return tell(b, statements, func(belief *Belief, facts []Fact) {
		slices.SortStableFunc(facts, func(x, y Fact) int { return cmp.Compare(belief.Surprise(y), belief.Surprise(x)) })
	})
}

func tellWeights(b Board, _ int, _ *rand.Rand) []Pair {
	l := b.listener()
	l.arrivalWeight = float64(b.ArrivalWeight)
	for i, user := range b.Users {
		l.Beliefs[i].priceWeight, l.Beliefs[i].meanPrice = float64(user.PriceWeight), float64(user.MeanPrice)
	}
	return l.Best()
}

// tryProposals has each user tell the worth of each proposed flight. The listener allows for
// private events, or else every untried flight would look better than the tried ones.
func tryProposals(b Board, trials int, _ *rand.Rand) []Pair {
	l := b.listener()
	var doubts [Users][]float64
	for user, belief := range l.Beliefs {
		for _, flight := range belief.Flights {
			doubts[user] = append(doubts[user], belief.privateLoss(flight.Span))
		}
	}
	l.Doubt = func(user, flight int) float64 { return doubts[user][flight] }
	for range min(trials, Users*maxItems) {
		p := l.Best()[0]
		for user, belief := range l.Beliefs {
			belief.Hear(Fact{Kind: FlightWorth, Index: p[user], Value: b.Users[user].worth(p[user])})
		}
	}
	return l.Best()
}

// privateLoss is what a flight is expected to lose to private events. About one in eight of the
// slots that no shared event covers starts one, and every listed flight clashes with something.
func (b Brief) privateLoss(flight Span) float64 {
	free := 0
	for _, start := range slots {
		if slot := (Span{start, start + slotLength}); slot.Clashes(flight) && !slices.ContainsFunc(b.Shared, func(s Span) bool { return s.Start <= start && start < s.End }) {
			free++
		}
	}
	events := float64(free) / 8
	if !slices.ContainsFunc(b.Shared, flight.Clashes) {
		events = max(events, 1)
	}
	return float64(events * meanImportance)
}
