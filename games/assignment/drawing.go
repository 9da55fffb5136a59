package assignment

import (
	_ "embed" // the viewer's boards

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/game"
)

var (
	//go:embed viewer/boards.html
	markup string
	//go:embed viewer/boards.css
	style string
	//go:embed viewer/boards.js
	script string
)

// Drawing has each seat's view, and the true table.
func (Rulebook) Drawing() game.Drawing {
	return game.Drawing{Markup: markup, Style: style, Script: script}
}

type drawnBoard struct {
	Table boards.Table    `json:"table"`
	Best  boards.Matching `json:"best"`
	// Views map each cell that a seat sees to the number that it is shown.
	Views [2]map[boards.Cell]int `json:"views"`
}

type drawnEpisode struct {
	// Solo is set if only the opener plays.
	Solo     bool             `json:"solo,omitempty"`
	Matching *boards.Matching `json:"matching"`
}

type drawnCall struct {
	Turn int `json:"turn"`
	// Told is all that the partner's statements had told the seat before this call.
	Told      map[boards.Cell]int `json:"told"`
	Candidate *boards.Matching    `json:"candidate"`
	Score     float64             `json:"score"`
	Said      drawnMessage        `json:"said"`
	Heard     drawnMessage        `json:"heard"`
}

type drawnMessage struct {
	Text   string              `json:"text"`
	Stated map[boards.Cell]int `json:"stated"`
	Asked  []int               `json:"asked"`
}

// DrawBoard returns the true table and both views.
func (Rulebook) DrawBoard(board boards.Board) any {
	drawn := drawnBoard{Table: board.Table}
	drawn.Best, _ = board.Table.Best()
	for seat := range drawn.Views {
		view := board.View(seat)
		drawn.Views[seat] = map[boards.Cell]int{}
		for c := range view.Seen.All() {
			drawn.Views[seat][c] = view.Shown[c]
		}
	}
	return drawn
}

// DrawEpisode returns the matching that was scored.
func (Rulebook) DrawEpisode(episode conductor.Episode) any {
	return drawnEpisode{episode.Rules.Schedule == conductor.Solo, episode.Matching}
}

// DrawCall returns what the seat had been told, its candidate, and its message as said and as heard.
func (Rulebook) DrawCall(episode conductor.Episode, index int, seen conductor.Observation) any {
	made := episode.Calls[index]
	drawn := drawnCall{Turn: made.Turn, Told: map[boards.Cell]int{}, Score: made.Score, Said: drawMessage(made.Said()), Heard: drawMessage(made.Heard)}
	if made.Legal() {
		drawn.Candidate = &made.Record.Candidate
	}
	for _, earlier := range seen.Transcript {
		if !earlier.Own {
			addStated(drawn.Told, earlier)
		}
	}
	return drawn
}

func drawMessage(m conductor.Message) drawnMessage {
	drawn := drawnMessage{Text: m.String(), Stated: map[boards.Cell]int{}, Asked: []int{}}
	addStated(drawn.Stated, m)
	for _, question := range m.Questions {
		drawn.Asked = append(drawn.Asked, int(question.Cell))
	}
	return drawn
}

// addStated adds the numbers that a message carries, in statements or in questions.
func addStated(numbers map[boards.Cell]int, m conductor.Message) {
	for _, statement := range m.Statements {
		numbers[statement.Cell] = statement.Shown
	}
	for _, question := range m.Questions {
		if question.Numbered {
			numbers[question.Cell] = question.Shown
		}
	}
}
