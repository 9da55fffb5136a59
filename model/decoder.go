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
	// The prompts being read have two branches each, their prefix and the rest.
	branchStates []kernels.Matrix // for each block, branches × width
	prompts      []kernels.Matrix // for each whose prefix is recalled or shared, positions × width
	sources      []source
	// sampled keeps the samples of an ensemble from overwriting a step's output.
	output, sampled outputTrace
}

// readRows is how many positions are read together: enough that the weights are
// fetched rarely, and few enough that the activations stay in cache. 128 is
// no faster, and 512 is up to 8% slower.
const readRows = 256

// NewDecoder returns a decoder that has read nothing.
func (n *Network) NewDecoder() *Decoder {
	return &Decoder{
		network:      n,
		work:         workspace{weights: n.weights, gradients: noGradients},
		trace:        trace{blocks: make([]blockTrace, 1)},
		states:       make([]kernels.Matrix, len(n.blocks)),
		branchStates: make([]kernels.Matrix, len(n.blocks)),
	}
}

// Read forgets all that came before and reads each prompt in one pass.
// No prompt may be empty, or shorter than the shape's grid.
func (d *Decoder) Read(prompts ...*Sequence) {
	for i := range d.states {
		sized(&d.states[i], len(prompts), d.network.shape.Width)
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
	n, t := d.network, &d.trace
	for i := range d.branchStates {
		zeroed(&d.branchStates[i], 2*len(prompts), n.shape.Width)
	}
	d.prompts = resized(d.prompts, len(prompts))
	t.reset()
	for i, prompt := range prompts {
		n.grid.mustFit(prompt.Len())
		h := sized(&d.prompts[i], prompt.Len(), n.shape.Width)
		prefix, rest, after := span{}, span{0, prompt.Len()}, noRow
		if 0 < n.grid.over(prompt.Len()).reusable(prompt.prefix) && prompt.prefix < prompt.Len() {
			rest.from = prompt.prefix
			if twin := d.readsPrefix(prompts[:i], prompt); twin >= 0 {
				after = t.branches[2*twin].to - 1
			} else if !n.prefixes.recall(prompt, h, d.branchStates, 2*i+1) {
				prefix.to, after = rest.from, t.rows()+rest.from-1
			}
		}
		t.add(prompt, prefix, noRow, prompt.Len())
		t.add(prompt, rest, after, prompt.Len())
	}

	h := d.forward(d.branchStates)
	for i, prompt := range prompts {
		prefix, rest := t.branches[2*i], t.branches[2*i+1]
		if prefix.to > prefix.from {
			n.prefixes.keep(prompt, prefix.of(h), d.branchStates, 2*i)
		}
		whole := span{prefix.from, rest.to}.of(h)
		if recalled := d.prompts[i]; whole.Rows < recalled.Rows {
			if rest.after != noRow {
				copy(recalled.Data, span{rest.after + 1 - prompt.prefix, rest.after + 1}.of(h).Data)
			}
			copy(recalled.Slice(prompt.prefix, recalled.Rows).Data, whole.Data)
			whole = recalled
		}
		n.pointer.read(&d.sources[first+i], prompt, whole, n.weights)
		for block, states := range d.states {
			copy(states.Row(first+i), d.branchStates[block].Row(2*i+1))
		}
	}
}

// readsPrefix returns the index of an earlier prompt whose rows in this pass include the prompt's prefix, or −1.
func (d *Decoder) readsPrefix(earlier []*Sequence, prompt *Sequence) int {
	for i, other := range earlier {
		if rows := d.trace.branches[2*i]; rows.to-rows.from == prompt.prefix && other.shared(prompt) >= prompt.prefix {
			return i
		}
	}
	return -1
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
func (d *Decoder) Step(next *Sequence) kernels.Matrix { return d.step(next, false) }

// step is Step. If only each sequence's likeliest token matters, it may return other probabilities that have the same.
func (d *Decoder) step(next *Sequence, likeliestOnly bool) kernels.Matrix {
	n, t := d.network, &d.trace
	t.reset()
	for i := range d.sources {
		s := &d.sources[i]
		s.steps, s.written = t.addStep(next, i), append(s.written, next.tokens[i])
	}
	n.pointer.attend(&d.output, d.forward(d.states), d.sources, n.weights)
	if likeliestOnly && d.output.copyingDecides(d.sources, n.shape.Vocabulary) {
		return d.output.probs
	}
	return d.output.mix(d.sources, n.head.linear)
}

// attention returns how the last step's pointer weighed the positions of the i-th prompt.
func (d *Decoder) attention(i int) []float32 { return d.sources[i].attention.Row(0) }
