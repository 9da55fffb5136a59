package memory

import (
	"context"
	"fmt"
	"slices"

	"github.com/frugal/frugal/internal/companions/memory/window"
)

// A Context is the lines that were chosen from a conversation, in order.
type Context struct {
	Lines []Line `json:"lines"`
	window.Counts
}

// Context bounds the conversation in one source, or with no name all sources in order of time.
func (m *Memory) Context(ctx context.Context, name string, options window.Options) (Context, error) {
	var rows []int
	found := name == ""
	for _, source := range m.sources {
		if name == "" || source.of.Name == name {
			for row := source.from; row < source.to; row++ {
				rows = append(rows, row)
			}
			found = true
		}
	}
	if !found {
		return Context{}, fmt.Errorf("the memory holds no source %q; 'frugal memory list' gives their names", name)
	}
	slices.SortFunc(rows, m.earlier)
	texts := make([]string, len(rows))
	for i, row := range rows {
		texts[i] = m.rows[row].text
	}
	options.Encoder = m.encoder
	kept, counts, err := window.Choose(ctx, texts, options)
	chosen := Context{[]Line{}, counts}
	for _, at := range kept {
		chosen.Lines = append(chosen.Lines, m.line(rows[at]))
	}
	return chosen, err
}
