package memory

import (
	"encoding/binary"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/frugal/frugal/internal/companions/memory/lexis"
)

// speakerMark starts the term for a word of a line's speaker. No other term can hold it.
const speakerMark = ":"

// An index says which of a segment's rows hold each term. A row is a line that is not blank.
type index struct {
	// Terms are sorted, with a space between them, so all that share a stem lie together.
	Terms string `json:"terms"`
	// Postings has for each term, as varints, the size of its list and then the gaps between its rows, a gap for each occurrence.
	Postings []byte `json:"postings"`
	// Lengths counts each row's terms, as varints.
	Lengths []byte `json:"lengths"`

	terms []string
	lists [][]byte
}

func newIndex(texts []text) (x index) {
	type list struct {
		gaps []byte
		last int
	}
	lists, row := map[string]*list{}, 0
	ofField := map[string][]*list{} // most of a text's fields recur, and cutting one up is the slow part
	post := func(field, mark string) (terms int) {
		found, known := ofField[mark+" "+field]
		if !known {
			for _, term := range lexis.Terms(field) {
				if lists[mark+term] == nil {
					lists[mark+term] = &list{}
				}
				found = append(found, lists[mark+term])
			}
			ofField[mark+" "+field] = found
		}
		for _, l := range found {
			l.gaps, l.last = binary.AppendUvarint(l.gaps, uint64(row-l.last)), row
		}
		return len(found)
	}
	for _, t := range texts {
		for _, line := range lines(t.Text) {
			length := 0
			for field := range strings.FieldsSeq(line) {
				length += post(field, "")
			}
			post(lexis.Split(line).Speaker, speakerMark)
			x.Lengths, row = binary.AppendUvarint(x.Lengths, uint64(length)), row+1
		}
	}
	terms := slices.Sorted(maps.Keys(lists))
	for _, term := range terms {
		x.Postings = append(binary.AppendUvarint(x.Postings, uint64(len(lists[term].gaps))), lists[term].gaps...)
	}
	x.Terms = strings.Join(terms, " ")
	return x
}

// open finds each term's list, and reports whether all are there.
func (x *index) open() bool {
	x.terms = strings.Fields(x.Terms)
	x.lists = make([][]byte, 0, len(x.terms))
	for rest := x.Postings; len(rest) > 0; {
		size, width := binary.Uvarint(rest)
		if width <= 0 || size > uint64(len(rest)-width) {
			return false
		}
		x.lists, rest = append(x.lists, rest[width:][:size]), rest[width:][size:]
	}
	return len(x.lists) == len(x.terms)
}

// rows yields the row of each occurrence of a term, or of every term that starts with it.
func (x *index) rows(term string, asStem bool) iter.Seq[int] {
	return func(yield func(int) bool) {
		at, _ := slices.BinarySearch(x.terms, term)
		for ; at < len(x.terms) && (x.terms[at] == term || asStem && strings.HasPrefix(x.terms[at], term)); at++ {
			row := 0
			for gap := range varints(x.lists[at]) {
				if row += gap; !yield(row) {
					return
				}
			}
		}
	}
}

func varints(data []byte) iter.Seq[int] {
	return func(yield func(int) bool) {
		for value, width := binary.Uvarint(data); width > 0 && yield(int(uint32(value))); value, width = binary.Uvarint(data) {
			data = data[width:]
		}
	}
}
