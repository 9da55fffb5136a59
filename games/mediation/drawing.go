package mediation

import (
	_ "embed" // the viewer's calendars

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/mediation/flights"
	"github.com/frugal/frugal/games/mediation/messages"
	"github.com/frugal/frugal/games/mediation/rooms"
)

var (
	//go:embed calendars/calendars.html
	markup string
	//go:embed calendars/calendars.css
	style string
	//go:embed calendars/calendars.js
	script string
)

// Drawing has each user's calendar above its flights, on one axis of time.
func (common) Drawing() game.Drawing {
	return game.Drawing{Markup: markup, Style: style, Script: script}
}

const aboutScore = "A score places a pair of flights between the worst, at 0, and the best, at 1. The worst lands days apart, so read the regret too."

var aboutRegret = game.Term{Name: string(flights.Regret), Meaning: "The points by which the scored pair trails the best. Lower is better."}

func (free) Captions() game.Captions {
	return game.Captions{Score: aboutScore, Terms: []game.Term{aboutRegret}}
}

func (priced) Captions() game.Captions {
	return game.Captions{
		Score:    aboutScore,
		Rounds:   "A round is the assistant's turn and the users', and an agreed pair carries forward.",
		Bounds:   "The floor, and what an exact solver would score in S-local and in the pooled arms, where it still lacks the weights.",
		Cautions: []string{"A rung counts the statements of each user. The rungs are fixed rules and not ceilings: a team that tries proposals can pass them."},
		Rungs:    []string{flights.Alone.Name, game.RandomRung, game.FairRung, flights.Pooled.Name},
		Terms: []game.Term{
			aboutRegret,
			{Name: "any-pair", Meaning: "A pair of flights at random."},
			{Name: "closest", Meaning: "The closest arrivals, whatever else they cost."},
			{Name: "alone", Meaning: "The assistant hears nothing, and takes the mean for each unknown number."},
			{Name: "random", Meaning: "Each user tells events at random."},
			{Name: "fair", Meaning: "Each user tells the events furthest from the assistant's guess."},
			{Name: "trials", Meaning: "Each user tells the worth of each proposed flight, and the assistant allows for private events."},
			{Name: "weights", Meaning: "The assistant learns the weights and mean prices, and no event."},
			{Name: "all-events", Meaning: "The assistant learns every event, and no weight."},
		},
	}
}

type drawnBoard struct {
	flights.Board
	Best flights.Pair `json:"best"`
	// Terms has the calendar and price terms of each user's flights.
	Terms [flights.Users][][2]int `json:"terms"`
}

type drawnEpisode struct {
	Decision *flights.Pair `json:"decision"`
	Regret   int           `json:"regret"`
	FreeText bool          `json:"freeText,omitempty"`
}

type drawnCall struct {
	// Turn, Score and Heard are set only under the priced rules.
	Turn      *int          `json:"turn,omitempty"`
	Candidate *flights.Pair `json:"candidate,omitempty"`
	Score     *float64      `json:"score,omitempty"`
	// Heard is empty unless it differs from what was said.
	Heard     string           `json:"heard,omitempty"`
	Stated    []flights.Fact   `json:"stated,omitempty"`
	Questions []rooms.Question `json:"asked,omitempty"`
}

func (common) DrawBoard(board flights.Board) any {
	drawn := drawnBoard{Board: board}
	drawn.Best, _ = board.Solve()
	for i, user := range board.Users {
		for flight := range user.Flights {
			p := drawn.Best
			p[i] = flight
			card := board.Scorecard(i, p)
			drawn.Terms[i] = append(drawn.Terms[i], [2]int{card.Calendar, card.Price})
		}
	}
	return drawn
}

func (priced) DrawEpisode(e rooms.Episode) any  { return drawnEpisode{e.Decision, e.Regret, false} }
func (free) DrawEpisode(e messages.Episode) any { return drawnEpisode{e.Decision, e.Regret, true} }

func (priced) DrawCall(e rooms.Episode, index int, _ rooms.Observation) any {
	call := e.Calls[index]
	drawn := drawnCall{Turn: &call.Turn, Candidate: call.Record.Candidate, Stated: call.Record.Statements, Questions: call.Record.Questions}
	if drawn.Candidate != nil {
		drawn.Score = &call.Score
	}
	if heard := spoken(call.Heard); heard != spoken(call.Record.Messages(call.Seat)) {
		drawn.Heard = heard
	}
	return drawn
}

func (free) DrawCall(e messages.Episode, index int, _ messages.Observation) any {
	return drawnCall{Candidate: e.Turns[index].Action.Proposal}
}
