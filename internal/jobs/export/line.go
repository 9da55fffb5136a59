package export

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"

	"github.com/frugal/frugal/agents/guest"
	"github.com/frugal/frugal/agents/transport"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
)

// lines are those of one source.
type lines struct {
	Request
	Source
	// prompts has, if they are wanted, one for each guest's seat. It is nil where the folder stores no template.
	prompts map[int]*guest.Prompt
}

func (r Request) linesOf(s Source) (*lines, error) {
	l := &lines{r, s, map[int]*guest.Prompt{}}
	for seat, player := range s.players {
		if r.wants("prompts") && transport.Opens(player.Source) {
			l.prompts[seat] = nil
		}
	}
	if len(l.prompts) == 0 {
		return l, nil
	}
	templates, err := transport.Templates(s.log.Dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) { // there is no log until a guest answers
		return nil, err
	}
	for seat, template := range templates {
		if l.prompts[seat], err = guest.ParsePrompt(s.log.Game, s.log.Dir+": its prompt", template); err != nil {
			return nil, err
		}
	}
	return l, nil
}

// write puts an episode's usual line between the source's head and the extras.
func (l *lines) write(w io.Writer, entry evaluation.Entry) error {
	log, index := l.log, l.log.Index(entry)
	match, err := log.Match(index)
	if err != nil {
		return err
	}
	log.Match = func(int) (game.Match[any, any], error) { return match, nil } // so that the board is drawn once
	extras, err := l.extras(log, match, entry)
	if err != nil {
		return err
	}
	if l.place != nil {
		place := l.place(index)
		entry.Arm, entry.Board, extras["fork"], extras["rules"] = place.Arm, match.Index, place.Fork, match.Rules
		extras["learner_seats"], extras["partner"] = place.Seats, place.Partner
	}
	line, lineErr := log.Line(entry)
	head, headErr := encode(l.Head)
	text, textErr := encode(line)
	tail, tailErr := encode(extras)
	if err := cmp.Or(lineErr, headErr, textErr, tailErr); err != nil {
		return err
	}
	if len(l.Head)+len(extras) > 0 && !bytes.HasPrefix(text, []byte(`{"`)) { // a game's own form need not be an object
		text = fmt.Appendf(nil, `{"episode":%s}`, text)
	}
	if len(l.Head) > 0 {
		text = join(head, text)
	}
	if len(extras) > 0 {
		text = join(text, tail)
	}
	_, err = w.Write(append(text, '\n'))
	return err
}

func (l *lines) extras(log evaluation.Log, match game.Match[any, any], entry evaluation.Entry) (extras map[string]any, err error) {
	extras = map[string]any{}
	if l.wants("players") && l.Head == nil { // a head says whose episode it is
		extras["players"] = l.Names()
	}
	if l.wants("seed") {
		extras["board_seed"], extras["play_seed"] = l.boards.Seed, l.playSeed
		if l.boards.Listed() {
			extras["board_seed"] = nil
		}
		if l.place != nil {
			extras["play_seed"] = match.Seed
		}
	}
	if l.wants("board") {
		board, err := game.AppendLine(nil, match.Board)
		if err != nil {
			return nil, err
		}
		if extras["board_data"] = json.RawMessage(board); !json.Valid(board) { // a game's file need not be JSON
			extras["board_data"] = string(board)
		}
	}
	if l.wants("text") || l.wants("observations") || l.wants("prompts") {
		extras["by_call"], err = l.calls(log, entry)
	}
	return extras, err
}

// A call has those of its fields that were asked for.
type call struct {
	Seat int `json:"seat"`
	// Written is the player's own text, and Text what the game got of it.
	Written     *string             `json:"written,omitempty"`
	Text        *string             `json:"text,omitempty"`
	Reason      string              `json:"reason,omitempty"`
	Observation any                 `json:"observation,omitempty"`
	Prompt      []transport.Message `json:"prompt,omitempty"`
}

func (l *lines) calls(log evaluation.Log, entry evaluation.Entry) ([]call, error) {
	var failure error
	calls := []call{}
	err := log.Replay(entry, func(seen any, made game.Call) {
		c := call{Seat: made.Seat}
		if l.wants("text") {
			c.Written, c.Text, c.Reason = &made.Text, &made.Text, made.Reason
			if written, ok := entry.Written[len(calls)]; ok {
				c.Written = &written
			}
		}
		if l.wants("observations") {
			c.Observation = guest.Situation(log.Game, seen)
		}
		if prompt, isGuest := l.prompts[made.Seat]; prompt != nil {
			request, err := prompt.Request(seen)
			c.Prompt, failure = request.Messages, cmp.Or(failure, err)
		} else if isGuest {
			failure = fmt.Errorf("%s: stores no template for seat %d, as no folder of release 0.1 does: leave prompts out of --with", log.Dir, made.Seat)
		}
		calls = append(calls, c)
	})
	return calls, cmp.Or(err, failure)
}

// join makes one object of two that have fields.
func join(a, b []byte) []byte { return slices.Concat(a[:len(a)-1], []byte(","), b[1:]) }

func encode(value any) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSpace(text.Bytes()), err
}
