package caseload

import (
	"cmp"
	"encoding/json"
	"iter"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/companions/escalation"
)

// A Case is what became of one task in one arm, with the evidence.
type Case struct {
	Arm    string          `json:"arm"`
	Board  int             `json:"board"`
	ID     json.RawMessage `json:"id"`
	Prompt string          `json:"prompt"`
	// Ending is [game.Failed] after an outage, which Failure names.
	Ending  string `json:"ending"`
	Failure string `json:"failure,omitempty"`
	// Answer is the last one given, or nil. By says whether "check" or "judge" vouched for it.
	Answer *string           `json:"answer"`
	By     string            `json:"by,omitempty"`
	Steps  []escalation.Step `json:"steps"`
	// Faults has the cause of each call that a player lost by its own doing.
	Faults map[int]string `json:"faults,omitempty"`

	// Name is the id as text.
	Name  string `json:"-"`
	calls []game.Call
}

func caseOf(task Task, rules Rules, e game.Entry[Episode]) Case {
	s := start(task, rules)
	for _, call := range e.Episode.Calls {
		if _, over := s.Turn(); !over {
			s.Apply(call.Reply())
		}
	}
	c := Case{
		Arm: e.Arm, Board: e.Board, ID: task.WrittenID(), Prompt: task.Prompt, Ending: cmp.Or(s.desk.Ending(), game.Failed),
		Failure: e.Failure, Steps: s.desk.Steps(), Faults: e.Faults, Name: task.ID, calls: s.calls,
	}
	if kept := s.desk.Kept(); kept != nil {
		c.Answer = &kept.Text
	}
	if held, _ := s.desk.Held(); c.Ending == escalation.Accepted {
		if c.By = "judge"; held.Finding == escalation.Pass {
			c.By = "check"
		}
	}
	return c
}

// cases yields an arm's cases, in the order of the file. An error is the last thing yielded.
func cases(stored *evaluation.Stored, arm evaluation.Arm) iter.Seq2[Case, error] {
	return func(yield func(Case, error) bool) {
		for entry, err := range stored.Log().Chosen(evaluation.Choice{Arm: arm.Name}) {
			task, taskErr := game.At(stored.Recipe.Boards, entry.Board)
			if err := cmp.Or(err, taskErr); err != nil {
				yield(Case{}, err)
				return
			}
			if !yield(caseOf(task.(Task), arm.Rules.(Rules), game.With(entry.Entry, entry.Episode.(Episode))), nil) {
				return
			}
		}
	}
}
