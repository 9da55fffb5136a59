package sheet

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// parseJSON reads objects that stand one after another, or in an array.
func parseJSON(text string, columns []string) (rows []Row, _ error) {
	seen := make([]bool, len(columns))
	for line := 1; ; {
		rest := strings.TrimLeft(text, "[], \t\n")
		if line += strings.Count(text[:len(text)-len(rest)], "\n"); rest == "" {
			break
		}
		var object map[string]any
		decoder := json.NewDecoder(strings.NewReader(rest))
		decoder.UseNumber()
		if err := decoder.Decode(&object); err != nil {
			return nil, &lineError{line, "no whole JSON object starts here: " + err.Error()}
		}
		cells, err := cellsOf(object, columns, seen)
		if err != nil {
			return nil, &lineError{line, err.Error()}
		}
		rows = append(rows, Row{line, cells})
		text, line = rest[decoder.InputOffset():], line+strings.Count(rest[:decoder.InputOffset()], "\n")
	}
	if missing := slices.Index(seen, false); missing >= 0 {
		return nil, &lineError{1, fmt.Sprintf("no object has the key %q", columns[missing])}
	}
	return rows, nil
}

// cellsOf spells an object's values, and notes in seen the columns that it has.
func cellsOf(object map[string]any, columns []string, seen []bool) ([]string, error) {
	keys := slices.Collect(maps.Keys(object))
	places, err := place(columns, keys)
	if err != nil {
		return nil, fmt.Errorf("the key %w", err)
	}
	cells := make([]string, len(columns))
	for i, at := range places {
		if at < 0 {
			continue
		}
		seen[i] = true
		switch value := object[keys[at]].(type) {
		case nil:
		case []any, map[string]any:
			return nil, fmt.Errorf("%q holds a list or an object, and must hold one value", keys[at])
		default:
			cells[i] = fmt.Sprint(value)
		}
	}
	return cells, nil
}
