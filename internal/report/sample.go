package report

import (
	"encoding/json"
	"fmt"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/text/terminal"
)

const (
	// sampleBoards is how many of the first boards are included, while there is room.
	sampleBoards = 25
	// viewerRoom is the bytes that those may take, shared among the evaluations.
	viewerRoom = 4 << 20
	// longestRecord is in characters.
	longestRecord = 600
)

// A sample holds the conversations of one evaluation that the viewer can show:
// every arm on the first boards, and each arm's worst. The exported fields
// reach page/viewer.js as JSON.
type sample struct {
	Title         string             `json:"title"`
	Arms          []string           `json:"arms"`
	FirstArm      int                `json:"firstArm"`
	Boards        map[int]shownBoard `json:"boards"`
	Conversations []conversation     `json:"conversations"`

	// first counts the boards that are included in every arm.
	first int
	room  int
	worst []*played // by arm
}

type played struct {
	evaluation.Entry
	board boards.Board
}

type shownBoard struct {
	Table boards.Table `json:"table"`
	// Views map each cell that a seat sees to the number that it is shown.
	Views [2]map[boards.Cell]int `json:"views"`
}

type conversation struct {
	Arm   int  `json:"arm"`
	Board int  `json:"board"`
	Worst bool `json:"worst,omitempty"`
	// Solo is set if only the opener plays.
	Solo     bool             `json:"solo,omitempty"`
	Calls    []call           `json:"calls"`
	Ending   string           `json:"ending"`
	Failure  string           `json:"failure,omitempty"`
	Matching *boards.Matching `json:"matching"`
	Score    float64          `json:"score"`
}

type call struct {
	Seat int `json:"seat"`
	Turn int `json:"turn"`
	// Told is all that the partner's statements had told the seat before this call.
	Told      map[boards.Cell]int `json:"told"`
	Record    string              `json:"record"`
	Reason    string              `json:"reason,omitempty"`
	Candidate *boards.Matching    `json:"candidate"`
	Score     float64             `json:"score"`
	Said      message             `json:"said"`
	Heard     message             `json:"heard"`
}

type message struct {
	Text   string              `json:"text"`
	Stated map[boards.Cell]int `json:"stated"`
	Asked  []int               `json:"asked"`
}

func newSample(recipe evaluation.Recipe, room int) *sample {
	s := &sample{Boards: map[int]shownBoard{}, room: room, worst: make([]*played, len(recipe.Arms))}
	for i, arm := range recipe.Arms {
		if s.Arms = append(s.Arms, terminal.Printable(arm.Name)); arm.Name == game.Treatment {
			s.FirstArm = i
		}
	}
	return s
}

// offer takes each of an evaluation's episodes, in their stored order.
func (s *sample) offer(arm int, entry evaluation.Entry, board boards.Board) error {
	if worst := s.worst[arm]; !entry.Failed() && (worst == nil || entry.Score() < worst.Score()) {
		s.worst[arm] = &played{entry, board}
	}
	if arm == 0 && s.first < sampleBoards && s.room > 0 {
		s.first++
	}
	if entry.Board >= s.first {
		return nil
	}
	return s.include(arm, played{entry, board})
}

// finish includes and marks each arm's worst episode.
func (s *sample) finish() error {
	for arm, worst := range s.worst {
		if worst == nil {
			continue
		}
		at := worst.Board*len(s.Arms) + arm
		if worst.Board >= s.first {
			at = len(s.Conversations)
			if err := s.include(arm, *worst); err != nil {
				return err
			}
		}
		s.Conversations[at].Worst = true
	}
	return nil
}

// include replays an episode, since only the Conductor knows what each seat had heard at each call.
func (s *sample) include(arm int, p played) error {
	c := conversation{
		Arm: arm, Board: p.Board, Solo: p.Episode.Rules.Schedule == conductor.Solo, Calls: []call{},
		Ending: p.Ending(), Failure: clip(p.Failure, longestRecord), Matching: p.Episode.Matching, Score: p.Episode.Score,
	}
	_, err := conductor.Replay(p.Episode, p.board, func(seen conductor.Observation, made conductor.Call) {
		c.Calls = append(c.Calls, callOf(seen, made))
	})
	if err != nil && !p.Failed() { // a failed episode is bound to stop short
		return fmt.Errorf("%q on board %d: %w", p.Arm, p.Board, err)
	}
	s.Conversations, s.Boards[p.Board] = append(s.Conversations, c), shownBoardOf(p.board)
	encoded, err := json.Marshal(c)
	s.room -= len(encoded)
	return err
}

func shownBoardOf(board boards.Board) shownBoard {
	shown := shownBoard{Table: board.Table}
	for seat := range shown.Views {
		view := board.View(seat)
		shown.Views[seat] = map[boards.Cell]int{}
		for c := range view.Seen.All() {
			shown.Views[seat][c] = view.Shown[c]
		}
	}
	return shown
}

func callOf(seen conductor.Observation, made conductor.Call) call {
	c := call{
		Seat: made.Seat, Turn: made.Turn, Told: map[boards.Cell]int{}, Score: made.Score,
		Record: clip(made.Text, longestRecord), Reason: clip(made.Reason, longestRecord),
		Said: messageOf(made.Said()), Heard: messageOf(made.Heard),
	}
	if made.Legal() {
		c.Candidate = &made.Record.Candidate
	}
	for _, earlier := range seen.Transcript {
		if !earlier.Own {
			addStated(c.Told, earlier)
		}
	}
	return c
}

func messageOf(m conductor.Message) message {
	shown := message{Text: clip(m.String(), longestRecord), Stated: map[boards.Cell]int{}, Asked: []int{}}
	addStated(shown.Stated, m)
	for _, question := range m.Questions {
		shown.Asked = append(shown.Asked, int(question.Cell))
	}
	return shown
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

// viewerSection says which conversations are included. The template puts the viewer in it.
func viewerSection(s *source) section {
	built := section{ID: "conversations", Title: "Conversations",
		Intro: "Step with the buttons, or with the arrow keys once the conversation has the focus. The conversations are not chosen for their " +
			"success: they are every arm's on the first boards, and each arm's worst. “frugal replay” shows any other."}
	included := &table{
		Name: "conversations", Caption: "The conversations that this page includes. Every figure is of all the episodes.",
		Header: []string{"boards", "which", "included", "episodes"},
	}
	for _, e := range s.evaluations() {
		which := fmt.Sprintf("every arm on boards 0 to %d, and each arm's worst", e.sample.first-1)
		included.add(text(e.title), text(which), count(len(e.sample.Conversations)), count(e.recipe.Episodes()))
	}
	built.add(part{Tables: []*table{included}})
	return built
}
