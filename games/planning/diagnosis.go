package planning

import (
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/freetext"
	"github.com/frugal/frugal/games/planning/booking"
	"github.com/frugal/frugal/games/planning/chat"
	"github.com/frugal/frugal/games/planning/route"
	"github.com/frugal/frugal/games/planning/trip"
)

var _ game.Diagnosed[trip.Board, booking.Rules, booking.Observation, booking.Episode] = Rulebook{}

// LastCandidates returns the score of the assistant's last candidate. The user has none.
func (Rulebook) LastCandidates(e booking.Episode) map[int]float64 {
	scores := map[int]float64{booking.Assistant: 0}
	for i := range e.Calls {
		if call := &e.Calls[i]; call.Record.Candidate != nil && e.Rules.Schedule.Slot(i, e.Rules.Turns).EndsTurn {
			scores[booking.Assistant] = e.Norm(call)
		}
	}
	return scores
}

// Held scores the rungs' listener on the preferences and weights that the assistant has heard.
func (Rulebook) Held(m match, _ int, seen booking.Observation) float64 {
	return route.NewJudge(m.Board, false).Told(seen.Told())
}

// Mute leaves a record its candidate and its move.
func (Rulebook) Mute(_ int, text string) (string, bool) {
	r, _ := booking.ParseRecord(text) // it was legal
	return booking.Record{Candidate: r.Candidate, Move: r.Move, Accepted: r.Accepted}.String(), len(r.Words()) > 0
}

func (free) Mute(_ int, text string) (string, bool) {
	action, _, _ := chat.Read(text) // it was legal
	return chat.Action{Move: freetext.Message, Text: freetext.Silence}.String(), action.Move == freetext.Message
}
