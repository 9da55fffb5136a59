package frugal

import "github.com/frugal/frugal/internal/model"

// desk is the memory of one call.
type desk struct {
	decoder  *model.Decoder
	ensemble func() model.Ensemble
	// open are the writers that want more, and prompts theirs, in the decoder's order.
	open     []Writer
	prompts  []*Sequence
	next     Sequence
	finished []int
}

func (d *desk) read(writers []Writer) {
	d.open = append(d.open[:0], writers...)
	for len(d.prompts) < len(writers) {
		d.prompts = append(d.prompts, new(Sequence))
	}
	for i, w := range writers {
		d.prompts[i].Reset()
		w.Prompt(d.prompts[i])
	}
	d.decoder.Read(d.prompts[:len(writers)]...)
}

// step offers each open writer a token. It returns the prompt's length for each that has had enough.
func (d *desk) step() []int {
	d.next.Reset()
	for _, w := range d.open {
		w.Last(&d.next)
	}
	chances := d.decoder.Step(&d.next)
	d.inspect()

	d.finished = d.finished[:0]
	// From the end, so that a finished writer's place goes to one that has had its turn.
	for i := len(d.open) - 1; i >= 0; i-- {
		if d.open[i].Choose(chances.Row(i)) {
			continue
		}
		d.finished = append(d.finished, d.prompts[i].Len())
		last := len(d.open) - 1
		d.decoder.Drop(i)
		d.prompts[i], d.prompts[last] = d.prompts[last], d.prompts[i]
		d.open[i], d.open[last] = d.open[last], nil
		d.open = d.open[:last]
	}
	return d.finished
}

// inspect samples the output layer only if a writer asks.
func (d *desk) inspect() {
	var doubts []model.Uncertainty
	for i, w := range d.open {
		if inspector, ok := w.(Inspector); ok {
			if doubts == nil {
				doubts = d.decoder.Uncertainty(d.ensemble())
			}
			inspector.Inspect(d.decoder.Attention(i), doubts[i])
		}
	}
}
