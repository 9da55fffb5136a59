package flights

import (
	"fmt"
	"slices"
	"strings"
)

// A Brief is all that the assistant sees of one user.
type Brief struct {
	Flights []Flight `json:"flights"`
	// Shared has the times of the shared events.
	Shared []Span `json:"shared"`
}

// Brief returns what the assistant sees of the diary.
func (d Diary) Brief() Brief {
	brief := Brief{Flights: slices.Clone(d.Flights), Shared: make([]Span, len(d.Shared))}
	for i, event := range d.Shared {
		brief.Shared[i] = event.Span
	}
	return brief
}

// A View is what a seat sees of a board: a user has its own diary, and the assistant a brief of each.
type View struct {
	Seat   int           `json:"seat"`
	Diary  *Diary        `json:"diary,omitempty"`
	Briefs *[Users]Brief `json:"briefs,omitempty"`
}

// View returns a copy of what a seat sees.
func (b Board) View(seat int) View {
	if seat == Assistant {
		return View{Seat: seat, Briefs: &[Users]Brief{b.Users[0].Brief(), b.Users[1].Brief()}}
	}
	own := b.Users[seat]
	return View{Seat: seat, Diary: &Diary{slices.Clone(own.Flights), slices.Clone(own.Shared), slices.Clone(own.Private)}}
}

// CheckPair returns why the assistant cannot choose a pair, or nil.
func (v View) CheckPair(p Pair) error {
	for user, flight := range p {
		if count := len(v.Briefs[user].Flights); flight >= count {
			return fmt.Errorf("incomplete: user %d has no flight %d, only 0 to %d", user, flight, count-1)
		}
	}
	return nil
}

// String lays the view out for a prompt.
func (v View) String() string {
	var text strings.Builder
	if v.Diary != nil {
		writeFlights(&text, "Your flights", v.Diary.Flights)
		text.WriteString("Your shared events, whose times the assistant sees:\n")
		for i, event := range v.Diary.Shared {
			fmt.Fprintf(&text, "e%d: %s, importance %d\n", i, event.Span, event.Importance)
		}
		text.WriteString("Your private events:\n")
		for _, event := range v.Diary.Private {
			fmt.Fprintf(&text, "%s: %s, importance %d\n", event.name(), event.Span, event.Importance)
		}
		return text.String()
	}
	for user, brief := range v.Briefs {
		writeFlights(&text, fmt.Sprintf("User %d's flights", user), brief.Flights)
		fmt.Fprintf(&text, "User %d's shared events:\n", user)
		for i, span := range brief.Shared {
			fmt.Fprintf(&text, "e%d: %s\n", i, span)
		}
	}
	return text.String()
}

func writeFlights(text *strings.Builder, title string, flights []Flight) {
	fmt.Fprintf(text, "%s:\n", title)
	for i, flight := range flights {
		fmt.Fprintf(text, "f%d: %s, $%d, %s\n", i, flight.Span, flight.Price, flight.Carrier)
	}
}
