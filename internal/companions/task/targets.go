package task

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/frugal/frugal/internal/companions/task/document"
	"github.com/frugal/frugal/model"
)

// An encodedExample is a training example as tokens.
type encodedExample struct {
	page   *page
	values []target
}

// A target is what is to be written for one field.
type target struct {
	tokens []int32
	// starts lists the places at which the page provably holds the tokens.
	starts []int
}

func (l *language) encodeExample(e example) encodedExample {
	result := encodedExample{page: l.layOut(document.New(e.Text))}
	for i, f := range l.Fields {
		value := target{tokens: []int32{noneMark}}
		switch {
		case e.Values[i] == "":
		case f.extracted():
			value = l.targetOf(result.page, f, e.Values[i])
		default:
			value.tokens[0] = l.firstOption[i] + int32(f.choice(e.Values[i]))
		}
		result.values = append(result.values, value)
	}
	return result
}

// targetOf takes the page's own spelling of a label if it has one, the label's own first.
func (l *language) targetOf(p *page, f Field, label string) (value target) {
	spans := f.Find(p.Document, label)
	if at := slices.IndexFunc(spans, func(s document.Span) bool { return strings.HasSuffix(label, p.Spell(s)) }); at > 0 {
		spans[0], spans[at] = spans[at], spans[0]
	}
	for _, span := range spans {
		from, to, read := p.locate(span)
		var tokens []int32
		for _, place := range p.places[from:to] {
			tokens = append(tokens, place.token)
		}
		if read && (value.tokens == nil || slices.Equal(tokens, value.tokens)) {
			value = target{tokens, append(value.starts, from)}
		}
	}
	if value.tokens == nil {
		for _, piece := range document.New(label).Pieces {
			value.tokens = append(value.tokens, l.encode(piece)...)
		}
	}
	return value
}

// fill lays an example out for teacher forcing. With supervision, a value that is provably on the page
// is to be copied, and marks and options are to be generated. A value that was not
// found gets neither: a failed match is no proof that it has to be made up.
func (l *language) fill(into *model.Example, encoded encodedExample, stream *rand.Rand, supervised bool) {
	p := prompt{language: l, page: encoded.page, stream: stream, offset: stream.IntN(1 << 12), renamed: map[int32]int32{}}
	p.Prompt(&into.Sequence)
	into.EndPrompt()

	last := step{token: answerMark}
	write := func(next step, copies []int32) {
		p.appendStep(&into.Sequence, last)
		into.AddNLL(1, model.Target{Token: p.shown(next.token), Weight: 1})
		if supervised && len(copies) > 0 {
			into.Copy(copies...)
		} else if supervised && !l.isText(next.token) {
			into.Generate()
		}
		last = next
	}
	for field, value := range encoded.values {
		write(step{token: firstFieldMark + int32(field), field: field}, nil)
		for i, token := range value.tokens {
			var copies []int32
			for _, start := range value.starts {
				copies = append(copies, int32(start+i))
			}
			var from int
			if i == 0 && len(copies) > 0 {
				from = int(copies[stream.IntN(len(copies))])
			} else {
				from = p.page.source(token, last.from, func(at int) float32 { return p.page.agreement(at, value.tokens[i:]) })
			}
			write(step{token, field, from}, copies)
		}
	}
	write(step{token: endMark}, nil)
}

// agreement counts the tokens that the page has in a row from a place on.
func (p *page) agreement(at int, tokens []int32) float32 {
	same := 0
	for same < len(tokens) && at+same < len(p.places) && p.places[at+same].token == tokens[same] {
		same++
	}
	return float32(same)
}
