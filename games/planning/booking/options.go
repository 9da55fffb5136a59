package booking

import (
	"math/rand/v2"

	"github.com/frugal/frugal/games/planning/trip"
)

// blank returns a record that says nothing, with some candidate if the seat needs one.
func (o *Observation) blank() Record {
	if o.Seat == Assistant {
		return Record{Candidate: &trip.Itinerary{0, 1, 2}}
	}
	return Record{}
}

// Moves returns a record with no candidate and no speech for each move that is legal:
// none, propose or reject, and an acceptance of each proposal.
func (o *Observation) Moves() (moves []Record) {
	all := []Record{{Move: None}, {Move: Propose}, {Move: Reject}}
	for number := range o.Scorecards {
		all = append(all, Record{Move: Accept, Accepted: number})
	}
	for _, move := range all {
		probe := o.blank()
		if probe.Move, probe.Accepted = move.Move, move.Accepted; o.Check(probe) == nil {
			moves = append(moves, move)
		}
	}
	return moves
}

// Items returns each single item that the call may say, affordable or not. For the user those are every
// preference, then each with a weight that the scorecards give, then each total. For the assistant they are the questions.
func (o *Observation) Items() (items []Speech) {
	if o.Allowed.Statements {
		for _, p := range trip.Unweighted(o.Preferences) {
			items = append(items, Speech{Statements: []trip.Weighted{p}})
		}
		for _, p := range o.Weighed() {
			if p.Weight != 0 {
				items = append(items, Speech{Statements: []trip.Weighted{p}})
			}
		}
		for number := range o.Scorecards {
			items = append(items, Speech{Totals: []Total{{number, o.Scorecards[number].Total}}})
		}
	}
	if o.Allowed.Questions {
		for kind := range trip.Kinds {
			items = append(items, Speech{Questions: []trip.Kind{kind}})
		}
	}
	return items
}

// Random draws a legal record, which ignores what any site or preference is worth.
func (o *Observation) Random(random *rand.Rand) Record {
	moves, items := o.Moves(), o.Items()
	r := moves[random.IntN(len(moves))]
	if o.Seat == Assistant {
		r.Candidate = (*trip.Itinerary)(random.Perm(len(o.Sites)))
	}
	for range min(len(items), random.IntN(4)) {
		longer := r
		if longer.Speech = r.And(items[random.IntN(len(items))]); o.Check(longer) == nil {
			r = longer
		}
	}
	return r
}
