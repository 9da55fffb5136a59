package evaluation

import (
	"cmp"
	"context"
	"io"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
)

// FailedEnding stands for the ending that a failed episode lacks.
const FailedEnding = "failed"

// Ending returns the episode's ending, or "failed".
func (e Entry) Ending() string { return cmp.Or(string(e.Episode.Ending), FailedEnding) }

// Export writes a line of JSON for each chosen episode: its [Entry.Line].
func (s *Stored) Export(ctx context.Context, w io.Writer, choice Choice) error {
	return s.book().Export(ctx, w, choice)
}

// Line returns the episode in the form that is exported, for encoding as JSON.
// A failed episode's score is null.
func (e Entry) Line() any {
	line := episodeLine{
		Arm: e.Arm, Board: e.Board, Opener: e.Episode.Opener, Matching: e.Episode.Matching,
		Ending: e.Ending(), Failure: e.Failure, Cost: e.Episode.Cost(), Turns: []turnLine{}, Written: e.Written, Faults: e.Faults,
	}
	if !e.Failed() {
		line.Score = &e.Episode.Score
	}
	for _, turn := range e.Episode.Turns() {
		line.Turns = append(line.Turns, turnLine{
			turn.Seat, turn.Legal, turn.Reason, turn.Candidate, turn.Score, lineOf(turn.Said), lineOf(turn.Heard),
		})
	}
	for _, call := range e.Episode.Calls {
		line.Replies = append(line.Replies, call.Text)
	}
	return line
}

type episodeLine struct {
	Arm      string           `json:"arm"`
	Board    int              `json:"board"`
	Opener   int              `json:"opener"`
	Score    *float64         `json:"score"`
	Matching *boards.Matching `json:"matching"`
	Ending   string           `json:"ending"`
	Failure  string           `json:"failure,omitempty"`
	Cost     conductor.Cost   `json:"cost"`
	Turns    []turnLine       `json:"turns"`
	Replies  []string         `json:"replies,omitempty"` // each call's text, as the Conductor got it
	Written  map[int]string   `json:"written,omitempty"`
	Faults   map[int]string   `json:"faults,omitempty"`
}

type turnLine struct {
	Seat           int              `json:"seat"`
	Legal          bool             `json:"legal"`
	Reason         string           `json:"reason,omitempty"`
	Candidate      *boards.Matching `json:"candidate"`
	CandidateScore float64          `json:"candidate_score"`
	messageLine                     // what was said
	Heard          messageLine      `json:"heard"` // the same, as the partner receives it
}

type messageLine struct {
	Move       string           `json:"move"`
	Proposal   *boards.Matching `json:"proposal,omitempty"`
	Statements []cellLine       `json:"statements"`
	Questions  []cellLine       `json:"questions"`
}

type cellLine struct {
	Reviewer int  `json:"reviewer"`
	Paper    int  `json:"paper"`
	Shown    *int `json:"shown,omitempty"` // absent from a plain question
}

func lineOf(message conductor.Message) messageLine {
	line := messageLine{Move: message.Move.String(), Statements: []cellLine{}, Questions: []cellLine{}}
	if message.Move.Proposes() {
		line.Proposal = &message.Proposal
	}
	for _, statement := range message.Statements {
		line.Statements = append(line.Statements, cellLine{statement.Cell.Reviewer(), statement.Cell.Paper(), &statement.Shown})
	}
	for _, question := range message.Questions {
		cell := cellLine{Reviewer: question.Cell.Reviewer(), Paper: question.Cell.Paper()}
		if question.Numbered {
			cell.Shown = &question.Shown
		}
		line.Questions = append(line.Questions, cell)
	}
	return line
}
