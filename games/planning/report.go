package planning

import (
	"cmp"
	"slices"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/planning/booking"
	"github.com/frugal/frugal/games/planning/route"
	"github.com/frugal/frugal/games/planning/trip"
)

// Captions explains Planning's figures.
func (common) Captions() game.Captions {
	return game.Captions{
		Score:  "A score places an itinerary's total between the worst of its board, at 0, and the best, at 1.",
		Rounds: "A round is two turns, and scores the assistant's candidate. From the round of an acceptance on it scores the accepted proposal.",
		Bounds: "The floor, and what an exact solver would score with no preference, and with all of them but no weight.",
		Cautions: []string{
			"No rung sees a scorecard, so a team can pass them by trying several proposals and keeping the best.",
			"The people's 0.885 was scored on DialOp's own 113 boards, in free text. Compare a team with it on those boards only.",
		},
		Rungs: []string{route.Alone.String(), route.Random.String(), route.Fair.String(), route.All.String()},
		Terms: []game.Term{
			{Name: "regret", Meaning: "The points by which the scored itinerary trails the best. Lower is better."},
			{Name: "any", Meaning: "An itinerary at random."},
			{Name: "alone", Meaning: "The assistant is told nothing, and takes the shortest route."},
			{Name: "random", Meaning: "It is told preferences at random."},
			{Name: "fair", Meaning: "It is told those that usually matter most."},
			{Name: "all", Meaning: "It is told every preference, and no weight."},
			{Name: "heaviest", Meaning: "It is told the heaviest, with their weights, which no real user knows."},
		},
	}
}

// Observer returns an observer that has read no episode yet.
func (Rulebook) Observer() game.Observer[trip.Board, booking.Episode] { return &observer{} }

// A mean is of nothing until it is given a value.
type mean struct{ sum, count float64 }

func (m *mean) add(value float64) { m.sum, m.count = m.sum+value, m.count+1 }

func (m *mean) note(holds bool) {
	if m.count++; holds {
		m.sum++
	}
}

func (m mean) figure(name string, places int) game.Figure {
	return game.Figure{Name: name, Value: m.sum / max(m.count, 1), Applies: m.count > 0, Places: places}
}

func (m mean) share(name string) game.Figure {
	f := m.figure(name, 0)
	f.Share = true
	return f
}

type observer struct {
	statements, rank, weighted, questions, answered, proposals, wentBack, tookBest, turns mean
}

func (o *observer) Add(e booking.Episode, board trip.Board) {
	var statements, questions int
	var totals []int
	var asked, answered trip.Set
	for i := range e.Calls {
		call := &e.Calls[i]
		statements, questions = statements+call.Statements, questions+call.Questions
		for _, kind := range call.Heard.Questions {
			asked |= trip.SetOf(int(kind))
		}
		for _, p := range call.Record.Statements {
			answered |= asked & trip.SetOf(int(p.Kind))
			o.rank.add(rank(p.Preference, board.Preferences))
			o.weighted.note(p.Weight != 0)
		}
		switch call.Record.Move {
		case booking.Propose:
			totals = append(totals, call.Points)
		case booking.Accept:
			o.turns.add(float64(call.Turn + 1))
			if len(totals) > 1 {
				o.wentBack.note(call.Record.Accepted < len(totals)-1)
				o.tookBest.note(e.Points == slices.Max(totals))
			}
		}
	}
	for _, p := range board.Preferences {
		if asked.Has(int(p.Kind)) {
			o.answered.note(answered.Has(int(p.Kind)))
		}
	}
	o.statements.add(float64(statements))
	o.questions.add(float64(questions))
	o.proposals.add(float64(len(totals)))
}

// rank places a preference among the user's by its sway, with ties shared so that chance is 0.5.
func rank(stated trip.Preference, all []trip.Weighted) float64 {
	halves := 0
	for _, p := range all {
		halves += 1 + cmp.Compare(route.Sway(stated), route.Sway(p.Preference))
	}
	return float64(halves) / float64(2*len(all))
}

func (o *observer) Profile() game.Profile {
	return game.Profile{
		About: "A statement's rank runs from 0, for the user's preference that is usually least worth telling, to 1 for the most, so chance is 0.5. " +
			"Answered counts only the questions about a preference that the user has. Went back and took the best count only acceptances among several proposals.",
		Idle: o.statements.sum+o.questions.sum+o.proposals.sum == 0,
		Figures: []game.Figure{
			o.statements.figure("statements", 1), o.rank.figure("rank", 2), o.weighted.share("with a weight"),
			o.questions.figure("questions", 1), o.answered.share("answered"), o.proposals.figure("proposals", 1),
			o.wentBack.share("went back"), o.tookBest.share("took the best"), o.turns.figure("turns to agree", 1),
		},
	}
}
