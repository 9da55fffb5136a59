package model

import "github.com/frugal/frugal/kernels"

// Decoder reads a batch of prompts and then predicts token after token for each.
// A sequence's bits do not depend on the others in its batch. A decoder belongs
// to one goroutine, and allocates nothing once it has seen its largest batch.
type Decoder struct {
	network *Network
	work    workspace
	trace   trace
	h       kernels.Matrix   // positions × width, from the last block
	states  []kernels.Matrix // for each block, sequences × width
	window  []kernels.Matrix // the rows of states that belong to the prompts being read
	sources []source
	// sampled keeps the samples of an ensemble from overwriting a step's output.
	output, sampled outputTrace
}

// readRows is how many positions are read together: enough that the weights are
// fetched rarely, and few enough that the activations stay in cache. 160 and 320 are
// no faster, and 1,280 is up to 8% slower.
const readRows = 512

// NewDecoder returns a decoder that has read nothing.
func (n *Network) NewDecoder() *Decoder {
	return &Decoder{
		network: n,
		work:    workspace{weights: n.weights, gradients: noGradients},
		trace:   trace{blocks: make([]blockTrace, 1)},
		states:  make([]kernels.Matrix, len(n.blocks)),
		window:  make([]kernels.Matrix, len(n.blocks)),
	}
}

// Read forgets all that came before and reads each prompt in one pass.
// No prompt may be empty.
func (d *Decoder) Read(prompts ...*Sequence) {
	for i := range d.states {
		zeroed(&d.states[i], len(prompts), d.network.shape.Width)
	}
	d.sources = resized(d.sources, len(prompts))
	from, rows := 0, 0
	for i, prompt := range prompts {
		if rows += prompt.Len(); rows >= readRows || i == len(prompts)-1 {
			d.read(prompts[from:i+1], from)
			from, rows = i+1, 0
		}
	}
}

func (d *Decoder) read(prompts []*Sequence, first int) {
	n := d.network
	for i, states := range d.states {
		d.window[i] = states.Slice(first, first+len(prompts))
	}
	d.trace.reset()
	for _, prompt := range prompts {
		d.trace.add(prompt, 0, noRow)
	}
	h := d.forward(d.window)
	for i, prompt := range prompts {
		n.pointer.read(&d.sources[first+i], prompt.tokens, d.trace.branches[i].of(h), n.weights)
	}
}

func (d *Decoder) forward(states []kernels.Matrix) kernels.Matrix {
	return d.network.forward(&d.trace, sized(&d.h, d.trace.rows(), d.network.shape.Width), states, &d.work)
}

// Drop ends the i-th sequence. The last one takes its place.
func (d *Decoder) Drop(i int) {
	last := len(d.sources) - 1
	d.sources[i], d.sources[last] = d.sources[last], d.sources[i]
	d.sources = d.sources[:last]
	for _, states := range d.states {
		copy(states.Row(i), states.Row(last))
	}
}

// Step gives the i-th position of next to the i-th sequence, and returns the
// next token's probabilities, sequences × vocabulary. The matrix is valid
// until the decoder's next call.
func (d *Decoder) Step(next *Sequence) kernels.Matrix {
	n, t := d.network, &d.trace
	t.reset()
	t.lookups.add(next, 0)
	for i := range d.sources {
		d.sources[i].steps = span{i, i + 1}
		t.branches = append(t.branches, branch{d.sources[i].steps, noRow})
	}
	return n.pointer.forward(&d.output, d.forward(d.states), d.sources, n.head.linear)
}

// attention returns how the last step's pointer weighed the positions of the i-th prompt.
func (d *Decoder) attention(i int) []float32 { return d.sources[i].attention.Row(0) }
