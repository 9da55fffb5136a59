package model

import "github.com/frugal/frugal/kernels"

// Network is the working copy of some weights. Any number of decoders may share
// one, as long as nobody changes the weights.
type Network struct {
	shape   Shape
	weights []float32

	grid      grid
	embedding embedding
	blocks    []block
	norm      norm
	pointer   pointer
	head      head
	linears   []*linear // all but the head's

	prefixes prefixes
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
			l.refresh(n.weights, noGradients)
		}
	}
	n.head.refresh(n.weights, noGradients)
	return n
}

// workspace is the memory that the layers share, and none keeps.
type workspace struct {
	weights, gradient []float32
	gradients         Gradients
	isStep            []bool // whether a token is predicted after each row

	scratch                            [4]kernels.Matrix
	ones                               kernels.Matrix
	rounded, gathered, inputs, dhidden operand
	picks, sample                      []kernels.Pick
	pairs                              kernels.Pairs
	tables                             kernels.Tables
}

// keepsInputs reports whether a backward pass will need them. Otherwise results take their place, and stay in cache.
func (w *workspace) keepsInputs() bool { return w.gradients != noGradients }

// trace is one run of some sequences through the blocks.
type trace struct {
	branches []branch
	lookups  lookups
	embedded kernels.Matrix // positions × width
	// blocks has a trace for each block when a backward pass will follow.
	// Otherwise all blocks take turns with one, which stays in cache.
	blocks []blockTrace
	norm   normTrace
}

// A branch is the rows of a sequence. If it begins as an earlier sequence does, it
// has rows only for the rest, and goes on from the states after one of that one's rows.
type branch struct {
	span
	after    int
	position int // of its first row in the sequence, or pastPrompt
	prompt   int // how many positions the sequence's prompt has
}

const (
	noRow      = -1
	pastPrompt = -1
)

func (t *trace) reset() {
	t.branches = t.branches[:0]
	t.lookups.reset()
}

func (t *trace) rows() int { return len(t.lookups.tokens) }

// add lays out some positions of a sequence as a branch after a row.
func (t *trace) add(s *Sequence, positions span, after, prompt int) branch {
	from := t.rows()
	t.lookups.add(s, positions)
	b := branch{span{from, t.rows()}, after, positions.from, prompt}
	t.branches = append(t.branches, b)
	return b
}

// addStep lays out the i-th position of next as the latest of a sequence whose prompt has been read.
func (t *trace) addStep(next *Sequence, i int) span {
	rows := t.add(next, span{i, i + 1}, noRow, 0).span
	t.branches[len(t.branches)-1].position = pastPrompt
	return rows
}

// forward takes the positions through every block, and writes y, positions × width.
// states has a matrix for each block, branches × width.
func (n *Network) forward(t *trace, y kernels.Matrix, states []kernels.Matrix, w *workspace) kernels.Matrix {
	x := sized(&t.embedded, t.rows(), n.shape.Width)
	n.embedding.forward(x, &t.lookups, n.weights)
	for i := range n.blocks {
		b, bt := &n.blocks[i], &t.blocks[i%len(t.blocks)]
		x = b.recurrence.forward(&bt.recurrence, x, states[i], t.branches, w)
		x = b.mixture.forward(&bt.mixture, x, w)
	}
	return n.norm.forward(&t.norm, y, x, w)
}

// backward takes dy back to the weights, by way of d, which must be zero.
func (n *Network) backward(t *trace, d, dy kernels.Matrix, w *workspace) {
	n.norm.backward(&t.norm, d, dy, w)
	for i := len(n.blocks) - 1; i >= 0; i-- {
		b, bt := &n.blocks[i], &t.blocks[i]
		b.mixture.backward(&bt.mixture, d, w)
		b.recurrence.backward(&bt.recurrence, d, t.branches, w)
	}
	n.embedding.backward(d, &t.lookups, w.gradient)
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
