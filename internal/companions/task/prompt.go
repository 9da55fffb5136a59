package task

import (
	"math/rand/v2"

	"github.com/frugal/frugal/model"
)

// A prompt is one reading of a page. Training and prediction both go through it,
// so the model learns from exactly the positions that it later reads.
type prompt struct {
	*language
	page *page

	// In training, stream hides words and moves the addresses.
	stream  *rand.Rand
	offset  int
	renamed map[int32]int32
}

// shown returns the token that stands for another throughout this reading.
func (p *prompt) shown(token int32) int32 {
	if p.stream == nil || !p.isText(token) {
		return token
	}
	other, decided := p.renamed[token]
	if !decided {
		first := int(p.firstOption[len(p.Fields)])
		if other = token; p.stream.Float64() < p.Training.Noise && p.tokenizer.Size() > first {
			other = int32(first + p.stream.IntN(p.tokenizer.Size()-first))
		}
		p.renamed[token] = other
	}
	return other
}

func (p *prompt) mark(to *model.Sequence, features []model.Feature) {
	for _, f := range features {
		if p.stream != nil && f.Index >= firstWord {
			if p.stream.Float64() < p.Training.Noise {
				continue
			}
			f.Value /= float32(1 - p.Training.Noise)
		}
		to.Mark(f)
	}
}

func (p *prompt) markAddress(to *model.Sequence, at int) {
	first := addressIs
	for _, base := range addressBases {
		to.Mark(model.Flag(first + (at+p.offset)%base))
		first += base
	}
}

// Prompt appends the page.
func (p *prompt) Prompt(to *model.Sequence) {
	for at, place := range p.page.places {
		to.Append(p.shown(place.token))
		p.mark(to, place.features)
		p.markAddress(to, at)
	}
}

// A step is a written token, with the field that it belongs to and the place that it came from, or 0.
type step struct {
	token       int32
	field, from int
}

// appendStep appends a written token. One that came from the page carries what its
// place does, and the address of the next, so that the pointer can move along.
func (p *prompt) appendStep(to *model.Sequence, s step) {
	to.Append(p.shown(s.token), model.Flag(isWritten), model.Flag(fieldIs+s.field))
	if s.from > 0 {
		p.mark(to, p.page.places[s.from].features)
		p.markAddress(to, s.from+1)
	}
	if _, isMark := p.fieldOf(s.token); isMark && !p.Fields[s.field].extracted() {
		p.mark(to, p.page.words)
	}
}

// source returns the place that a token is taken to come from: the one after
// last if the token is there, or else the token's place with the highest merit.
func (p *page) source(token int32, last int, merit func(at int) float32) (best int) {
	if last > 0 && last+1 < len(p.places) && p.places[last+1].token == token {
		return last + 1
	}
	for at := 1; at < len(p.places); at++ {
		if p.places[at].token == token && (best == 0 || merit(at) > merit(best)) {
			best = at
		}
	}
	return best
}
