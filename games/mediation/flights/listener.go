package flights

import (
	"math"
	"slices"
)

// The means of the draws, which stand in for what nobody has told.
const (
	meanImportance    = 5.5
	meanArrivalWeight = 5.5
	meanPriceWeight   = 10.5
)

// A Belief is what an exact listener holds about one user. It takes the mean for each
// unknown number, the list's mean for the mean price, and no private event until it is told of one.
type Belief struct {
	Brief
	priceWeight, meanPrice float64
	importances            []float64
	private                []Event
	worths                 map[int]float64 // by flight, where one was told
}

// NewBelief returns the belief of a listener that has heard nothing.
func NewBelief(brief Brief) *Belief {
	sum := 0
	for _, flight := range brief.Flights {
		sum += flight.Price
	}
	return &Belief{
		Brief: brief, priceWeight: meanPriceWeight, meanPrice: float64(sum) / float64(len(brief.Flights)),
		importances: slices.Repeat([]float64{meanImportance}, len(brief.Shared)), worths: map[int]float64{},
	}
}

// Hear takes facts as true. It passes over any about an event that the brief lacks, since free text is not checked.
func (b *Belief) Hear(facts ...Fact) {
	for _, fact := range facts {
		switch {
		case fact.Kind == FlightWorth:
			b.worths[fact.Index] = float64(fact.Value)
		case fact.Kind == PrivateEvent && !slices.Contains(b.private, Event{fact.Time, fact.Value}):
			b.private = append(b.private, Event{fact.Time, fact.Value})
		case fact.Kind == SharedEvent && fact.Index < len(b.importances):
			b.importances[fact.Index] = float64(fact.Value)
		}
	}
}

// Worth returns the expected calendar and price terms of a flight.
func (b *Belief) Worth(index int) float64 {
	if told, ok := b.worths[index]; ok {
		return told
	}
	flight := b.Flights[index]
	worth := b.priceWeight * (b.meanPrice - float64(flight.Price)) / b.meanPrice
	for i, span := range b.Shared {
		if span.Clashes(flight.Span) {
			worth -= b.importances[i]
		}
	}
	for _, event := range b.private {
		if event.Clashes(flight.Span) {
			worth -= float64(event.Importance)
		}
	}
	return worth
}

// Surprise returns how far a true fact lies from the belief.
func (b *Belief) Surprise(fact Fact) float64 {
	guess := 0.0
	switch {
	case fact.Kind == FlightWorth:
		guess = b.Worth(fact.Index)
	case fact.Kind == SharedEvent:
		guess = b.importances[fact.Index]
	case slices.Contains(b.private, Event{fact.Time, fact.Value}):
		return 0
	}
	return math.Abs(float64(fact.Value) - guess)
}

// A Listener is an exact solver on its beliefs about both users.
type Listener struct {
	Beliefs       [Users]*Belief
	arrivalWeight float64
	// Doubt, if not nil, is taken from the worth of each flight that was not told.
	Doubt func(user, flight int) float64
}

// NewListener returns a listener that has heard nothing.
func NewListener(briefs [Users]Brief) *Listener {
	return &Listener{Beliefs: [Users]*Belief{NewBelief(briefs[0]), NewBelief(briefs[1])}, arrivalWeight: meanArrivalWeight}
}

// Best returns the pairs with the most expected points, in order.
func (l *Listener) Best() []Pair {
	var worths [Users][]float64
	for user, belief := range l.Beliefs {
		worths[user] = make([]float64, len(belief.Flights))
		for flight := range belief.Flights {
			worths[user][flight] = belief.Worth(flight)
			if _, told := belief.worths[flight]; !told && l.Doubt != nil {
				worths[user][flight] -= l.Doubt(user, flight)
			}
		}
	}
	first, second := l.Beliefs[0].Flights, l.Beliefs[1].Flights
	return highest(len(first), len(second), func(p Pair) float64 {
		return worths[0][p[0]] + worths[1][p[1]] - Users*l.arrivalWeight*float64(hoursApart(first[p[0]], second[p[1]]))/3
	})
}

// highest returns the pairs of the highest value. Sums that differ only by rounding are ties.
func highest(first, second int, value func(Pair) float64) (best []Pair) {
	const rounding = 1e-9
	top := math.Inf(-1)
	for p := range pairs(first, second) {
		if v := value(p); v > top+rounding {
			top, best = v, append(best[:0], p)
		} else if v >= top-rounding {
			best = append(best, p)
		}
	}
	return best
}
