package memory

import (
	"fmt"
	"path/filepath"

	"github.com/frugal/frugal/internal/store"
)

var segmentFormat = store.Format{Name: "memory segment", Version: 1}

// A segment is some sources and their index. It is never changed, only replaced.
type segment struct {
	Texts []text `json:"texts"`
	Index index  `json:"index"`
}

// readSegment checks all on which the code's indexing rests.
func readSegment(dir string, listed listing) (*segment, error) {
	path, s := filepath.Join(dir, fileName(segmentPrefix, listed.File)), new(segment)
	if err := store.ReadFile(path, segmentFormat, s); err != nil {
		return nil, err
	}
	sound, rows := s.Index.open() && len(s.Texts) == len(listed.Sources), 0
	for i, t := range s.Texts {
		count := 0
		for range lines(t.Text) {
			count++
		}
		sound = sound && count == t.count() && count == listed.Sources[i].Lines && len(t.Text) == listed.Sources[i].Bytes &&
			t.Passages.Width >= 0 && (len(t.Passages.Data) == 0 || t.Passages.Rows() == (count+passageLines-1)/passageLines)
		rows += count
	}
	for range varints(s.Index.Lengths) {
		rows--
	}
	if !sound || rows != 0 {
		return nil, fmt.Errorf("%s: %w: it does not hold what the catalog lists", path, store.ErrDamaged)
	}
	return s, nil
}
