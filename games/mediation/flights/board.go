package flights

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/frugal/frugal/game"
)

// Seats 0 and 1 are the users. Room i holds user i and the assistant.
const (
	Users     = 2
	Assistant = 2
	Seats     = 3
)

// Times are minutes from midnight before the first day.
const (
	Hour = 60
	Day  = 24 * Hour
	// Days is how many have events. A flight may land on the next.
	Days = 3
)

// Limits on a board, far beyond any that is drawn.
const (
	lastDay   = 9
	maxItems  = 100
	maxNumber = 100_000
)

// A Span is the time that an event or a flight takes.
type Span struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

// Clashes reports whether one span begins strictly inside the other. As in
// DialOp, two that begin at the same minute do not clash.
func (s Span) Clashes(other Span) bool {
	return s.Start > other.Start && s.Start < other.End || other.Start > s.Start && other.Start < s.End
}

// String gives the day at both ends, so that an overnight flight is plain.
func (s Span) String() string { return clock(s.Start) + " to " + clock(s.End) }

func clock(t int) string { return fmt.Sprintf("day %d %02d:%02d", t/Day+1, t%Day/Hour, t%Hour) }

// An Event costs its importance to a user whose flight clashes with it.
type Event struct {
	Span       `json:"time"`
	Importance int `json:"importance"`
}

// A Flight is known by its position in its user's list.
type Flight struct {
	Span    `json:"time"`
	Price   int    `json:"price"`
	Carrier string `json:"carrier"`
}

// A Diary is all that a user sees. Its events are in order of time.
type Diary struct {
	Flights []Flight `json:"flights"`
	// The assistant sees when the Shared events are, and nothing of the Private ones.
	Shared  []Event `json:"shared"`
	Private []Event `json:"private"`
}

// Calendar returns all the events, in order of time.
func (d Diary) Calendar() []Event {
	all := slices.Concat(d.Shared, d.Private)
	slices.SortStableFunc(all, byStart)
	return all
}

func byStart(a, b Event) int { return a.Start - b.Start }

// A User is a diary, with two numbers that nobody is shown.
type User struct {
	Diary       `json:"diary"`
	MeanPrice   int `json:"mean_price"`
	PriceWeight int `json:"price_weight"`
}

// A Board is one instance of Mediation.
type Board struct {
	Users [Users]User `json:"users"`
	// ArrivalWeight is what three hours between the arrivals cost each user. Nobody is shown it.
	ArrivalWeight int `json:"arrival_weight"`
}

// Validate names, as a file does, the first part that no game can be played with.
func (b Board) Validate() error {
	for i, user := range b.Users {
		if err := cmp.Or(user.validate(), within("arrival_time_pref", b.ArrivalWeight, 0, maxNumber)); err != nil {
			return fmt.Errorf("player_data[%d]: %w", i, err)
		}
	}
	return nil
}

func (u User) validate() error {
	err := cmp.Or(
		within("the number of flights", len(u.Flights), 1, maxItems), within("the number of events", len(u.Shared)+len(u.Private), 0, maxItems),
		within("mean_price", u.MeanPrice, 1, maxNumber), within("price_pref", u.PriceWeight, 0, maxNumber),
	)
	for i, flight := range u.Flights {
		if cause := cmp.Or(flight.validate(), within("price", flight.Price, 1, maxNumber)); err == nil && cause != nil {
			err = fmt.Errorf("flights[%d]: %w", i, cause)
		}
	}
	for _, event := range slices.Concat(u.Shared, u.Private) {
		if cause := cmp.Or(event.validate(), within("importance", event.Importance, 0, maxNumber)); err == nil && cause != nil {
			err = fmt.Errorf("the event at %s: %w", dated(event.Start), cause)
		}
	}
	return err
}

func (s Span) validate() error {
	switch {
	case s.End <= s.Start:
		return fmt.Errorf("it ends at %s, which is not after its start", dated(s.End))
	case s.Start < 0 || s.End >= lastDay*Day:
		return fmt.Errorf("it lies outside the game's days, from %s to %s", dated(0), dated(lastDay*Day-1))
	}
	return nil
}

func within(name string, value, low, high int) error {
	return game.CheckSettings(game.Setting{Name: name, Value: value, Low: low, High: high})
}
