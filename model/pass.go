package model

import "github.com/frugal/frugal/kernels"

// Pass runs examples forward and backward. It belongs to one goroutine, and allocates nothing
// once it has seen its largest batch.
//
// Where an example begins as the one before it does, those positions are worked
// out once for both. So examples with one prompt should lie together.
type Pass struct {
	learner *Learner
	work    workspace
	tiles   []tile
	path    []int // the row of each position of the example laid out last

	states   []kernels.Matrix // for each block, a tile's examples × width
	balances []balance        // for each block
	dbalance kernels.Matrix   // blocks × experts

	// These serve one tile at a time.
	y, d              kernels.Matrix // rows × width
	prompts, dprompts kernels.Matrix // the prompts' positions × width
	steps, dsteps     kernels.Matrix // steps × width
	sources           []source
	output            outputTrace
	loss              loss
}

// A tile is as many examples as go through the blocks together.
type tile struct {
	trace
	examples []Example
	uses     []float32 // of each row
	// These take the rows to the prompts' positions, and to the steps.
	prompts, steps []kernels.Pick
	dy             kernels.Matrix // rows × width
}

// tileRows is where a tile ends: with enough rows for each expert's products, and
// few enough that a layer's work stays in cache.
func tileRows(s Shape) int { return TileRows * s.Experts }

var TileRows = 64

// NewPass returns a pass over the learner's network.
func (l *Learner) NewPass() *Pass {
	n := l.network
	return &Pass{
		learner:  l,
		work:     workspace{weights: n.weights, gradients: l.gradients},
		states:   make([]kernels.Matrix, len(n.blocks)),
		balances: make([]balance, len(n.blocks)),
		dbalance: kernels.NewMatrix(len(n.blocks), n.shape.Experts),
	}
}

// Run returns the examples' loss, a mean over their steps times weight, and adds
// its gradient to gradient.
func (p *Pass) Run(examples []Example, weight float32, gradient []float32) float64 {
	n := p.learner.network
	p.work.gradient = gradient
	steps := p.layOut(examples)

	var loss float32
	clear(p.balances)
	for i := range p.tiles {
		t := &p.tiles[i]
		p.forward(t)
		loss += p.addLosses(t, weight/float32(steps))
		p.outputBackward(t)
	}
	// The blocks wait for the last tile, since balance is judged over all of them.
	for i := range p.balances {
		loss += p.balances[i].loss(p.dbalance.Row(i), weight*p.learner.lossWeights.Balance)
	}
	for i := len(p.tiles) - 1; i >= 0; i-- {
		t := &p.tiles[i]
		n.backward(&t.trace, zeroed(&p.d, t.dy.Rows, t.dy.Cols), t.dy, p.dbalance, t.uses, &p.work)
	}
	return float64(loss)
}

// layOut cuts the examples into tiles, and counts their steps.
func (p *Pass) layOut(examples []Example) (steps int) {
	shape := p.learner.network.shape
	p.tiles = p.tiles[:0]
	var t *tile
	for i := range examples {
		e, shared := &examples[i], 0
		if i > 0 {
			shared = e.shared(&examples[i-1].Sequence)
		}
		// A full tile still takes an example that it mostly has.
		if t == nil || t.rows() >= tileRows(shape) && 2*shared < e.Len() {
			p.tiles = resized(p.tiles, len(p.tiles)+1)
			t, shared = &p.tiles[len(p.tiles)-1], 0
			t.reset()
			t.examples, t.blocks = examples[i:i], resized(t.blocks, shape.Layers)
			t.uses, t.prompts, t.steps = t.uses[:0], t.prompts[:0], t.steps[:0]
		}
		t.examples = t.examples[:len(t.examples)+1]
		p.path = t.addExample(e, p.path[:shared])
		steps += e.steps()
	}
	return steps
}

// addExample is given the rows of the positions that e shares, and returns those of all.
func (t *tile) addExample(e *Example, path []int) []int {
	after := noRow
	if len(path) > 0 {
		after = path[len(path)-1]
	}
	own := t.add(&e.Sequence, span{len(path), e.Len()}, after)
	for row := own.from; row < own.to; row++ {
		path, t.uses = append(path, row), append(t.uses, 0)
	}
	for position, row := range path {
		t.uses[row]++
		picks := &t.steps
		if position < e.prompt {
			picks = &t.prompts
		}
		*picks = append(*picks, kernels.Pick{To: int32(len(*picks)), From: int32(row), Weight: 1})
	}
	return path
}

// forward leaves the tile's predictions in p.output.
func (p *Pass) forward(t *tile) {
	n, width := p.learner.network, p.learner.network.shape.Width
	for i := range p.states {
		zeroed(&p.states[i], len(t.examples), width)
	}
	y := n.forward(&t.trace, sized(&p.y, t.rows(), width), p.states, &p.work)
	kernels.AddRows(zeroed(&p.prompts, len(t.prompts), width), y, t.prompts)
	kernels.AddRows(zeroed(&p.steps, len(t.steps), width), y, t.steps)

	p.sources = resized(p.sources, len(t.examples))
	var prompt, steps span
	for i := range t.examples {
		e := &t.examples[i]
		prompt, steps = span{prompt.to, prompt.to + e.prompt}, span{steps.to, steps.to + e.steps()}
		p.sources[i].steps = steps
		n.pointer.read(&p.sources[i], e.tokens[:e.prompt], prompt.of(p.prompts), n.weights)
	}
	n.pointer.forward(&p.output, p.steps, p.sources, n.head.linear)
}

// addLosses returns the losses of the tile's steps, each times scale, and counts its rows towards balance.
func (p *Pass) addLosses(t *tile, scale float32) float32 {
	lossWeights := p.learner.lossWeights
	p.loss.reset(&p.output, p.sources)
	for i := range t.examples {
		e, s := &t.examples[i], &p.sources[i]
		p.loss.predictions(e, s, &p.output, scale)
		p.loss.routes(e, s, p.loss.d.attention[i], &p.output, scale*lossWeights.Switch, scale*lossWeights.Pointer)
	}
	for i := range p.balances {
		p.balances[i].add(&t.blocks[i].mixture.routing, t.uses)
	}
	return p.loss.total()
}

// outputBackward takes the losses' gradient back to t.dy. It uses the tile's picks up.
func (p *Pass) outputBackward(t *tile) {
	n, width := p.learner.network, p.learner.network.shape.Width
	dsteps, dprompts := sized(&p.dsteps, p.steps.Rows, width), zeroed(&p.dprompts, p.prompts.Rows, width)
	n.pointer.backward(&p.output, &p.loss.d, dsteps, dprompts, p.prompts, p.sources, n.head.linear, &p.work)
	dy := zeroed(&t.dy, t.rows(), width)
	kernels.AddRows(dy, dprompts, reverse(t.prompts))
	kernels.AddRows(dy, dsteps, reverse(t.steps))
}
