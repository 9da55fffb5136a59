package assignment

import (
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/game"
)

// Line returns an episode in the form that is exported. A failed episode's score is null.
func (Rulebook) Line(_ game.Match[boards.Board, conductor.Rules], e game.Entry[conductor.Episode]) any {
	turns := game.Each(e.Episode.Turns(), func(turn conductor.Turn) turnLine {
		return turnLine{turn.Seat, turn.Legal, turn.Reason, turn.Candidate, turn.Score, lineOf(turn.Said), lineOf(turn.Heard)}
	})
	line := episodeLine{Arm: e.Arm, Board: e.Board, Opener: e.Episode.Opener, Matching: e.Episode.Matching, Course: game.CourseOf(e, e.Episode.Outcome(), turns)}
	if !e.Failed() {
		line.Score = &e.Episode.Score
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
	game.Course[turnLine]
	Replies []string `json:"replies,omitempty"` // each call's text, as the Conductor got it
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
