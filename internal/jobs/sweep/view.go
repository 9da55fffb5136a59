package sweep

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/frugal/frugal/internal/text/settings"
)

// A View lays a table's conditions out in two directions.
type View struct {
	Rows, Columns []string
	// Cells are by row and then by column.
	Cells [][]*Condition
}

// Matrix has a row for each way of training and a column for each way of testing, if the table has several of each.
func (t Table) Matrix() (View, bool) {
	v := t.view(func(a settings.Axis) bool { return strings.HasPrefix(a.Name, "evaluation.") })
	return v, len(v.Rows) > 1 && len(v.Columns) > 1
}

// Curves has a column for each value of the last numeric setting, in rising order. That setting's name is empty if there is none.
func (t Table) Curves() (v View, setting string) {
	t.Axes = slices.Clone(t.Axes)
	for i, axis := range slices.Backward(t.Axes) {
		if len(axis.Values) < 2 || slices.ContainsFunc(axis.Values, func(value any) bool { return Numeric(value) == nil }) {
			continue
		}
		t.Axes[i].Values = slices.SortedFunc(slices.Values(axis.Values), func(a, b any) int { return cmp.Compare(*Numeric(a), *Numeric(b)) })
		v = t.view(func(a settings.Axis) bool { return a.Name == axis.Name })
		for column, value := range t.Axes[i].Values {
			v.Columns[column] = settings.Spell(value)
		}
		return v, axis.Name
	}
	return v, ""
}

// Numeric returns a value that is a number, or else nil.
func Numeric(value any) *float64 {
	var number float64
	if _, isText := value.(string); isText {
		return nil
	}
	if _, err := fmt.Sscan(settings.Spell(value), &number); err != nil {
		return nil
	}
	return &number
}

func (t Table) view(isColumn func(settings.Axis) bool) (v View) {
	down := slices.DeleteFunc(slices.Clone(t.Axes), isColumn)
	along := slices.DeleteFunc(slices.Clone(t.Axes), func(a settings.Axis) bool { return !isColumn(a) })
	columns := settings.Combinations(along)
	for _, column := range columns {
		v.Columns = append(v.Columns, describe(along, column))
	}
	for _, row := range settings.Combinations(down) {
		var cells []*Condition
		for _, column := range columns {
			byName, values := named(slices.Concat(down, along), slices.Concat(row, column)), []any{}
			for _, axis := range t.Axes {
				values = append(values, byName[axis.Name])
			}
			cells = append(cells, t.Find(values))
		}
		v.Rows, v.Cells = append(v.Rows, describe(down, row)), append(v.Cells, cells)
	}
	return v
}
