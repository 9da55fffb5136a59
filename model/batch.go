package model

// batch is the memory of one call.
type batch struct {
	decoder  *Decoder
	ensemble func() ensemble
	// open are the writers that want more, and prompts theirs, in the decoder's order.
	open     []Writer
	prompts  []*Sequence
	next     Sequence
	finished []finished
}

// finished is a writer that has had enough, and the length of its prompt.
type finished struct {
	writer Writer
	read   int
}

func (b *batch) read(writers []Writer) {
	b.open = append(b.open[:0], writers...)
	for len(b.prompts) < len(writers) {
		b.prompts = append(b.prompts, new(Sequence))
	}
	for i, w := range writers {
		b.prompts[i].Reset()
		w.Prompt(b.prompts[i])
	}
	b.decoder.Read(b.prompts[:len(writers)]...)
}

// step offers each open writer a token. It returns those that have had enough.
func (b *batch) step() []finished {
	b.next.Reset()
	likeliestOnly := true
	for _, w := range b.open {
		w.Last(&b.next)
		greedy, ok := w.(GreedyWriter)
		_, inspects := w.(Inspector)
		likeliestOnly = likeliestOnly && ok && !inspects && greedy.TakesLikeliest()
	}
	probs := b.decoder.step(&b.next, likeliestOnly)
	b.inspect()

	b.finished = b.finished[:0]
	// From the end, so that a finished writer's place goes to one that has had its turn.
	for i := len(b.open) - 1; i >= 0; i-- {
		if b.open[i].Choose(probs.Row(i)) {
			continue
		}
		b.finished = append(b.finished, finished{b.open[i], b.prompts[i].Len()})
		last := len(b.open) - 1
		b.decoder.Drop(i)
		b.prompts[i], b.prompts[last] = b.prompts[last], b.prompts[i]
		b.open[i], b.open[last] = b.open[last], nil
		b.open = b.open[:last]
	}
	return b.finished
}

// inspect samples the output layer only if a writer asks.
func (b *batch) inspect() {
	var uncertainties []Uncertainty
	for i, w := range b.open {
		if inspector, ok := w.(Inspector); ok {
			if uncertainties == nil {
				uncertainties = b.decoder.uncertainty(b.ensemble())
			}
			inspector.Inspect(b.decoder.attention(i), uncertainties[i])
		}
	}
}
