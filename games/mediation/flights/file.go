package flights

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"
)

var firstDay = time.Date(2023, time.May, 31, 0, 0, 0, 0, time.UTC)

const timeLayout = "2006-01-02T15:04"

func dated(t int) string { return firstDay.Add(time.Duration(t) * time.Minute).Format(timeLayout) }

// These are parts of DialOp's file. Numbers are floats behind pointers, so that 7.0 is read and a missing one is noticed.
type (
	filedBoard struct {
		Users []filedUser `json:"player_data"`
	}
	filedUser struct {
		ID            any           `json:"player_id"`
		Calendar      []filedEvent  `json:"calendar"`
		Shared        []filedEvent  `json:"shared_calendar"`
		Private       []filedEvent  `json:"unshared_calendar"`
		Flights       []filedFlight `json:"flights"`
		MeanPrice     *float64      `json:"mean_price"`
		PriceWeight   *float64      `json:"price_pref"`
		ArrivalWeight *float64      `json:"arrival_time_pref"`
	}
	filedSpan struct {
		Start string `json:"start"`
		End   string `json:"end"`
	}
	filedEvent struct {
		filedSpan
		Importance *float64 `json:"importance"`
		Title      string   `json:"title"`
	}
	filedFlight struct {
		filedSpan
		Price    *float64 `json:"price"`
		Carrier  string   `json:"carrier"`
		Date     string   `json:"date"`
		Duration string   `json:"duration"`
	}
)

// AppendLine appends the board in DialOp's format, with no game.
func (b Board) AppendLine(line []byte) []byte {
	number := func(n int) *float64 { return new(float64(n)) }
	events := func(events []Event) []filedEvent {
		filed := make([]filedEvent, len(events))
		for i, e := range events {
			filed[i] = filedEvent{filedSpan{dated(e.Start), dated(e.End)}, number(e.Importance), ""}
		}
		return filed
	}
	var filed filedBoard
	for id, u := range b.Users {
		user := filedUser{id, events(u.Calendar()), events(u.Shared), events(u.Private), nil, number(u.MeanPrice), number(u.PriceWeight), number(b.ArrivalWeight)}
		for _, f := range u.Flights {
			span, length := filedSpan{dated(f.Start), dated(f.End)}, f.End-f.Start
			user.Flights = append(user.Flights, filedFlight{
				span, number(f.Price), f.Carrier, span.Start[:len(time.DateOnly)], fmt.Sprintf("%d hr %d min", length/Hour, length%Hour),
			})
		}
		filed.Users = append(filed.Users, user)
	}
	text, _ := json.Marshal(filed) // it holds only strings and whole numbers
	return append(append(line, text...), '\n')
}

// decode words a value of the wrong type in the file's own terms.
func decode(object []byte, into any) error {
	err := json.Unmarshal(object, into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s cannot be this %s", strings.NewReplacer("filedSpan.", "", "filedBoard.", "").Replace(wrong.Field), wrong.Value)
	}
	return err
}

func (f filedBoard) board() (b Board, err error) {
	if f.Users == nil {
		return b, errors.New("player_data is missing: a board of Mediation needs it")
	}
	if len(f.Users) != Users {
		return b, fmt.Errorf("player_data must list %d users, and lists %d", Users, len(f.Users))
	}
	var weights [Users]int
	for i, filed := range f.Users {
		var r reader
		if b.Users[i], weights[i] = r.user(filed), r.whole("arrival_time_pref", filed.ArrivalWeight); r.err != nil {
			return b, fmt.Errorf("player_data[%d]: %w", i, r.err)
		}
	}
	if b.ArrivalWeight = weights[0]; weights[0] != weights[1] {
		return b, fmt.Errorf("arrival_time_pref is %d for one user and %d for the other: they share it", weights[0], weights[1])
	}
	return b, b.Validate()
}

// A reader keeps the first error among a user's fields.
type reader struct{ err error }

func (r *reader) fail(format string, args ...any) { r.err = cmp.Or(r.err, fmt.Errorf(format, args...)) }

func (r *reader) user(f filedUser) (u User) {
	u.MeanPrice, u.PriceWeight = r.whole("mean_price", f.MeanPrice), r.whole("price_pref", f.PriceWeight)
	for i, flight := range f.Flights {
		name := fmt.Sprintf("flights[%d]", i)
		// A carrier goes into prompts, where a line break could pass for another flight.
		u.Flights = append(u.Flights, Flight{r.span(name, flight.filedSpan), r.whole(name+".price", flight.Price), strings.Join(strings.Fields(flight.Carrier), " ")})
	}
	u.Private, u.Shared = r.events("calendar", f.Calendar), r.events("shared_calendar", f.Shared)
	for _, event := range u.Shared {
		if at := slices.Index(u.Private, event); at >= 0 {
			u.Private = slices.Delete(u.Private, at, at+1)
		} else {
			r.fail("shared_calendar has an event at %s that calendar lacks, or gives another end or importance", dated(event.Start))
		}
	}
	if f.Private != nil && !slices.Equal(u.Private, r.events("unshared_calendar", f.Private)) {
		r.fail("unshared_calendar is not what shared_calendar leaves of calendar: correct it or leave it out")
	}
	return u
}

// events returns them in order of time.
func (r *reader) events(name string, filed []filedEvent) (events []Event) {
	if filed == nil {
		r.fail("%s is missing", name)
	}
	for i, event := range filed {
		name := fmt.Sprintf("%s[%d]", name, i)
		events = append(events, Event{r.span(name, event.filedSpan), r.whole(name+".importance", event.Importance)})
	}
	slices.SortFunc(events, func(a, b Event) int { return cmp.Or(byStart(a, b), a.End-b.End, a.Importance-b.Importance) })
	return events
}

func (r *reader) span(name string, f filedSpan) Span {
	return Span{r.time(name+".start", f.Start), r.time(name+".end", f.End)}
}

// time also reads Python's spellings of a whole minute, with seconds or a space.
func (r *reader) time(name, text string) int {
	spelt := strings.Replace(text, " ", "T", 1)
	if len(spelt) > len(timeLayout) {
		spelt = strings.TrimSuffix(spelt, ":00")
	}
	t, err := time.Parse(timeLayout, spelt)
	if err != nil {
		r.fail("%s is %.40q: write a time as %s", name, text, dated(opening))
	}
	return int(t.Sub(firstDay) / time.Minute)
}

func (r *reader) whole(name string, number *float64) int {
	switch {
	case number == nil:
		r.fail("%s is missing", name)
	case *number != math.Trunc(*number) || math.Abs(*number) > maxNumber:
		r.fail("%s is %v: use a whole number up to %d", name, *number, maxNumber)
	default:
		return int(*number)
	}
	return 0
}
