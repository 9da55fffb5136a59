package task

import (
	"hash/crc32"
	"math"
	"math/bits"
	"slices"
	"strconv"

	"github.com/frugal/frugal/internal/companions/task/document"
	"github.com/frugal/frugal/model"
)

// layout numbers the arrangement of tokens and features in this package.
// Weights make sense only under the layout that they were trained with.
const layout = 1

// Features of a token's place. Each that ends in Is has one index for every value.
const (
	isWritten = iota
	startsPiece
	endsPiece
	touchesLast
	touchesNext
	startsRow
	endsRow
	startsNumber
	inNumber
	endsNumber
	startsDate
	inDate
	endsDate
	numberSize // among the document's numbers that have a fraction
	depth
	classIs
	nextClassIs  = classIs + 3
	repeatsIs    = nextClassIs + 3
	rankIs       = repeatsIs + 6
	rowIs        = rankIs + 6
	rowsLeftIs   = rowIs + 16
	rowLengthIs  = rowsLeftIs + 8
	fieldIs      = rowLengthIs + 8
	addressIs    = fieldIs + mostFields
	firstWord    = addressIs + 13 + 17 + 19
	wordBuckets  = 1 << 13
	featureCount = firstWord + wordBuckets
)

// addressBases spell a position as its remainders, which differ for any two within a budget.
var addressBases = [...]int{13, 17, 19}

// A page is the part of a document that the model reads, laid out as tokens.
type page struct {
	*document.Document
	places []place
	// starts has the first place of each piece that is read, and 0 for the others.
	starts []int
	// words stand for the whole page, and go with the mark of a choice.
	words []model.Feature
	cut   bool
}

// A place is one position of the prompt. Features from firstWord on are hashed
// words, which let a token see the rest of its row and the rows nearby.
type place struct {
	token    int32
	piece    int
	features []model.Feature
}

// bag hashes words into features whose sum has the same length however many there are.
func bag(kind string, words ...string) []model.Feature {
	features := make([]model.Feature, len(words))
	for i, word := range words {
		bucket := crc32.ChecksumIEEE([]byte(kind+" "+word)) * 0x9E3779B1 >> 16 % wordBuckets
		features[i] = model.Feature{Index: firstWord + int32(bucket), Value: float32(1 / math.Sqrt(float64(len(words))))}
	}
	return features
}

// layOut chooses a document's rows within the budget, and gives each token its features.
func (l *language) layOut(d *document.Document) *page {
	tokens, costs := make([][]int32, len(d.Pieces)), make([]int, len(d.Rows))
	for i, row := range d.Rows {
		for at := row.From; at < row.To; at++ {
			tokens[at] = l.encode(d.Pieces[at])
			costs[i] += len(tokens[at])
		}
	}
	rows, values := d.Choose(l.Queries, costs, l.MaxTokens), valueFeatures(d)
	p := &page{Document: d, places: []place{{token: documentMark, piece: -1}}, starts: make([]int, len(d.Pieces)), cut: len(rows) < len(d.Rows)}
	var words []string
	for _, i := range rows {
		first := len(p.places)
		for at := d.Rows[i].From; at < d.Rows[i].To; at++ {
			spelling := spelling(d, at)
			words = append(words, spelling...)
			p.addPiece(at, tokens[at], values[at], bag("word", spelling...))
		}
		p.markRow(i, p.places[first:])
	}
	p.words = bag("page", words...)
	return p
}

// spelling returns a piece, its pair with the one before, and a word's runs of four bytes.
func spelling(d *document.Document, at int) []string {
	piece := d.Pieces[at]
	words := []string{piece.Shape()}
	if at > 0 {
		words = append(words, d.Pieces[at-1].Shape()+" "+piece.Shape())
	}
	for edged := "<" + piece.Text + ">"; piece.Class == document.Word && len(edged) >= 4; edged = edged[1:] {
		words = append(words, edged[:4])
	}
	return words
}

func (p *page) mark(at int, features ...model.Feature) {
	p.places[at].features = append(p.places[at].features, features...)
}

func (p *page) addPiece(at int, tokens []int32, values, words []model.Feature) {
	first := len(p.places)
	p.starts[at] = first
	for _, token := range tokens {
		p.places = append(p.places, place{token, at, []model.Feature{model.Flag(classIs + int(p.Pieces[at].Class))}})
	}
	last := len(p.places) - 1
	p.mark(first, append(words, model.Flag(startsPiece))...)
	p.mark(last, model.Flag(endsPiece))
	if p.Touches(at) {
		p.mark(first, model.Flag(touchesLast))
	}
	if p.Touches(at + 1) {
		p.mark(last, model.Flag(touchesNext))
	}
	if at+1 < len(p.Pieces) {
		p.mark(last, model.Flag(nextClassIs+int(p.Pieces[at+1].Class)))
	}
	for _, f := range values {
		if f.Index == endsNumber || f.Index == endsDate {
			p.mark(last, f)
		} else {
			p.mark(first, f)
		}
	}
}

// markRow tells the ends of a row where it lies, and what it and its neighbours say.
func (p *page) markRow(i int, places []place) {
	near := func(offset int) []model.Feature {
		var shapes []string
		if row := i + offset; row >= 0 && row < len(p.Rows) {
			for _, piece := range p.Pieces[p.Rows[row].From:p.Rows[row].To] {
				shapes = append(shapes, piece.Shape())
			}
		}
		return bag(strconv.Itoa(offset), shapes...)
	}
	where := []model.Feature{
		model.Flag(rowIs + min(i, 8+bits.Len(uint(i/8)), 15)),
		model.Flag(rowsLeftIs + min(bits.Len(uint(len(p.Rows)-1-i)), 7)),
		model.Flag(rowLengthIs + min(bits.Len(uint(p.Rows[i].To-p.Rows[i].From)), 7)),
		{Index: depth, Value: 2*float32(i)/float32(len(p.Rows)) - 1},
	}
	first, last := &places[0], &places[len(places)-1]
	first.features = slices.Concat(first.features, []model.Feature{model.Flag(startsRow)}, where, near(-1), near(0), near(2))
	last.features = slices.Concat(last.features, []model.Feature{model.Flag(endsRow)}, near(1))
	if len(places) > 1 {
		first.features = append(first.features, near(1)...)
	}
}

// valueFeatures marks the pieces of numbers and dates. A number's first piece
// also says how often it occurs, and how large it is among those with a fraction.
func valueFeatures(d *document.Document) [][]model.Feature {
	features := make([][]model.Feature, len(d.Pieces))
	outline := func(s document.Span, starts int) {
		for at := s.From; at < s.To; at++ {
			features[at] = append(features[at], model.Flag(starts+1))
		}
		features[s.From] = append(features[s.From], model.Flag(starts))
		features[s.To-1] = append(features[s.To-1], model.Flag(starts+2))
	}
	for _, s := range d.Dates {
		outline(s, startsDate)
	}
	repeats, sizes := map[string]int{}, map[string]float64{}
	var amounts []float64
	for _, s := range d.Numbers {
		outline(s, startsNumber)
		text := d.Spell(s)
		if repeats[text]++; repeats[text] == 1 && s.To-s.From >= 3 {
			key, _ := document.Type{Kind: document.Number, Decimal: "."}.Key(text)
			if size, err := strconv.ParseFloat(key, 64); err == nil && size > 0 {
				sizes[text], amounts = size, append(amounts, size)
			}
		}
	}
	slices.Sort(amounts)
	for _, s := range d.Numbers {
		text := d.Spell(s)
		features[s.From] = append(features[s.From], model.Flag(repeatsIs+min(repeats[text]-1, 5)))
		if size, known := sizes[text]; known {
			below, _ := slices.BinarySearch(amounts, size)
			features[s.From] = append(features[s.From],
				model.Flag(rankIs+min(len(amounts)-1-below, 5)), model.Feature{Index: numberSize, Value: float32(2 * size / amounts[len(amounts)-1])})
		}
	}
	return features
}

// locate returns the places that a span takes up, if all of it is on the page.
func (p *page) locate(s document.Span) (from, to int, read bool) {
	if slices.Contains(p.starts[s.From:s.To], 0) {
		return 0, 0, false
	}
	for to = p.starts[s.To-1]; to < len(p.places) && p.places[to].piece == s.To-1; {
		to++
	}
	return p.starts[s.From], to, true
}
