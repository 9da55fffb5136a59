package memory

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/frugal/frugal/internal/companions/memory/lexis"
	"github.com/frugal/frugal/internal/companions/task/document"
	"github.com/frugal/frugal/kernels"
)

// A Stage of retrieval includes those before it.
type Stage string

// The stages.
const (
	Words      Stage = "words"
	Meaning    Stage = "meaning"
	Reordering Stage = "reordering"
)

// Stages lists the stages in order.
var Stages = []Stage{Words, Meaning, Reordering}

// maxQuery bounds a query, in bytes.
const maxQuery = 8 << 10

// The weights of retrieval, beside a score by words of at most 1.
const (
	stemShare     = 0.5 // of a term's weight, for any word with its stem
	meaningWeight = 1.5 // of the cosine of a line's passage
	speakerBonus  = 0.4 // of the whole score, for a line whose speaker the query names
)

// neighbours lend a line the terms that it lacks, at a discount: a reply seldom repeats what it answers.
var neighbours = []struct {
	offset int
	share  float32
}{{0, 1}, {-1, 0.65}, {1, 0.4}, {-2, 0.45}, {2, 0.25}}

// A Hit is a line that was found.
type Hit struct {
	Line
	// Score compares only with those for the same query.
	Score float32 `json:"score"`
}

// Stage returns the last that the memory can do, and why it stops there if it does.
func (m *Memory) Stage() (last Stage, why string) {
	switch {
	case m.encoder != nil:
		return Reordering, ""
	case m.encoding.Identity != "":
		return Words, fmt.Sprintf("the address of %q is not stored, so name it with --embeddings", m.encoding.Name)
	}
	return Words, "the memory has no embeddings, which 'frugal memory add --embeddings' gives it"
}

// Find returns at most count lines, best first, as the stages up to last rank them.
func (m *Memory) Find(ctx context.Context, query string, count int, last Stage) ([]Hit, error) {
	ranked, err := m.rank(ctx, query, count, last)
	hits := make([]Hit, len(ranked))
	for i, r := range ranked {
		hits[i] = Hit{m.line(r.row), r.score}
	}
	return hits, err
}

type scored struct {
	row   int
	score float32
}

// A search is a query's terms with their rarities, and the scores of all rows so far.
type search struct {
	*Memory
	words    []string
	rarities []float32
	scores   []float32
	spoken   []bool // by someone whom the query names
	// unmatched is the share of the query's weight that even the best line lacks in words.
	unmatched float32
}

func (m *Memory) rank(ctx context.Context, query string, count int, last Stage) ([]scored, error) {
	if best, why := m.Stage(); last != Words && best == Words {
		return nil, fmt.Errorf("only words can be searched: %s", why)
	}
	if len(query) > maxQuery {
		return nil, fmt.Errorf("a query of %d bytes is over the limit of %d", len(query), maxQuery)
	}
	s := &search{Memory: m, words: slices.Compact(slices.Sorted(slices.Values(lexis.Terms(query)))), scores: make([]float32, len(m.rows)), spoken: make([]bool, len(m.rows))}
	if len(s.words) == 0 {
		return nil, errors.New("the query has no word or number")
	}
	s.byWords()
	if last != Words {
		if err := s.byMeaning(ctx, query); err != nil {
			return nil, err
		}
	}
	if last != Reordering {
		return s.best(count), nil
	}
	ranked, err := s.reorder(ctx, s.best(max(count, candidates)))
	return ranked[:min(count, len(ranked))], err
}

// occurrences calls visit with the row of each.
func (m *Memory) occurrences(term string, asStem bool, visit func(row int)) {
	for _, segment := range m.segments {
		for row := range segment.of.rows(term, asStem) {
			if row += segment.from; row < segment.to {
				visit(row)
			}
		}
	}
}

// byWords scores by BM25, over whole words and over their stems.
func (s *search) byWords() {
	counts, credit := make([]float32, len(s.rows)), make([]float32, len(s.rows))
	holding, credited := make([]int, 0, len(s.rows)), make([]int, 0, len(s.rows))
	add := func(term string, asStem bool, share float32) (weight float32) {
		holding, credited = holding[:0], credited[:0]
		s.occurrences(term, asStem, func(row int) {
			if counts[row]++; counts[row] == 1 {
				holding = append(holding, row)
			}
		})
		weight = share * document.Rarity(len(holding), len(s.rows))
		for _, row := range holding {
			score := document.BM25(weight, counts[row], document.Damping(int(s.rows[row].length), len(s.rows), s.terms))
			counts[row] = 0
			for _, n := range neighbours {
				if to := row - n.offset; s.beside(row, -n.offset) {
					if credit[to] == 0 {
						credited = append(credited, to)
					}
					credit[to] = max(credit[to], n.share*score)
				}
			}
		}
		for _, row := range credited {
			s.scores[row], credit[row] = s.scores[row]+credit[row], 0
		}
		return weight
	}
	for _, word := range s.words {
		stem, cut := lexis.Stem(word)
		if cut {
			s.rarities = append(s.rarities, add(word, false, 1-stemShare)+add(stem, true, stemShare))
		} else {
			s.rarities = append(s.rarities, add(word, false, 1))
		}
		s.occurrences(speakerMark+word, false, func(row int) { s.spoken[row] = true })
	}
	s.unmatched = max(0, 1-scaleToOne(s.scores)/kernels.Sum(s.rarities))
}

// scaleToOne returns what the largest score was.
func scaleToOne(scores []float32) (largest float32) {
	if len(scores) > 0 {
		largest = slices.Max(scores)
	}
	if largest > 0 {
		kernels.Scale(scores, 1/largest, scores)
	}
	return largest
}

// byMeaning raises every line of a passage that is like the query. It counts as far as words have failed, so it cannot displace an exact match.
func (s *search) byMeaning(ctx context.Context, query string) error {
	vector, err := s.encoder.Embed(ctx, []string{query})
	if err != nil {
		return err
	}
	for _, source := range s.sources {
		cosines, err := source.of.Passages.Dots(vector.Data)
		if err != nil {
			return err
		}
		for line := range min(source.to-source.from, len(cosines)*passageLines) {
			s.scores[source.from+line] += float32(meaningWeight * s.unmatched * cosines[line/passageLines])
		}
	}
	return nil
}

func (s *search) scored(row int) scored {
	if s.spoken[row] {
		return scored{row, s.scores[row] * (1 + speakerBonus)}
	}
	return scored{row, s.scores[row]}
}

// better puts the higher score first, and of equal ones the later line.
func (m *Memory) better(a, b scored) int {
	switch {
	case a.score > b.score:
		return -1
	case a.score < b.score:
		return 1
	}
	return m.earlier(b.row, a.row)
}

// best returns the first so many of the rows that have a score.
func (s *search) best(count int) (top []scored) {
	least := float32(0)
	trim := func() {
		slices.SortFunc(top, s.better)
		if len(top) > count {
			top, least = top[:count], top[count-1].score
		}
	}
	for row := range s.scores {
		if r := s.scored(row); r.score > 0 && r.score >= least {
			if top = append(top, r); len(top) > 2*count {
				trim()
			}
		}
	}
	trim()
	return top
}
