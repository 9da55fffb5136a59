package model

import (
	"encoding/binary"
	"errors"
	"fmt"
	"reflect"
	"unsafe"
)

// MemoryLayout is equal on machines that can read each other's examples, working
// copies and gradients. Those change at every step, so they travel as they lie in memory.
var MemoryLayout = fmt.Sprintf("%x", memory([]int{1}))

func memory[T any](values []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(*new(T))))
}

// Memory returns the floats' own bytes, and no copy.
func (f Floats) Memory() []byte { return memory(f) }

// visitWorkingCopy visits the memory that decides a pass's result. With gradients in
// integers a ternary layer needs only its packed form, a sixteenth of its weights.
func (l *Learner) visitWorkingCopy(visit func([]byte)) {
	n, packed := l.network, map[*Tensor]bool{}
	for _, layer := range n.linears {
		if l.travelsPacked(layer) {
			words, scale := layer.packed.Contents()
			visit(memory(words))
			visit(memory(unsafe.Slice(scale, 1)))
			packed[layer.weights] = true
		}
	}
	for _, tensor := range l.tensors {
		if !packed[tensor] {
			visit(memory(tensor.In(n.weights)))
		}
	}
}

func (l *Learner) travelsPacked(layer *linear) bool {
	return layer.weights.Ternary && l.gradients == IntegerGradients
}

// AppendWorkingCopy appends what another learner needs to run the passes of
// this one, which must have been refreshed.
func (l *Learner) AppendWorkingCopy(data []byte) []byte {
	l.visitWorkingCopy(func(part []byte) { data = append(data, part...) })
	return data
}

// SetWorkingCopy takes the place of a step's Refresh, in a learner that has been refreshed once.
// The data must come from one of the same shape and gradients.
func (l *Learner) SetWorkingCopy(data []byte, key uint64) error {
	size := 0
	if l.visitWorkingCopy(func(part []byte) { size += len(part) }); len(data) != size {
		return fmt.Errorf("the working copy has %d bytes, and its shape needs %d", len(data), size)
	}
	l.visitWorkingCopy(func(part []byte) { data = data[copy(part, data):] })
	n := l.network
	n.head.draw(n.weights, key)
	for _, layer := range n.linears {
		if l.travelsPacked(layer) {
			layer.packed.Index()
			layer.packedBack.Transpose(&layer.packed)
		} else {
			layer.refresh(n.weights, l.gradients)
		}
	}
	return nil
}

// visitFields visits every field below a struct, so that a new one travels too.
// Each must be free of pointers, or a slice of such values.
func visitFields(v reflect.Value, visit func(field reflect.Value)) {
	for i := range v.NumField() {
		if field := v.Field(i); field.Kind() == reflect.Struct {
			visitFields(field, visit)
		} else {
			visit(reflect.NewAt(field.Type(), unsafe.Pointer(field.UnsafeAddr())).Elem())
		}
	}
}

// memoryOf returns the bytes of a field, or of its elements if it is a slice.
func memoryOf(field reflect.Value) []byte {
	if field.Kind() == reflect.Slice {
		return unsafe.Slice((*byte)(field.UnsafePointer()), field.Len()*int(field.Type().Elem().Size()))
	}
	return unsafe.Slice((*byte)(field.Addr().UnsafePointer()), field.Type().Size())
}

// AppendExamples appends what [Shape.ReadExamples] reads.
func AppendExamples(data []byte, examples []Example) []byte {
	for i := range examples {
		visitFields(reflect.ValueOf(&examples[i]).Elem(), func(field reflect.Value) {
			content := memoryOf(field)
			data = append(binary.AppendUvarint(data, uint64(len(content))), content...)
		})
	}
	return data
}

// ReadExamples fills all the examples, and refuses any that a pass of this shape could not run.
func (s Shape) ReadExamples(examples []Example, data []byte) error {
	sound := true
	for i := range examples {
		visitFields(reflect.ValueOf(&examples[i]).Elem(), func(field reflect.Value) {
			size, read := binary.Uvarint(data)
			if sound = sound && read > 0 && size <= uint64(len(data)-read); !sound {
				return
			}
			if field.Kind() == reflect.Slice {
				length := int(size) / int(field.Type().Elem().Size())
				field.SetLen(0)
				field.Grow(length)
				field.SetLen(length)
			}
			content := memoryOf(field)
			sound, data = len(content) == int(size), data[read+copy(content, data[read:]):]
		})
	}
	if !sound || len(data) > 0 {
		return fmt.Errorf("the bytes are not those of %d examples", len(examples))
	}
	floats := 0.0
	for i := range examples {
		if err := examples[i].validate(s); err != nil {
			return fmt.Errorf("example %d: %w", i, err)
		}
		floats += s.passFloats(&examples[i])
	}
	if floats > mostPassFloats {
		return fmt.Errorf("the examples would take about %.0f floats to learn from, and the limit is %d", floats, mostPassFloats)
	}
	return nil
}

// mostPassFloats, 1 GiB, keeps a few bytes of examples from exhausting memory.
const mostPassFloats = 256 << 20

// passFloats is about how many floats a pass keeps for an example.
func (s Shape) passFloats(e *Example) float64 {
	position := s.Layers*(12*s.Width+3*activeExperts*s.ExpertWidth+2*s.Experts) + 12*s.Width
	return float64(e.Len())*float64(position) + float64(e.steps())*float64(3*s.Vocabulary+2*e.prompt)
}

func (e *Example) validate(s Shape) error {
	below := func(value, limit int) bool { return value >= 0 && value < limit }
	within := func(part span, length int) bool { return below(part.to, length+1) && below(part.from, part.to+1) }
	if !below(e.prompt, e.Len()+1) || len(e.starts) != e.Len() {
		return errors.New("its lengths disagree")
	}
	from := 0
	for i, token := range e.tokens {
		if !below(int(token), s.Vocabulary) || !within(span{from, int(e.starts[i])}, len(e.features)) {
			return fmt.Errorf("position %d has a token or features out of range", i)
		}
		from = int(e.starts[i])
	}
	for _, f := range e.features {
		if !below(int(f.Index), s.Features) {
			return fmt.Errorf("feature %d is out of range", f.Index)
		}
	}
	for _, t := range e.targets {
		if !below(int(t.Token), s.Vocabulary) {
			return fmt.Errorf("target %d is out of range", t.Token)
		}
	}
	for _, at := range e.positions {
		if !below(int(at), e.prompt) {
			return fmt.Errorf("position %d is to be copied, and is outside the prompt", at)
		}
	}
	// Losses take their targets in turn, so their work is bounded by the example's size.
	from = 0
	for _, t := range e.terms {
		if !below(t.step, e.steps()) || t.targets.from != from || !within(t.targets, len(e.targets)) {
			return errors.New("a loss has a step or targets out of range")
		}
		from = t.targets.to
	}
	from = 0
	for _, r := range e.routes {
		if !below(r.step, e.steps()) || r.positions.from != from || !within(r.positions, len(e.positions)) {
			return errors.New("a copy has a step or positions out of range")
		}
		from = r.positions.to
	}
	return nil
}
