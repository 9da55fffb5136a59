package model

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/frugal/frugal/internal/random"
	"github.com/frugal/frugal/kernels"
)

// Tensor names one matrix inside a flat slice of weights or of gradients.
type Tensor struct {
	Name       string
	Rows, Cols int
	// Ternary tensors are rounded to three levels before use.
	Ternary bool
	// Decays is false for gains, biases and the output layer's spread.
	Decays bool

	offset int
	// A new network draws the tensor from a normal distribution with these moments.
	mean, deviation float32
}

// The names of the tensors that have a row for each token, and for each feature.
const (
	TokenEmbedding   = "embedding.tokens"
	FeatureEmbedding = "embedding.features"
)

const pointerQuery = "pointer.query"

// Len is the number of values in the tensor.
func (t *Tensor) Len() int { return t.Rows * t.Cols }

// Hidden reports whether the tensor maps hidden states to hidden states.
func (t *Tensor) Hidden() bool { return t.Ternary || t.Name == pointerQuery }

// In returns the tensor's part of a flat slice.
func (t *Tensor) In(flat []float32) []float32 { return flat[t.offset : t.offset+t.Len()] }

func (t *Tensor) matrix(flat []float32) kernels.Matrix {
	return kernels.Matrix{Data: t.In(flat), Rows: t.Rows, Cols: t.Cols}
}

// Weights are a network's precise values, all tensors end to end.
type Weights struct {
	Shape  Shape  `json:"shape"`
	Values Floats `json:"values"`
	// Rounded weights have lost all but the three levels of each ternary tensor.
	// They play as the precise ones did, and cannot be trained.
	Rounded bool `json:"rounded,omitempty"`
}

// NewWeights draws the weights of an untrained network.
func NewWeights(shape Shape, seed uint64) (Weights, error) {
	if err := shape.Validate(); err != nil {
		return Weights{}, err
	}
	w := Weights{Shape: shape, Values: make([]float32, shape.Weights())}
	for _, tensor := range shape.Tensors() {
		values := tensor.In(w.Values)
		kernels.Normal(values, random.Key(seed, tensor.Name), 0)
		for i, draw := range values {
			values[i] = tensor.mean + float32(tensor.deviation*draw)
		}
	}
	return w, nil
}

// Clone returns weights that share no memory with w.
func (w Weights) Clone() Weights {
	w.Values = slices.Clone(w.Values)
	return w
}

// Round returns the weights as play uses them, each ternary tensor at its three levels.
func (w Weights) Round() Weights {
	if w.Rounded {
		return w
	}
	rounded := w.Clone()
	rounded.Rounded = true
	var packed kernels.Ternary
	for _, tensor := range w.Shape.Tensors() {
		if tensor.Ternary {
			packed.Pack(tensor.matrix(rounded.Values), tensor.matrix(w.Values))
		}
	}
	return rounded
}

// Validate reports weights that do not fit their shape.
func (w Weights) Validate() error {
	if err := w.Shape.Validate(); err != nil {
		return err
	}
	if want := w.Shape.Weights(); len(w.Values) != want {
		return fmt.Errorf("there are %d weights, and the shape has %d", len(w.Values), want)
	}
	if sum := float64(kernels.Sum(w.Values)); math.IsNaN(sum) || math.IsInf(sum, 0) {
		return errors.New("some weights are not finite")
	}
	return nil
}

// Tensors lists the shape's tensors in the order in which they are stored.
func (s Shape) Tensors() []*Tensor {
	_, tensors := layOut(s)
	return tensors
}

const (
	// forgetBias starts each forget gate at sigmoid(2), which keeps 88% a step.
	forgetBias = 2
	// startingRho makes the output layer's posterior start narrow: softplus(−5) is 0.007.
	startingRho = -5
)

// layOut builds the layers of a shape, with no working copies yet, and gives
// each of their tensors its place.
func layOut(s Shape) (*Network, []*Tensor) {
	var p planner
	n := &Network{shape: s, grid: newGrid(s), blocks: make([]block, s.Layers)}
	n.embedding = embedding{
		tokens:   p.drawn(TokenEmbedding, s.Vocabulary, s.Width, 0.1),
		features: p.drawn(FeatureEmbedding, s.Features, s.Width, 0.3),
	}
	for i := range n.blocks {
		name := fmt.Sprintf("blocks.%d.", i)
		n.blocks[i].recurrence = recurrence{
			grid:   &n.grid,
			norm:   norm{p.constant(name+"recurrence.norm", 1, s.Width, 1)},
			forget: p.biased(name+"recurrence.forget", s.Width, s.Width, forgetBias),
			into:   p.ternary(name+"recurrence.into", s.Width, s.Width),
			out:    p.ternary(name+"recurrence.out", s.Width, s.Width),
		}
		mix := &n.blocks[i].mixture
		mix.norm = norm{p.constant(name+"mixture.norm", 1, s.Width, 1)}
		mix.router = p.biased(name+"mixture.router", s.Experts, s.Width, 0)
		for e := range s.Experts {
			name := fmt.Sprintf("%smixture.experts.%d.", name, e)
			mix.experts = append(mix.experts, expert{
				up:   p.ternary(name+"up", s.ExpertWidth, s.Width),
				down: p.ternary(name+"down", s.Width, s.ExpertWidth),
			})
		}
	}
	n.norm = norm{p.constant("norm", 1, s.Width, 1)}
	n.pointer = pointer{
		query:   p.biased(pointerQuery, s.Width, s.Width, 0),
		gate:    p.biased("pointer.switch", 1, s.Width, 0),
		context: p.drawn("pointer.switch.context", 1, s.Width, 0.02),
	}
	n.head = head{
		linear: &linear{weights: p.drawn("head.mean", s.Vocabulary, s.Width, 0.02)},
		rho:    p.constant("head.rho", s.Vocabulary, s.Width, startingRho),
	}
	if s.Cues > 0 { // last, so that they can be added to a trained network
		n.pointer.cues = cues{p.constant(CueWeights, s.Cues, s.Features+1, 0), int32(s.FirstCue)}
	}
	n.linears = p.linears
	return n, p.tensors
}

// planner places tensors one after another.
type planner struct {
	tensors []*Tensor
	linears []*linear
	size    int
}

func (p *planner) place(t Tensor) *Tensor {
	t.offset = p.size
	p.size += t.Len()
	p.tensors = append(p.tensors, &t)
	return &t
}

func (p *planner) drawn(name string, rows, cols int, deviation float32) *Tensor {
	return p.place(Tensor{Name: name, Rows: rows, Cols: cols, Decays: true, deviation: deviation})
}

func (p *planner) constant(name string, rows, cols int, value float32) *Tensor {
	return p.place(Tensor{Name: name, Rows: rows, Cols: cols, mean: value})
}

func (p *planner) linear(name string, outputs, inputs int) *linear {
	l := &linear{weights: p.drawn(name, outputs, inputs, float32(1/math.Sqrt(float64(3*inputs))))}
	p.linears = append(p.linears, l)
	return l
}

func (p *planner) ternary(name string, outputs, inputs int) *linear {
	l := p.linear(name, outputs, inputs)
	l.weights.Ternary = true
	return l
}

func (p *planner) biased(name string, outputs, inputs int, bias float32) *linear {
	l := p.linear(name, outputs, inputs)
	l.bias = p.constant(name+".bias", 1, outputs, bias)
	return l
}
