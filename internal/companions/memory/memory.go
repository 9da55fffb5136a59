package memory

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"reflect"
	"sync"
	"time"

	"github.com/frugal/frugal/internal/companions/memory/embedding"
)

// A Memory is a folder's contents when it was opened. It is safe for concurrent use.
type Memory struct {
	encoding encoding
	encoder  embedding.Encoder // nil for words alone
	segments []span[*index]
	sources  []span[source]
	rows     []row
	terms    int // in all rows
}

// A span is something that covers the rows from one up to another.
type span[T any] struct {
	of       T
	from, to int
}

type source struct {
	Source
	*text
}

// A row is a line that is not blank.
type row struct {
	text                   string
	source, number, length int32
}

// A Place is a line of a source, from 1.
type Place struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

// A Line is a stored line, verbatim.
type Line struct {
	Place
	Text string    `json:"text"`
	Time time.Time `json:"time"`
}

// Open reads a memory without locking it. The encoder may be nil, and must otherwise be the one that made its vectors.
func Open(dir string, encoder embedding.Encoder) (*Memory, error) {
	c, err := readCatalog(dir)
	if err != nil {
		return nil, err
	}
	if encoder != nil && encoder.Identity() != c.Encoder.Identity {
		return nil, fmt.Errorf("%s does not have the vectors of %q; 'frugal memory add' with the same --embeddings makes them", dir, encoder.Name())
	}
	m, err := load(dir, c, encoder)
	if errors.Is(err, fs.ErrNotExist) {
		// A change may have swept the files since the catalog was read.
		if now, again := readCatalog(dir); again == nil && !reflect.DeepEqual(now, c) {
			return Open(dir, encoder)
		}
	}
	return m, err
}

func load(dir string, c catalog, encoder embedding.Encoder) (*Memory, error) {
	m := &Memory{encoding: c.Encoder, encoder: encoder}
	segments, errs := make([]*segment, len(c.Segments)), make([]error, len(c.Segments)+1)
	var reading sync.WaitGroup
	rows := 0
	for i, listed := range c.Segments {
		reading.Go(func() { segments[i], errs[i] = readSegment(dir, listed) })
	}
	if encoder == nil && c.Encoder.Matrix > 0 {
		m.encoder, errs[len(segments)] = embedding.Load(filepath.Join(dir, fileName(matrixPrefix, c.Encoder.Matrix)))
	}
	reading.Wait()
	if err := cmp.Or(errs...); err != nil {
		return nil, err
	}
	for _, s := range c.contents().Sources {
		rows += s.Lines
	}
	m.rows = make([]row, 0, rows)
	for i, s := range segments {
		m.include(s, c.Segments[i].Sources)
	}
	return m, nil
}

func (m *Memory) include(s *segment, sources []Source) {
	first := len(m.rows)
	for i := range s.Texts {
		from := len(m.rows)
		for number, line := range lines(s.Texts[i].Text) {
			m.rows = append(m.rows, row{text: line, source: int32(len(m.sources)), number: int32(number)})
		}
		m.sources = append(m.sources, span[source]{source{sources[i], &s.Texts[i]}, from, len(m.rows)})
	}
	m.segments = append(m.segments, span[*index]{&s.Index, first, len(m.rows)})
	for length := range varints(s.Index.Lengths) {
		m.rows[first].length, m.terms = int32(length), m.terms+length
		first++
	}
}

func (m *Memory) line(at int) Line {
	r := m.rows[at]
	return Line{Place{m.sources[r.source].of.Name, int(r.number)}, r.text, time.UnixMicro(m.time(at)).UTC()}
}

func (m *Memory) time(at int) int64 {
	s := m.sources[m.rows[at].source]
	return s.of.time(at - s.from)
}

// earlier orders rows by their times, then by when their sources were added, and then as they stand.
func (m *Memory) earlier(a, b int) int {
	added := func(at int) int64 { return m.sources[m.rows[at].source].of.Added }
	return cmp.Or(cmp.Compare(m.time(a), m.time(b)), cmp.Compare(added(a), added(b)), a-b)
}

// beside reports whether a row has another of its source at an offset.
func (m *Memory) beside(at, offset int) bool {
	return at+offset >= 0 && at+offset < len(m.rows) && m.rows[at+offset].source == m.rows[at].source
}
