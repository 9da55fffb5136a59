package mediation

import (
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/freetext"
	"github.com/frugal/frugal/games/mediation/flights"
	"github.com/frugal/frugal/games/mediation/messages"
	"github.com/frugal/frugal/games/mediation/rooms"
)

var _ game.Diagnosed[flights.Board, rooms.Rules, rooms.Observation, rooms.Episode] = priced{}

// LastCandidates returns the score of the assistant's last candidate. The users have none.
func (priced) LastCandidates(e rooms.Episode) map[int]float64 {
	scores := map[int]float64{flights.Assistant: 0}
	for _, call := range e.Calls {
		if call.Standing {
			scores[flights.Assistant] = call.Score
		}
	}
	return scores
}

// Held scores the rungs' listener, and takes the mean over its ties.
func (priced) Held(m game.Match[flights.Board, rooms.Rules], _ int, seen rooms.Observation) float64 {
	listener := flights.NewListener(*seen.View.Briefs)
	for _, message := range seen.Transcript {
		listener.Beliefs[message.Room].Hear(message.Statements...)
	}
	ties, points := listener.Best(), 0
	for _, pair := range ties {
		points += m.Board.Points(pair)
	}
	_, scale := m.Board.Solve()
	return scale.Norm(float64(points) / float64(len(ties)))
}

func (priced) Mute(_ int, text string) (string, bool) {
	r, _ := rooms.ParseRecord(text) // it was legal
	return rooms.Record{Candidate: r.Candidate, Move: r.Move}.String(), len(r.Statements)+len(r.Questions) > 0
}

func (free) Mute(seat int, text string) (string, bool) {
	action, _, _ := messages.Read(text, seat) // it was legal
	return messages.Action{Move: freetext.Message, Room: action.Room, Text: freetext.Silence}.Spell(seat), action.Move == freetext.Message
}
