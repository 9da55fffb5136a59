package flights_test

import (
	"fmt"

	"github.com/frugal/frugal/games/mediation/flights"
)

// One statement moves the listener off a flight that misses a private event.
func ExampleListener() {
	morning, evening := flights.Span{Start: 9 * flights.Hour, End: 11 * flights.Hour}, flights.Span{Start: 18 * flights.Hour, End: 20 * flights.Hour}
	brief := flights.Brief{Flights: []flights.Flight{{Span: morning, Price: 90}, {Span: evening, Price: 110}}}
	listener := flights.NewListener([2]flights.Brief{brief, brief})
	fmt.Println(listener.Best())
	fact, _ := flights.ParseFact("d1@10:00+60=9")
	listener.Beliefs[1].Hear(fact)
	fmt.Println(listener.Best())
	// Output:
	// [f0 f0]
	// [f1 f1]
}
