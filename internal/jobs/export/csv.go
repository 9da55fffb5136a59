package export

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"io"
	"os"
	"slices"

	"github.com/frugal/frugal/internal/text/sheet"
)

// AsCSV has a row for each line of JSON that is written, and a column for each field that any of them has.
// Those of "cost" get a column each. Any other list or object stays JSON, and null is empty.
func AsCSV(w io.Writer, write func(io.Writer) error) error {
	// The header needs every line, and they may not fit in memory.
	spool, err := os.CreateTemp("", "frugal-export-")
	if err != nil {
		return err
	}
	defer os.Remove(spool.Name())
	defer spool.Close()
	if err := write(spool); err != nil {
		return err
	}
	var header []string
	err = eachRow(spool, func(cells []cell) error {
		for _, c := range cells {
			if !slices.Contains(header, c.column) {
				header = append(header, c.column)
			}
		}
		return nil
	})
	if err != nil || header == nil {
		return err
	}
	table := csv.NewWriter(w)
	if err := table.Write(header); err != nil {
		return err
	}
	err = eachRow(spool, func(cells []cell) error {
		row := make([]string, len(header))
		for _, c := range cells {
			row[slices.Index(header, c.column)] = c.text
		}
		return table.Write(row)
	})
	table.Flush()
	return cmp.Or(err, table.Error())
}

type cell struct{ column, text string }

func eachRow(spool *os.File, visit func([]cell) error) error {
	if _, err := spool.Seek(0, io.SeekStart); err != nil {
		return err
	}
	for lines := json.NewDecoder(spool); lines.More(); {
		var line json.RawMessage
		if err := lines.Decode(&line); err != nil {
			return err
		}
		cells, err := cellsOf("", line)
		if err == nil {
			err = visit(cells)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// cellsOf spells the field of a name, or with no name a whole line.
func cellsOf(name string, value json.RawMessage) (cells []cell, err error) {
	column := cmp.Or(name, "episode")
	switch {
	case value[0] == '"':
		var text string
		err = json.Unmarshal(value, &text)
		return []cell{{column, sheet.Inert(text)}}, err
	case string(value) == "null":
		return []cell{{column, ""}}, nil
	case value[0] != '{' || name != "" && name != "cost":
		return []cell{{column, string(value)}}, nil
	case name != "":
		name += "."
	}
	fields := json.NewDecoder(bytes.NewReader(value))
	_, err = fields.Token() // the opening brace
	for err == nil && fields.More() {
		var field json.RawMessage
		key, keyErr := fields.Token()
		if err = cmp.Or(keyErr, fields.Decode(&field)); err == nil {
			var more []cell
			more, err = cellsOf(name+key.(string), field)
			cells = append(cells, more...)
		}
	}
	return cells, err
}
