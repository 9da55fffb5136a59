package caseload

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/frugal/frugal/internal/text/textfile"
)

const (
	maxFileBytes = 64 << 20
	maxTaskBytes = 1 << 20
)

// A Task is one line of a user's file.
type Task struct {
	// ID is a string's text, or a number as it was written.
	ID     string `json:"id,omitempty"`
	Prompt string `json:"prompt,omitempty"`
	// Wrong are answers that the user knows to be wrong, and that a sound check turns down.
	Wrong []string `json:"wrong_answers,omitempty"`
	// Whole is the object as JSON, with all its fields. No player is shown it.
	Whole string `json:"whole,omitempty"`
}

// WrittenID returns the id as the file has it, so that a number stays one.
func (t Task) WrittenID() json.RawMessage {
	var fields map[string]json.RawMessage
	_ = json.Unmarshal([]byte(t.Whole), &fields) // it was read as an object
	return fields["id"]
}

// ReadTasks reads a file with a task on each line that is not blank.
func ReadTasks(path string) (tasks []Task, err error) {
	text, err := textfile.Read(path, maxFileBytes)
	if err != nil {
		return nil, err
	}
	lines, number := map[string]int{}, 0
	for line := range strings.Lines(text) {
		if number++; strings.TrimSpace(line) == "" {
			continue
		}
		// Files that were joined keep each one's byte-order mark.
		task, err := parseTask([]byte(strings.TrimPrefix(line, "\uFEFF")))
		if first := lines[task.ID]; err == nil && first > 0 {
			err = fmt.Errorf("the id %q is on line %d too", task.ID, first)
		}
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, number, err)
		}
		tasks, lines[task.ID] = append(tasks, task), number
	}
	if tasks == nil {
		return nil, fmt.Errorf("%s:1: the file holds no tasks", path)
	}
	return tasks, nil
}

func parseTask(line []byte) (t Task, err error) {
	var (
		fields map[string]json.RawMessage
		whole  bytes.Buffer
		number json.Number
	)
	switch {
	case len(line) > maxTaskBytes:
		return t, fmt.Errorf("the task passes the limit of %d MiB", maxTaskBytes>>20)
	case !bytes.HasPrefix(bytes.TrimSpace(line), []byte("{")):
		return t, errors.New(`each line must be one JSON object, such as {"id": 1, "prompt": "..."}`)
	}
	if err := json.Unmarshal(line, &fields); err != nil {
		return t, fmt.Errorf("not one JSON object on one line: %w", err)
	}
	if json.Unmarshal(fields["id"], &t.ID) != nil && json.Unmarshal(fields["id"], &number) == nil {
		t.ID = number.String()
	}
	switch wrong := fields["wrong_answers"]; {
	case t.ID == "":
		return t, errors.New(`a task needs an "id", which is text or a number`)
	case json.Unmarshal(fields["prompt"], &t.Prompt) != nil || strings.TrimSpace(t.Prompt) == "":
		return t, errors.New(`a task needs a "prompt", which is text`)
	case wrong != nil && (json.Unmarshal(wrong, &t.Wrong) != nil || slices.Contains(t.Wrong, "")):
		return t, errors.New(`"wrong_answers" must be a list of texts`)
	}
	err = json.Compact(&whole, line)
	t.Whole = whole.String()
	return t, err
}
