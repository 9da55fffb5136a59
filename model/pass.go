package model

import (
	"cmp"

	"github.com/frugal/frugal/kernels"
)

// Pass runs examples forward and backward. It belongs to one goroutine, and allocates nothing
// once it has seen its largest batch.
//
// Where an example begins as the one before it does, those positions are worked
// out once for both, though a grid only if it is equal as a whole.
// So examples with one prompt should lie together.
type Pass struct {
	learner *Learner
	work    workspace
	trace   trace
	states  []kernels.Matrix // for each block, examples × width
	sources []source
	output  outputTrace
	loss    loss

	path []int     // the row of each position of the example laid out last
	uses []float32 // how many examples have each row
	// These take the rows to the prompts' positions, laid end to end, and to the steps.
	toPrompts, toSteps []kernels.Pick

	y, dy, d          kernels.Matrix // rows × width
	prompts, dprompts kernels.Matrix // the prompts' positions × width
	steps, dsteps     kernels.Matrix // steps × width
}

// NewPass returns a pass over the learner's network.
func (l *Learner) NewPass() *Pass {
	n := l.network
	return &Pass{
		learner: l,
		work:    workspace{weights: n.weights, gradients: l.gradients},
		trace:   trace{blocks: make([]blockTrace, len(n.blocks))},
		states:  make([]kernels.Matrix, len(n.blocks)),
	}
}

// Run returns the examples' loss, a mean over their steps times weight, and adds
// its gradient to gradient. Taking a few examples at a time, to stay in cache, is
// no faster: each expert gets too few rows.
func (p *Pass) Run(examples []Example, weight float32, gradient []float32) float64 {
	p.work.gradient = gradient
	p.forward(examples)
	loss := p.addLosses(examples, weight)
	p.backward()
	return float64(loss)
}

// layOut gives a row to each position that an example does not share with the one before.
func (p *Pass) layOut(examples []Example) {
	grid := &p.learner.network.grid
	p.trace.reset()
	p.uses, p.toPrompts, p.toSteps = p.uses[:0], p.toPrompts[:0], p.toSteps[:0]
	for i := range examples {
		e, shared, after := &examples[i], 0, noRow
		grid.mustFit(e.prompt)
		if i > 0 && grid.over(e.prompt) == grid.over(examples[i-1].prompt) {
			shared = grid.over(e.prompt).reusable(e.shared(&examples[i-1].Sequence))
		}
		if p.path = p.path[:shared]; shared > 0 {
			after = p.path[shared-1]
		}
		own := p.trace.add(&e.Sequence, span{shared, e.Len()}, after, e.prompt)
		for row := own.from; row < own.to; row++ {
			p.path, p.uses = append(p.path, row), append(p.uses, 0)
		}
		for position, row := range p.path {
			p.uses[row]++
			picks := &p.toSteps
			if position < e.prompt {
				picks = &p.toPrompts
			}
			*picks = append(*picks, kernels.Pick{To: int32(len(*picks)), From: int32(row), Weight: 1})
		}
	}
	p.work.isStep = resized(p.work.isStep, p.trace.rows())
	clear(p.work.isStep)
	for _, step := range p.toSteps {
		p.work.isStep[step.From] = true
	}
}

func (p *Pass) forward(examples []Example) {
	n, width := p.learner.network, p.learner.network.shape.Width
	p.layOut(examples)
	for i := range p.states {
		zeroed(&p.states[i], len(examples), width)
	}
	y := n.forward(&p.trace, sized(&p.y, p.trace.rows(), width), p.states, &p.work)
	kernels.AddRows(zeroed(&p.prompts, len(p.toPrompts), width), y, p.toPrompts)
	kernels.AddRows(zeroed(&p.steps, len(p.toSteps), width), y, p.toSteps)

	p.sources = resized(p.sources, len(examples))
	var prompt, steps span
	for i := range examples {
		e := &examples[i]
		prompt, steps = span{prompt.to, prompt.to + e.prompt}, span{steps.to, steps.to + e.steps()}
		p.sources[i].steps = steps
		n.pointer.read(&p.sources[i], &e.Sequence, prompt.of(p.prompts), n.weights)
	}
	n.pointer.forward(&p.output, p.steps, p.sources, n.head.linear, n.weights)
}

func (p *Pass) addLosses(examples []Example, weight float32) float32 {
	lossWeights, scale := p.learner.lossWeights, weight/float32(p.steps.Rows)
	p.loss.reset(&p.output, p.sources)
	for i := range examples {
		e, s := &examples[i], &p.sources[i]
		scale := scale * cmp.Or(e.weight, 1)
		p.loss.predictions(e, s, &p.output, scale)
		p.loss.routes(e, s, p.loss.d.attention[i], &p.output, scale*lossWeights.Switch, scale*lossWeights.Pointer)
	}
	total := p.loss.total()
	for i := range p.trace.blocks {
		total += p.trace.blocks[i].mixture.routing.balanceLoss(p.uses, weight*lossWeights.Balance)
	}
	return total
}

func (p *Pass) backward() {
	n, rows, width := p.learner.network, p.y.Rows, p.y.Cols
	dsteps, dprompts := sized(&p.dsteps, p.steps.Rows, width), zeroed(&p.dprompts, p.prompts.Rows, width)
	n.pointer.backward(&p.output, &p.loss.d, dsteps, dprompts, p.prompts, p.sources, n.head.linear, &p.work)
	dy := zeroed(&p.dy, rows, width)
	kernels.AddRows(dy, dprompts, reverse(p.toPrompts))
	kernels.AddRows(dy, dsteps, reverse(p.toSteps))
	n.backward(&p.trace, zeroed(&p.d, rows, width), dy, &p.work)
}
