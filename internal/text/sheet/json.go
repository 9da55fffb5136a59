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
		row, err := rowOf(object, columns, seen)
		if err != nil {
			return nil, &lineError{line, err.Error()}
		}
		row.Line = line
		rows = append(rows, row)
		text, line = rest[decoder.InputOffset():], line+strings.Count(rest[:decoder.InputOffset()], "\n")
	}
	if missing := slices.Index(seen, false); missing >= 0 {
		return nil, &lineError{1, fmt.Sprintf("no object has the key %q", columns[missing])}
	}
	return rows, nil
}

// rowOf spells an object's values, and notes in seen the columns that it has.
func rowOf(object map[string]any, columns []string, seen []bool) (Row, error) {
	keys := slices.Collect(maps.Keys(object))
	places, err := place(columns, keys)
	if err != nil {
		return Row{}, fmt.Errorf("the key %w", err)
	}
	row := Row{Cells: make([]string, len(columns)), Numbers: make([]bool, len(columns))}
	for i, at := range places {
		if at < 0 {
			continue
		}
		seen[i] = true
		switch value := object[keys[at]].(type) {
		case nil:
		case []any, map[string]any:
			return Row{}, fmt.Errorf("%q holds a list or an object, and must hold one value", keys[at])
		default:
			row.Cells[i] = fmt.Sprint(value)
			_, row.Numbers[i] = value.(json.Number)
		}
	}
	return row, nil
}
