package model

import "github.com/frugal/frugal/kernels"

// Network is the working copy of some weights. Any number of decoders may share
// one, as long as nobody changes the weights.
type Network struct {
	shape   Shape
	weights []float32

	embedding embedding
	blocks    []block
	norm      norm
	pointer   pointer
	head      head
	linears   []*linear // all but the head's
}

type block struct {
	recurrence recurrence
	mixture    mixture
}

type blockTrace struct {
	recurrence recurrenceTrace
	mixture    mixtureTrace
}

// NewNetwork rounds and packs the weights, which it keeps and does not copy.
// Its output layer uses the mean of each weight.
func NewNetwork(w Weights) *Network {
	n, _ := layOut(w.Shape)
	n.weights = w.Values
	for _, l := range n.linears {
		if w.Rounded && l.weights.Ternary {
			l.packed.PackRounded(l.weights.matrix(n.weights))
		} else {
			l.refresh(n.weights, false)
		}
	}
	n.head.refresh(n.weights, false)
	return n
}

// workspace is the memory of one run through a network.
type workspace struct {
	weights, gradient []float32
	spans             []span // each sequence's rows

	embedded kernels.Matrix // positions × width
	// blocks has a trace for each block when a backward pass will follow.
	// Otherwise all blocks take turns with one, which stays in cache.
	blocks    []blockTrace
	norm      normTrace
	quantized kernels.Quantized
	scratch   [3]kernels.Matrix
}

// embed lays the sequences end to end.
func (n *Network) embed(w *workspace, sequences []*Sequence) {
	w.spans = w.spans[:0]
	rows := 0
	for _, s := range sequences {
		w.spans = append(w.spans, span{rows, rows + s.Len()})
		rows += s.Len()
	}
	x := sized(&w.embedded, rows, n.shape.Width)
	for i, s := range sequences {
		n.embedding.forward(w.spans[i].of(x), s, n.weights)
	}
}

// forward takes the embedded positions through every block, and returns positions × width.
// states has a matrix for each block, sequences × width.
func (n *Network) forward(w *workspace, states []kernels.Matrix) kernels.Matrix {
	x := w.embedded
	for i := range n.blocks {
		b, t := &n.blocks[i], &w.blocks[i%len(w.blocks)]
		x = b.recurrence.forward(&t.recurrence, x, states[i], w)
		x = b.mixture.forward(&t.mixture, x, w)
	}
	return n.norm.forward(&w.norm, x, n.weights)
}

// backward takes dy back to the embedded positions, whose gradient it adds to d.
func (n *Network) backward(w *workspace, d, dy kernels.Matrix, balance float32) {
	n.norm.backward(&w.norm, d, dy, n.weights, w.gradient)
	for i := len(n.blocks) - 1; i >= 0; i-- {
		b, t := &n.blocks[i], &w.blocks[i]
		b.mixture.backward(&t.mixture, d, balance, w)
		b.recurrence.backward(&t.recurrence, d, w)
	}
}

// resized returns a slice of the given length that keeps the elements, and so
// the buffers, of s.
func resized[T any](s []T, length int) []T {
	s = s[:cap(s)]
	if length > len(s) {
		s = append(s, make([]T, length-len(s))...)
	}
	return s[:length]
}
