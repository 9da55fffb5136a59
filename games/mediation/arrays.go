package mediation

import (
	"fmt"
	"slices"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/mediation/flights"
	"github.com/frugal/frugal/games/mediation/rooms"
)

// Each user has a row of slots: its flights, then its shared events, and then its private ones. There is room
// for twice the events of the usual drawn calendar.
const (
	mostFlights, mostShared, mostPrivate = 30, 27, 9

	firstShared  = mostFlights
	firstPrivate = firstShared + mostShared
	slots        = firstPrivate + mostPrivate
	mostPoints   = 999
)

// Where each range of actions starts.
const (
	firstState = mostFlights
	firstAsk   = firstState + slots
	firstMove  = firstAsk + flights.Users*slots
)

var (
	_ game.Arrayed[rooms.Observation] = priced{}
	_ game.Decided[flights.Board]     = common{}

	moves  = []rooms.Move{rooms.None, rooms.Propose, rooms.Accept, rooms.Reject}
	bySlot = []int{flights.Users, slots}
	arrays = game.Arrays{
		Observation: slices.Concat([]game.Field{
			{Name: "start", Shape: bySlot, Low: -1, High: 9 * flights.Day},
			{Name: "end", Shape: bySlot, Low: -1, High: 9 * flights.Day},
			{Name: "price", Shape: []int{flights.Users, mostFlights}, Low: -1, High: 9999},
			{Name: "value", Shape: bySlot, Low: -mostPoints, High: mostPoints},
			{Name: "told", Shape: bySlot, High: 1},
			{Name: "asked", Shape: bySlot, High: 1},
			{Name: "proposed", Shape: bySlot[:1], Low: -1, High: mostFlights - 1},
			{Name: "rejected", Shape: bySlot[:1], High: 1},
			{Name: "scorecard", Shape: []int{3}, Low: -mostPoints, High: mostPoints},
			{Name: "candidate", Shape: bySlot[:1], Low: -1, High: mostFlights - 1},
			{Name: "previous", Shape: bySlot[:1], Low: -1, High: mostFlights - 1},
			{Name: "seat", High: flights.Seats - 1},
		}, game.PricedFields),
		Actions: []game.Field{
			{Name: "flight", Shape: []int{mostFlights}}, {Name: "state", Shape: bySlot[1:]}, {Name: "ask", Shape: bySlot}, {Name: "move", Shape: []int{len(moves)}},
		},
	}
)

// Arrays describes a record as the assistant's flight for each user, then any speech, and last the move.
func (priced) Arrays() game.Arrays { return arrays }

func (priced) Composer(observation []int16, mask []bool) game.Composer[rooms.Observation] {
	c := &composer{parts: game.Cut(observation, arrays.Observation), mask: mask}
	c.menu = game.Menu[rooms.Record]{With: c.with, Check: func(r rooms.Record) error { return c.seen.Check(r) }}
	for move := range moves {
		c.menu.Moves = append(c.menu.Moves, firstMove+move)
	}
	return c
}

type composer struct {
	parts game.Parts
	mask  []bool
	menu  game.Menu[rooms.Record]

	seen rooms.Observation
	// private has the times of the private events that the seat knows, in the order in which it met them.
	private [flights.Users][]flights.Span
	truths  [slots]flights.Fact
	chosen  []int
	record  rooms.Record
}

func (c *composer) Begin(seen rooms.Observation) error {
	c.seen, c.private, c.chosen, c.record, c.menu.Items = seen, [flights.Users][]flights.Span{}, nil, rooms.Record{}, c.menu.Items[:0]
	c.parts.Blank()
	if err := c.showView(); err != nil {
		return err
	}
	for _, m := range seen.Transcript {
		for _, fact := range m.Statements {
			c.parts["told"].Put(m.Room*slots+c.showFact(m.Room, fact), 1)
		}
		for _, q := range m.Questions {
			c.parts["asked"].Put(q.User*slots+slotOf(q.Kind, q.Index), 1)
		}
		if m.Flight != nil {
			c.parts["proposed"].Put(m.Room, *m.Flight)
		}
		if m.Move != rooms.None {
			c.parts["rejected"].Flag(m.Room, m.Move == rooms.Reject)
		}
	}
	if card := seen.Pending; card != nil {
		c.parts["scorecard"].Put(0, card.Calendar, card.Price, card.Arrival)
	}
	if len(seen.Candidates) > 0 {
		c.parts["previous"].Put(0, seen.Candidates[len(seen.Candidates)-1][:]...)
	}
	c.parts["seat"].Put(0, seen.View.Seat)
	if most := max(len(c.private[0]), len(c.private[1])); most > mostPrivate {
		return fmt.Errorf("a user has %d private events, and they hold %d", most, mostPrivate)
	}
	c.offer()
	return nil
}

// showView also lists what the seat can say.
func (c *composer) showView() error {
	view := c.seen.View
	if view.Diary != nil {
		if err := c.showBrief(view.Seat, view.Diary.Brief()); err != nil {
			return err
		}
		for _, fact := range c.seen.Truths() {
			slot := c.showFact(view.Seat, fact)
			c.truths[slot], c.menu.Items = fact, append(c.menu.Items, firstState+slot)
		}
		return nil
	}
	for user, brief := range view.Briefs {
		if err := c.showBrief(user, brief); err != nil {
			return err
		}
		for slot := range firstShared + len(brief.Shared) {
			if slot < len(brief.Flights) || slot >= firstShared {
				c.menu.Items = append(c.menu.Items, firstAsk+user*slots+slot)
			}
		}
	}
	return nil
}

func (c *composer) showBrief(user int, brief flights.Brief) error {
	if len(brief.Flights) > mostFlights || len(brief.Shared) > mostShared {
		return fmt.Errorf("a user has %d flights and %d shared events, and they hold %d and %d", len(brief.Flights), len(brief.Shared), mostFlights, mostShared)
	}
	for i, flight := range brief.Flights {
		c.showSpan(user, i, flight.Span)
		c.parts["price"].Put(user*mostFlights+i, flight.Price)
	}
	for i, span := range brief.Shared {
		c.showSpan(user, firstShared+i, span)
	}
	return nil
}

func (c *composer) showSpan(user, slot int, span flights.Span) {
	c.parts["start"].Put(user*slots+slot, span.Start)
	c.parts["end"].Put(user*slots+slot, span.End)
}

func slotOf(kind flights.Kind, index int) int {
	if kind == flights.SharedEvent {
		return firstShared + index
	}
	return index
}

func (c *composer) showFact(user int, fact flights.Fact) (slot int) {
	if slot = slotOf(fact.Kind, fact.Index); fact.Kind == flights.PrivateEvent {
		if !slices.Contains(c.private[user], fact.Time) {
			c.private[user] = append(c.private[user], fact.Time)
		}
		slot = min(firstPrivate+slices.Index(c.private[user], fact.Time), slots-1) // Begin refuses any more
		c.showSpan(user, slot, fact.Time)
	}
	c.parts["value"].Put(user*slots+slot, fact.Value)
	return slot
}

func (c *composer) with(r rooms.Record, action int) rooms.Record {
	switch {
	case action < firstAsk:
		r.Statements = append(r.Statements, c.truths[action-firstState])
	case action < firstMove:
		q := rooms.Question{User: (action - firstAsk) / slots, Kind: flights.FlightWorth, Index: (action - firstAsk) % slots}
		if q.Index >= firstShared {
			q.Kind, q.Index = flights.SharedEvent, q.Index-firstShared
		}
		r.Questions = append(r.Questions, q)
	default:
		r.Move = moves[action-firstMove]
	}
	return r
}

func (c *composer) offer() {
	seen := &c.seen
	budget, allowance := seen.Price(c.record)
	c.parts.PutPriced(seen.TurnsLeft, seen.Budget-budget, seen.QuestionAllowance-allowance, seen.FreeProposal, seen.Answer)
	if seen.View.Briefs == nil || c.record.Candidate != nil {
		c.menu.Offer(c.record, c.mask)
		return
	}
	for flight := range mostFlights {
		c.mask[flight] = flight < len(seen.View.Briefs[len(c.chosen)].Flights)
	}
}

func (c *composer) Extend(action int) (text string, done bool) {
	if action < firstState {
		c.chosen = append(c.chosen, action)
		if c.parts["candidate"].Put(0, c.chosen...); len(c.chosen) == flights.Users {
			c.record.Candidate = (*flights.Pair)(c.chosen)
		}
	} else if c.record, done = c.menu.Take(c.record, action); done {
		return c.record.String(), true
	} else if action < firstAsk {
		c.parts["told"].Put(c.seen.View.Seat*slots+action-firstState, 1)
	} else {
		c.parts["asked"].Put(action-firstAsk, 1)
	}
	c.offer()
	return "", false
}

// Solve returns the position of each user's flight in a best pair.
func (common) Solve(board flights.Board) []int {
	best, _ := board.Solve()
	return best[:]
}

// Score returns a pair's norm.
func (common) Score(board flights.Board, chosen []int) (float64, error) {
	if len(chosen) != flights.Users || slices.Min(chosen) < 0 {
		return 0, fmt.Errorf("%v is no pair: give the position of a flight for each of %d users", chosen, flights.Users)
	}
	if err := board.View(flights.Assistant).CheckPair(flights.Pair(chosen)); err != nil {
		return 0, err
	}
	return board.Result((*flights.Pair)(chosen)).Score, nil
}
