package guest

import (
	"encoding/json"
	"errors"
	"reflect"
	"strings"
)

// A Bound shortens the transcript that a guest is sent.
type Bound struct {
	// Name is part of the guest's identity.
	Name string
	// Keep is given each turn as a line, "You: ..." or "Other: ...", and returns in order the indices of those to send.
	Keep func(lines []string) ([]int, error)
}

// Within returns the prompt with a bound, for a game whose situation has a list Transcript.
func (p *Prompt) Within(bound *Bound) (*Prompt, error) {
	bounded := *p
	bounded.bound = bound
	return &bounded, bounded.try()
}

// apply returns a copy of a situation with fewer turns. The last is always among them, since it is the one to answer.
func (b *Bound) apply(known any) (any, error) {
	if b == nil {
		return known, nil
	}
	whole := reflect.Indirect(reflect.ValueOf(known))
	if whole.Kind() != reflect.Struct || whole.FieldByName("Transcript").Kind() != reflect.Slice {
		return nil, errors.New("this game sends its players no transcript, so there is none to bound")
	}
	turns := whole.FieldByName("Transcript")
	lines := make([]string, turns.Len())
	for at := range lines {
		lines[at] = lineOf(turns.Index(at))
	}
	kept, err := b.Keep(lines)
	if last := len(lines) - 1; last >= 0 && (len(kept) == 0 || kept[len(kept)-1] != last) {
		kept = []int{last}
	}
	chosen := reflect.MakeSlice(turns.Type(), 0, len(kept))
	for _, at := range kept {
		chosen = reflect.Append(chosen, turns.Index(at))
	}
	shorter := reflect.New(whole.Type())
	shorter.Elem().Set(whole)
	shorter.Elem().FieldByName("Transcript").Set(chosen)
	return shorter.Interface(), err
}

// lineOf spells all that a turn holds, so that a scorecard counts as its text does.
func lineOf(turn reflect.Value) string {
	speaker, fields := "Other:", []reflect.Value{turn}
	if turn.Kind() == reflect.Struct {
		fields = nil
		for field, value := range turn.Fields() {
			if field.Name == "Own" && !value.IsZero() {
				speaker = "You:"
			} else if field.IsExported() && !value.IsZero() {
				fields = append(fields, value)
			}
		}
	}
	parts := []string{speaker}
	for _, value := range fields {
		if value.Kind() == reflect.String {
			parts = append(parts, value.String())
		} else {
			text, _ := json.Marshal(value.Interface()) // a situation that cannot be spelt fails when it is sent
			parts = append(parts, string(text))
		}
	}
	return strings.Join(parts, " ")
}
