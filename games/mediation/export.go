package mediation

import (
	"cmp"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/freetext"
	"github.com/frugal/frugal/games/mediation/flights"
	"github.com/frugal/frugal/games/mediation/messages"
	"github.com/frugal/frugal/games/mediation/rooms"
)

// An episodeLine is an exported episode. A failed one's score and regret are null.
type episodeLine struct {
	Arm      string         `json:"arm"`
	Board    int            `json:"board"`
	Score    *float64       `json:"score"`
	Regret   *int           `json:"regret"`
	Decision *flights.Pair  `json:"decision"`
	Ending   string         `json:"ending"`
	Failure  string         `json:"failure,omitempty"`
	Cost     game.Cost      `json:"cost"`
	Turns    []callLine     `json:"turns"`
	Written  map[int]string `json:"written,omitempty"`
	Faults   map[int]string `json:"faults,omitempty"`
}

type callLine struct {
	Turn   int    `json:"turn"`
	Seat   int    `json:"seat"`
	Text   string `json:"text"`
	Legal  bool   `json:"legal"`
	Reason string `json:"reason,omitempty"`
	rooms.Record
	CandidateScore *float64        `json:"candidate_score,omitempty"`
	Heard          []rooms.Message `json:"heard"`
}

func (priced) Line(_ game.Match[flights.Board, rooms.Rules], entry game.Entry[rooms.Episode]) any {
	e := entry.Episode
	line := episodeLine{
		Arm: entry.Arm, Board: entry.Board, Decision: e.Decision, Ending: cmp.Or(e.Ending, game.Failed), Failure: entry.Failure,
		Cost: e.Outcome().Cost(), Turns: make([]callLine, len(e.Calls)), Written: entry.Written, Faults: entry.Faults,
	}
	if !entry.Failed() {
		line.Score, line.Regret = &e.Score, &e.Regret
	}
	for i, call := range e.Calls {
		line.Turns[i] = callLine{Turn: call.Turn, Seat: call.Seat, Text: call.Text, Legal: call.Reason == "", Reason: call.Reason, Record: call.Record, Heard: call.Heard}
		if line.Turns[i].Move = cmp.Or(call.Record.Move, rooms.None); call.Record.Candidate != nil {
			line.Turns[i].CandidateScore = &call.Score
		}
	}
	return line
}

func (free) Line(_ game.Match[flights.Board, messages.Rules], entry game.Entry[messages.Episode]) any {
	e := entry.Episode
	line := freetext.Line(entry, e.Turns, e.Ending, e.Score)
	if line["arm"], line["decision"], line["regret"] = entry.Arm, e.Decision, e.Regret; entry.Failed() {
		line["regret"] = nil
	}
	return line
}
