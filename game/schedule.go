package game

import (
	"fmt"
	"slices"
)

// MaxTurns bounds a priced episode, whose observations grow with its length.
const MaxTurns = 1000

// A Schedule says which side of a priced conversation makes each call, and what that call may do.
type Schedule string

// The schedules.
const (
	// Alternate gives the sides one call each in turn, until they agree.
	Alternate Schedule = "alternate"
	// Drip is Alternate with two calls a turn. The first has heard nothing from
	// the partner, and speaks. The second has heard everything, and moves.
	Drip Schedule = "drip"
	// OneShot has three turns, whatever the rules say. Each side sends one
	// message without hearing the other, and then the opener answers.
	OneShot Schedule = "one-shot"
	// Solo gives the opener every turn. It makes no moves, and answers on the last.
	Solo Schedule = "solo"
)

// Validate refuses any other schedule.
func (s Schedule) Validate() error {
	if all := []Schedule{Alternate, Drip, OneShot, Solo}; !slices.Contains(all, s) {
		return fmt.Errorf("schedule is %q: use one of %q", s, all)
	}
	return nil
}

// Turns returns the length of an episode that does not end in agreement, given the rules' number of turns.
func (s Schedule) Turns(turns int) int {
	if s == OneShot {
		return 3
	}
	return turns
}

// A Slot is one call's place in a schedule, and what the call may do.
type Slot struct {
	Turn     int
	ByOpener bool
	Deaf     bool // it has heard nothing from the partner
	Speaks   bool
	Moves    bool
	Answers  bool // its candidate is the one scored
	EndsTurn bool
}

// Slot places the call with an index, given the rules' number of turns.
func (s Schedule) Slot(call, turns int) Slot {
	slot := Slot{Turn: call, ByOpener: call%2 == 0, Speaks: true, Moves: true, EndsTurn: true}
	last := call == s.Turns(turns)-1
	switch s {
	case Alternate:
	case Drip:
		first := call%2 == 0
		slot.Turn = call / 2
		slot.ByOpener = slot.Turn%2 == 0
		slot.Deaf, slot.Speaks, slot.Moves, slot.EndsTurn = first, first, !first, !first
	case OneShot:
		slot.Deaf, slot.Speaks, slot.Moves, slot.Answers = !last, !last, !last, last
	case Solo:
		slot.ByOpener, slot.Speaks, slot.Moves, slot.Answers = true, !last, false, last
	}
	return slot
}
