package boards

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"
)

// These limits keep every shown number to the three digits of a statement.
const (
	maxValue = 99
	maxScale = 10
)

// An entry is one object of a board file. Its fields stay raw so that an error
// can name the field, row and column.
type entry struct {
	Table     json.RawMessage `json:"table"`
	Mask1     json.RawMessage `json:"mask1"`
	Mask2     json.RawMessage `json:"mask2"`
	Scale1    json.RawMessage `json:"scale1"`
	Scale2    json.RawMessage `json:"scale2"`
	Best      json.RawMessage `json:"best_assignment_reward"`
	ActionLog json.RawMessage `json:"action_log"`
}

func parseGame(data []byte) (Recording, error) {
	var e entry
	if err := json.Unmarshal(data, &e); err != nil {
		return Recording{}, err
	}
	board, err := e.board()
	if err != nil {
		return Recording{}, err
	}
	if !absent(e.Best) {
		_, best := board.Table.Best()
		if recorded, ok := number(e.Best); !ok || recorded != float64(best) {
			return Recording{}, fmt.Errorf("best_assignment_reward is %s, but the best matching sums to %d: correct it or leave it out", excerpt(e.Best), best)
		}
	}
	game := Recording{Board: board}
	if !absent(e.ActionLog) {
		err = game.replay(e.ActionLog)
	}
	return game, err
}

func (e *entry) board() (board Board, err error) {
	if board.Table, err = parseGrid("table", e.Table, maxValue); err != nil {
		return Board{}, err
	}
	for seat, field := range []json.RawMessage{e.Mask1, e.Mask2} {
		mask, err := parseGrid("mask"+strconv.Itoa(seat+1), field, 1)
		if err != nil {
			return Board{}, err
		}
		for cell, seen := range mask {
			board.Seen[seat] |= CellSet(seen) << cell
		}
	}
	for seat, field := range []json.RawMessage{e.Scale1, e.Scale2} {
		if absent(field) {
			return Board{}, missing("scale" + strconv.Itoa(seat+1))
		}
		scale, ok := number(field)
		if !ok || scale <= 0 || scale > maxScale {
			return Board{}, fmt.Errorf("scale%d is %s, but must be a number above 0 and at most %d", seat+1, excerpt(field), maxScale)
		}
		board.Scale[seat] = scale
	}
	return board, nil
}

// parseGrid reads eight rows of eight whole numbers from 0 to highest.
func parseGrid(name string, field json.RawMessage, highest uint8) (grid Table, err error) {
	if absent(field) {
		return Table{}, missing(name)
	}
	var rows [][]json.RawMessage
	if json.Unmarshal(field, &rows) != nil {
		return Table{}, fmt.Errorf("%s is %s, but must be a list of %d rows", name, excerpt(field), Size)
	}
	if len(rows) != Size {
		return Table{}, fmt.Errorf("%s has %d rows, but needs %d", name, len(rows), Size)
	}
	for reviewer, row := range rows {
		if len(row) != Size {
			return Table{}, fmt.Errorf("%s[%d] has %d cells, but needs %d", name, reviewer, len(row), Size)
		}
		for paper, cell := range row {
			value, ok := whole(cell, highest)
			if !ok {
				return Table{}, fmt.Errorf("%s[%d][%d] is %s, but must be a whole number from 0 to %d", name, reviewer, paper, excerpt(cell), highest)
			}
			grid[CellAt(reviewer, paper)] = value
		}
	}
	return grid, nil
}

func absent(field json.RawMessage) bool { return len(field) == 0 || string(field) == "null" }

func missing(name string) error {
	return fmt.Errorf("%s is missing: a board needs table, mask1, mask2, scale1 and scale2", name)
}

func number(value json.RawMessage) (float64, bool) {
	x, err := strconv.ParseFloat(string(value), 64)
	return x, err == nil
}

// whole reads a whole number from 0 to highest, however it is spelt. Where the
// choice is between 0 and 1, false and true stand for them.
func whole(value json.RawMessage, highest uint8) (uint8, bool) {
	if highest == 1 {
		switch string(value) {
		case "false":
			return 0, true
		case "true":
			return 1, true
		}
	}
	x, ok := number(value)
	if !ok || x < 0 || x > float64(highest) || x != math.Trunc(x) {
		return 0, false
	}
	return uint8(x), true
}

// excerpt shortens a JSON value to fit in a one-line error.
func excerpt(value json.RawMessage) string {
	const room = 24
	compact, _ := json.Marshal(value) // it has been parsed once already
	if runes := []rune(string(compact)); len(runes) > room {
		return string(runes[:room]) + "..."
	}
	return string(compact)
}
