package model

import "github.com/frugal/frugal/kernels"

// Pass runs examples forward and backward. It belongs to one goroutine, and allocates nothing
// once it has seen its largest batch.
type Pass struct {
	learner   *Learner
	work      workspace
	sequences []*Sequence
	states    []kernels.Matrix
	sources   []source
	output    outputTrace
	loss      loss

	steps, dsteps      kernels.Matrix // steps × width
	dstates, dembedded kernels.Matrix // positions × width
}

// NewPass returns a pass over the learner's network.
func (l *Learner) NewPass() *Pass {
	n := l.network
	return &Pass{
		learner: l,
		work:    workspace{weights: n.weights, blocks: make([]blockTrace, len(n.blocks))},
		states:  make([]kernels.Matrix, len(n.blocks)),
	}
}

// Run returns the examples' loss, a mean over their steps times weight, and adds
// its gradient to gradient. Taking two examples at a time, to stay in cache, is 5%
// to 12% slower: each expert gets too few rows.
func (p *Pass) Run(examples []Example, weight float32, gradient []float32) float64 {
	p.work.gradient = gradient
	states := p.forward(examples)
	loss := p.addLosses(examples, weight)
	p.backward(examples, states, weight)
	return float64(loss)
}

func (p *Pass) forward(examples []Example) kernels.Matrix {
	n, w := p.learner.network, &p.work
	p.sequences, p.sources = p.sequences[:0], resized(p.sources, len(examples))
	steps := 0
	for i := range examples {
		p.sequences = append(p.sequences, &examples[i].Sequence)
		p.sources[i].steps = span{steps, steps + examples[i].steps()}
		steps += examples[i].steps()
	}
	for i := range p.states {
		zeroed(&p.states[i], len(examples), n.shape.Width)
	}
	n.embed(w, p.sequences)
	states := n.forward(w, p.states)

	h := sized(&p.steps, steps, n.shape.Width)
	for i := range examples {
		e, s, rows := &examples[i], &p.sources[i], w.spans[i].of(states)
		n.pointer.read(s, e.tokens[:e.prompt], rows.Slice(0, e.prompt), n.weights)
		copy(s.steps.of(h).Data, rows.Slice(e.prompt, rows.Rows).Data)
	}
	n.pointer.forward(&p.output, h, p.sources, n.head.linear)
	return states
}

func (p *Pass) addLosses(examples []Example, weight float32) float32 {
	lossWeights, scale := p.learner.lossWeights, weight/float32(p.steps.Rows)
	p.loss.reset(&p.output, p.sources)
	for i := range examples {
		e, s := &examples[i], &p.sources[i]
		p.loss.predictions(e, s, &p.output, scale)
		p.loss.routes(e, s, p.loss.d.attention[i], &p.output, scale*lossWeights.Switch, scale*lossWeights.Pointer)
	}
	total := p.loss.total()
	for i := range p.work.blocks {
		total += float32(weight * lossWeights.Balance * p.work.blocks[i].mixture.routing.balanceLoss())
	}
	return total
}

func (p *Pass) backward(examples []Example, states kernels.Matrix, weight float32) {
	n, w := p.learner.network, &p.work
	dh, dstates := zeroed(&p.dsteps, p.steps.Rows, states.Cols), zeroed(&p.dstates, states.Rows, states.Cols)
	n.pointer.backward(&p.output, &p.loss.d, dh, dstates, states, p.sources, n.head.linear, w)
	for i := range examples {
		rows := w.spans[i].of(dstates)
		copy(rows.Slice(examples[i].prompt, rows.Rows).Data, p.sources[i].steps.of(dh).Data)
	}

	dembedded := zeroed(&p.dembedded, states.Rows, states.Cols)
	n.backward(w, dembedded, dstates, weight*p.learner.lossWeights.Balance)
	for i, sequence := range p.sequences {
		n.embedding.backward(w.spans[i].of(dembedded), sequence, w.gradient)
	}
}
