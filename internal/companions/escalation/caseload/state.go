package caseload

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/companions/escalation"
)

// Rules are the settings of one arm. The tiers sit in seats 0 to Last.
type Rules struct {
	escalation.Rules
	// Controlled has a player choose each move, in place of the script.
	Controlled bool `json:"controlled,omitempty"`
	// Seed and a task's id fix the seeds of its requests, so that its place in the file does not.
	Seed uint64 `json:"seed,omitempty"`
}

func (r Rules) checkerSeat() int { return r.Last + 1 }
func (r Rules) judgeSeat() int   { return r.Last + 2 }

func (r Rules) controllerSeat() int {
	if r.Scores {
		return r.judgeSeat() + 1
	}
	return r.judgeSeat()
}

// An Episode is every reply in order. The steps follow from them.
type Episode struct {
	Calls  []game.Call `json:"calls"`
	Ending string      `json:"ending"`
}

// An Observation is what a seat is sent. It has no room for a task's other fields, which may hold its solution.
type Observation struct {
	// Role is "tier", "judge" or "controller".
	Role   string `json:"role"`
	ID     string `json:"id"`
	Prompt string `json:"prompt"`
	// Answer is the one to judge or, with Repair, the one that failed its check for a Reason.
	Answer string `json:"answer,omitempty"`
	Repair bool   `json:"repair,omitempty"`
	Reason string `json:"reason,omitempty"`

	// The rest is for the controller.
	History   []Event  `json:"history,omitempty"`
	Moves     []string `json:"moves,omitempty"`
	StepsLeft int      `json:"steps_left,omitempty"`
}

// An Event is a step in words.
type Event struct {
	Move   string `json:"move"`
	Result string `json:"result"`
}

// Describe puts a step in words.
func Describe(step escalation.Step) Event {
	e := Event{escalation.Move{Tool: step.Tool, Tier: step.Tier}.String(), step.Reason}
	if step.Reply != nil {
		e.Result = step.Reply.Text
	} else if step.Finding != "" {
		e.Result = strings.TrimSuffix(string(step.Finding)+": "+step.Reason, ": ")
	}
	return e
}

// A state is one task in progress.
type state struct {
	Rules
	task  Task
	desk  *escalation.Desk
	calls []game.Call
}

func start(task Task, rules Rules) *state {
	s := &state{Rules: rules, task: task, desk: escalation.NewDesk(rules.Rules)}
	s.advance()
	return s
}

// advance does all that needs no seat.
func (s *state) advance() {
	for s.desk.Ending() == "" {
		_, legal := s.desk.Held()
		switch tool := s.desk.Pending().Tool; {
		case tool == "" && !s.Controlled:
			s.desk.FollowScript()
		case tool == escalation.Verify && !legal:
			s.desk.Checked(escalation.Fail, "the reply was empty, or was cut off")
		default:
			return
		}
	}
}

func (s *state) Turn() (seat int, over bool) {
	switch move := s.desk.Pending(); move.Tool {
	case escalation.Ask:
		return move.Tier, false
	case escalation.Verify:
		return s.checkerSeat(), false
	case escalation.Score:
		return s.judgeSeat(), false
	}
	return s.controllerSeat(), s.desk.Ending() != ""
}

func (s *state) Observe() Observation {
	seen := Observation{ID: s.task.ID, Prompt: s.task.Prompt}
	held, _ := s.desk.Held()
	switch move := s.desk.Pending(); move.Tool {
	case escalation.Ask:
		// Another tier starts afresh, so that a wrong answer cannot lead it astray.
		if seen.Role = "tier"; held.Reply != nil && held.Tier == move.Tier {
			seen.Repair, seen.Answer, seen.Reason = true, held.Reply.Text, held.Reason
		}
	case escalation.Verify:
		seen.Role, seen.Answer = "checker", held.Reply.Text
	case escalation.Score:
		seen.Role, seen.Answer = "judge", held.Reply.Text
	default:
		seen.Role, seen.StepsLeft = "controller", s.desk.StepsLeft()
		for _, step := range s.desk.Steps() {
			seen.History = append(seen.History, Describe(step))
		}
		for _, move := range s.desk.Moves() {
			seen.Moves = append(seen.Moves, move.String())
		}
	}
	return seen
}

func (s *state) Apply(reply game.Reply) {
	seat, _ := s.Turn()
	call := reply.Logged(seat)
	switch s.desk.Pending().Tool {
	case escalation.Ask:
		legal := strings.TrimSpace(call.Text) != ""
		if s.desk.Answered(escalation.Reply{Text: call.Text, Cost: call.Cost}, legal, 0); !legal {
			call.Reason = reply.Refused(errors.New("no answer"))
		}
	case escalation.Verify:
		v := verdict{Finding: escalation.Broken}
		_ = json.Unmarshal([]byte(call.Text), &v) // anything but a verdict stays broken
		s.desk.Checked(v.Finding, v.Reason)
	case escalation.Score:
		s.desk.Judged(chanceIn(call.Text), call.Text)
	default:
		move, err := escalation.ParseMove(call.Text)
		if err == nil {
			err = s.desk.Begin(move)
		} else {
			err = s.desk.Refuse(err)
		}
		if err != nil {
			call.Reason = reply.Refused(err)
		}
	}
	s.calls = append(s.calls, call)
	s.advance()
}

func (s *state) Episode() Episode { return Episode{slices.Clip(s.calls), s.desk.Ending()} }
