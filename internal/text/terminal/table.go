package terminal

import (
	"io"
	"strings"
	"unicode"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/tw"
)

// Table writes rows under a header, exactly as they are spelt. Columns of
// numbers are aligned to the right, and the others to the left.
func Table(w io.Writer, header []string, rows [][]string) error {
	alignment := tw.CellAlignment{PerColumn: make([]tw.Align, len(header))}
	for column := range header {
		alignment.PerColumn[column] = tw.AlignRight
		for _, row := range rows {
			if column < len(row) && isText(row[column]) {
				alignment.PerColumn[column] = tw.AlignLeft
			}
		}
	}
	table := tablewriter.NewTable(w,
		tablewriter.WithHeaderAutoFormat(tw.Off),
		tablewriter.WithHeaderAlignmentConfig(alignment),
		tablewriter.WithRowAlignmentConfig(alignment),
	)
	table.Header(header)
	if err := table.Bulk(rows); err != nil {
		return err
	}
	return table.Render()
}

func isText(cell string) bool { return strings.ContainsFunc(cell, unicode.IsLetter) }
