package report

import (
	"encoding/json"
	"fmt"
	"strings"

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
	longestRecord = 4000
)

// A sample holds the conversations of one evaluation that the viewer can show:
// every arm on the first boards, and each arm's worst. The exported fields
// reach page/viewer.js as JSON.
type sample struct {
	Title         string         `json:"title"`
	Arms          []string       `json:"arms"`
	FirstArm      int            `json:"firstArm"`
	Boards        map[int]any    `json:"boards"`
	Conversations []conversation `json:"conversations"`

	log evaluation.Log
	// first counts the boards that are included in every arm.
	first int
	room  int
	worst []*played // by arm
}

type played struct {
	evaluation.Entry
	board any
}

type conversation struct {
	Arm     int     `json:"arm"`
	Board   int     `json:"board"`
	Worst   bool    `json:"worst,omitempty"`
	Calls   []call  `json:"calls"`
	Ending  string  `json:"ending"`
	Failure string  `json:"failure,omitempty"`
	Score   float64 `json:"score"`
	Drawn   any     `json:"drawn"`
	// Revealed is for a game that has no drawing.
	Revealed string `json:"revealed,omitempty"`
}

type call struct {
	Seat   int    `json:"seat"`
	Record string `json:"record"`
	Reason string `json:"reason,omitempty"`
	// Fault is the cause, if the player lost the call by its own doing.
	Fault string `json:"fault,omitempty"`
	Drawn any    `json:"drawn"`
}

func newSample(log evaluation.Log, room int) *sample {
	s := &sample{Boards: map[int]any{}, log: log, room: room, worst: make([]*played, len(log.Arms))}
	for i, arm := range log.Arms {
		if s.Arms = append(s.Arms, terminal.Printable(arm)); arm == game.Treatment {
			s.FirstArm = i
		}
	}
	return s
}

// offer takes each of an evaluation's episodes, in their stored order.
func (s *sample) offer(arm int, entry evaluation.Entry, board any) error {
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

// include replays an episode, since only the game knows what each seat saw at each call.
func (s *sample) include(arm int, p played) error {
	drawer := drawerOf(s.log.Game)
	c := conversation{
		Arm: arm, Board: p.Board, Calls: []call{}, Drawn: drawer.DrawEpisode(p.Episode),
		Ending: clip(p.Ending(), longestRecord), Failure: clip(p.Failure, longestRecord), Score: p.Outcome.Score,
	}
	if g := s.log.Game; g.Drawn == nil && g.Reveal != nil {
		c.Revealed = g.Reveal(p.board, p.Episode)
	}
	err := s.log.Replay(p.Entry, func(seen any, made game.Call) {
		index := len(c.Calls)
		c.Calls = append(c.Calls, call{
			made.Seat, clip(made.Text, longestRecord), clip(made.Reason, longestRecord), clip(p.Faults[index], longestRecord),
			drawer.DrawCall(p.Episode, index, seen),
		})
	})
	if err != nil {
		return err
	}
	s.Conversations, s.Boards[p.Board] = append(s.Conversations, c), drawer.DrawBoard(p.board)
	encoded, err := json.Marshal(c)
	s.room -= len(encoded)
	return err
}

// viewerSection says which conversations are included. The template puts the viewer in it.
func viewerSection(s *source) section {
	built := section{ID: "conversations", Title: "Conversations",
		Intro: "Step with the buttons, or with the arrow keys once the conversation has the focus. The conversations are not chosen for their " +
			"success: they are every arm's on the first boards, and each arm's worst. “frugal replay” shows any other."}
	included := &table{
		Name: "conversations", Caption: "The conversations that this page includes. Every figure is of all the episodes.",
		Header: []string{s.across(), "which", "included", "episodes"},
	}
	for _, e := range s.evaluations() {
		which := fmt.Sprintf("every arm on the first %s, and each arm's worst", strings.TrimPrefix(counted(e.sample.first, "board"), "1 "))
		included.add(text(e.title), text(which), count(len(e.sample.Conversations)), count(e.recipe.Episodes()))
	}
	built.add(part{Tables: []*table{included}})
	return built
}
