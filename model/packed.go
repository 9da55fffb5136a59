package model

import (
	"cmp"
	"errors"
	"fmt"
	"math"
)

// Packed is the stored form of rounded weights.
type Packed struct {
	Shape Shape `json:"shape"`
	// Floats has, in the tensors' order, a ternary tensor's scale and any other's values.
	Floats Floats `json:"floats"`
	// Levels has two bits for each ternary weight, the first in a byte's lowest:
	// 0 for −scale, 1 for zero and 2 for +scale.
	Levels []byte `json:"levels"`
}

const levelsPerByte = 4

// packedSize counts the floats and the ternary weights of a packed network.
func (s Shape) packedSize() (floats, levels int) {
	for _, tensor := range s.Tensors() {
		if tensor.Ternary {
			floats, levels = floats+1, levels+tensor.Len()
		} else {
			floats += tensor.Len()
		}
	}
	return floats, levels
}

// Pack rounds the weights and keeps only what play needs.
func (w Weights) Pack() Packed {
	_, levels := w.Shape.packedSize()
	p := Packed{Shape: w.Shape, Levels: make([]byte, (levels+levelsPerByte-1)/levelsPerByte)}
	rounded, at := w.Round().Values, 0
	for _, tensor := range w.Shape.Tensors() {
		if !tensor.Ternary {
			p.Floats = append(p.Floats, tensor.In(rounded)...)
			continue
		}
		var scale float32
		for _, value := range tensor.In(rounded) {
			scale = max(scale, float32(math.Abs(float64(value))))
			p.Levels[at/levelsPerByte] |= byte(1+cmp.Compare(value, 0)) << (at % levelsPerByte * 2)
			at++
		}
		p.Floats = append(p.Floats, scale)
	}
	return p
}

// Unpack returns what [Weights.Round] gives for the weights that were packed.
func (p Packed) Unpack() (Weights, error) {
	if err := p.Shape.Validate(); err != nil {
		return Weights{}, err
	}
	if floats, levels := p.Shape.packedSize(); len(p.Floats) != floats || len(p.Levels) != (levels+levelsPerByte-1)/levelsPerByte {
		return Weights{}, errors.New("the packed weights do not fit their shape")
	}
	w := Weights{Shape: p.Shape, Values: make([]float32, p.Shape.Weights()), Rounded: true}
	floats, at := p.Floats, 0
	for _, tensor := range p.Shape.Tensors() {
		values := tensor.In(w.Values)
		if !tensor.Ternary {
			floats = floats[copy(values, floats):]
			continue
		}
		for i := range values {
			level := p.Levels[at/levelsPerByte] >> (at % levelsPerByte * 2) & 3
			if level > 2 {
				return Weights{}, fmt.Errorf("%s has a packed weight that is none of the three levels", tensor.Name)
			}
			values[i] = float32(int(level)-1) * floats[0]
			at++
		}
		floats = floats[1:]
	}
	return w, nil
}
