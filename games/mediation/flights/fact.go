package flights

import (
	"fmt"
	"regexp"
	"strconv"
)

// A Kind is what a fact is about.
type Kind string

// The kinds.
const (
	SharedEvent  Kind = "shared"
	PrivateEvent Kind = "private"
	FlightWorth  Kind = "flight"
)

// A Fact is one thing that a user can tell: an event's importance, or a flight's [Scorecard.Worth].
type Fact struct {
	Kind Kind `json:"kind"`
	// Index is the position of a shared event or a flight. A private event has a Time instead.
	Index int  `json:"index"`
	Time  Span `json:"time,omitzero"`
	Value int  `json:"value"`
}

// Facts returns a fact for each event.
func (d Diary) Facts() (facts []Fact) {
	for i, event := range d.Shared {
		facts = append(facts, Fact{Kind: SharedEvent, Index: i, Value: event.Importance})
	}
	for _, event := range d.Private {
		facts = append(facts, Fact{Kind: PrivateEvent, Time: event.Span, Value: event.Importance})
	}
	return facts
}

// Fact returns what the card lets its user tell of the flight.
func (c Scorecard) Fact() Fact { return Fact{Kind: FlightWorth, Index: c.Flight, Value: c.Worth()} }

// Subject returns the word for what the fact is about: e3, f17, or d2@09:30+120 for two hours on the second day.
func (f Fact) Subject() string {
	switch f.Kind {
	case SharedEvent:
		return "e" + strconv.Itoa(f.Index)
	case FlightWorth:
		return "f" + strconv.Itoa(f.Index)
	}
	return f.Time.name()
}

func (s Span) name() string {
	return fmt.Sprintf("d%d@%02d:%02d+%d", s.Start/Day+1, s.Start%Day/Hour, s.Start%Hour, s.End-s.Start)
}

// String returns the word that [ParseFact] reads.
func (f Fact) String() string { return f.Subject() + "=" + strconv.Itoa(f.Value) }

var factPattern = regexp.MustCompile(`^(?:([ef])(\d{1,3})|d([1-9])@([01]?\d|2[0-3]):([0-5]\d)\+(\d{1,5}))=([-+]?\d{1,12})$`)

// ParseFact reads a word such as e3=7, f17=-6 or d2@09:30+120=7.
func ParseFact(word string) (fact Fact, ok bool) {
	parts := factPattern.FindStringSubmatch(word)
	if parts == nil {
		return Fact{}, false
	}
	number := func(part int) int {
		value, _ := strconv.Atoi(parts[part]) // the pattern allows only short numbers
		return value
	}
	switch parts[1] {
	case "e":
		return Fact{Kind: SharedEvent, Index: number(2), Value: number(7)}, true
	case "f":
		return Fact{Kind: FlightWorth, Index: number(2), Value: number(7)}, true
	}
	start := (number(3)-1)*Day + number(4)*Hour + number(5)
	return Fact{Kind: PrivateEvent, Time: Span{start, start + number(6)}, Value: number(7)}, true
}
