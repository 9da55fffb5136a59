package model

import (
	"reflect"
	"slices"
	"strings"
	"testing"
)

var travelShape = Shape{Width: 8, Layers: 1, Experts: 2, ExpertWidth: 8, Vocabulary: 10, Features: 2}

func traveller() Example {
	var e Example
	e.Append(1, Feature{1, 0.5})
	e.EndPrefix()
	e.Append(2)
	e.EndPrompt()
	e.Append(3, Flag(0))
	e.AddNLL(1, Target{2, 1}, Target{4, 0.5})
	e.AddPPOClip(2, 0.5, 0.25, 2)
	e.Copy(1)
	return e
}

func TestExamplesTravelWhole(t *testing.T) {
	want, got := []Example{traveller(), traveller()}, make([]Example, 2)
	data := AppendExamples(nil, want)
	if err := travelShape.ReadExamples(got, data); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v and %v, want %+v", got, err, want)
	}
	for cut := range data {
		if travelShape.ReadExamples(got, data[:cut]) == nil {
			t.Errorf("%d of %d bytes were enough", cut, len(data))
		}
	}
}

// An address would mean nothing on another machine.
func TestExamplesHoldNoPointers(t *testing.T) {
	var flat func(reflect.Type) bool
	flat = func(of reflect.Type) bool {
		switch of.Kind() {
		case reflect.Array:
			return flat(of.Elem())
		case reflect.Struct:
			return !slices.ContainsFunc(reflect.VisibleFields(of), func(f reflect.StructField) bool { return !flat(f.Type) })
		}
		return of.Kind() <= reflect.Complex128
	}
	visitFields(reflect.ValueOf(new(Example)).Elem(), func(field reflect.Value) {
		if of := field.Type(); !flat(of) && (of.Kind() != reflect.Slice || !flat(of.Elem())) {
			t.Errorf("a field of type %v cannot travel", of)
		}
	})
}

func TestExamplesThatDoNotFitAreRefused(t *testing.T) {
	for want, spoil := range map[string]func(*Example){
		"lengths disagree":   func(e *Example) { e.prompt = 4 },
		"position 1 has":     func(e *Example) { e.tokens[1] = 10 },
		"position 2 has":     func(e *Example) { e.starts[2] = 0 },
		"feature 2":          func(e *Example) { e.features[0].Index = 2 },
		"target -1":          func(e *Example) { e.targets[0].Token = -1 },
		"outside the prompt": func(e *Example) { e.Copy(2) },
		"a loss has":         func(e *Example) { e.terms[1].step = 1 },
		"a copy has":         func(e *Example) { e.routes[0].positions.to = 2 },
		"and the limit is": func(e *Example) {
			for i := range 30_000 {
				if e.Append(0); i == 15_000 {
					e.EndPrompt()
				}
			}
		},
	} {
		e := traveller()
		spoil(&e)
		if err := travelShape.ReadExamples(make([]Example, 1), AppendExamples(nil, []Example{e})); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAnExampleWithAnyByteChangedIsRefusedOrRuns(t *testing.T) {
	weights, err := NewWeights(travelShape, 1)
	if err != nil {
		t.Fatal(err)
	}
	learner := NewLearner(weights, LossWeights{}, IntegerGradients)
	for part := range learner.Parts() {
		learner.Refresh(part, 0)
	}
	data, got, refused := AppendExamples(nil, []Example{traveller()}), make([]Example, 1), 0
	for at := range data {
		for _, value := range []byte{0, 1, 3, 0x7f, 0xff} {
			changed := slices.Clone(data)
			if changed[at] = value; travelShape.ReadExamples(got, changed) != nil {
				refused++
			} else {
				learner.NewPass().Run(got, 1, make([]float32, len(weights.Values))) // must not panic
			}
		}
	}
	if refused == 0 || refused == 5*len(data) {
		t.Errorf("%d changes to %d bytes were refused", refused, len(data))
	}
}

// The shape is wide enough for its products to be looked up in tables, whose index does not travel.
func TestAWorkingCopyReplacesAllOfTheOneBefore(t *testing.T) {
	shape, examples := tiny, tinyExamples(8)
	shape.Width, shape.ExpertWidth = 64, 64
	var learners [2]*Learner
	for seed := range learners {
		w, err := NewWeights(shape, uint64(seed))
		if err != nil {
			t.Fatal(err)
		}
		learners[seed] = NewLearner(w, allLosses, IntegerGradients)
		lossAndGradient(learners[seed], examples, 9)
	}
	if err := learners[1].SetWorkingCopy(learners[0].AppendWorkingCopy(nil), 9); err != nil {
		t.Fatal(err)
	}
	got, want := make([]float32, shape.Weights()), make([]float32, shape.Weights())
	learners[0].NewPass().Run(examples, 1, want)
	if learners[1].NewPass().Run(examples, 1, got); !slices.Equal(got, want) {
		t.Error("the copy gives another gradient")
	}
}
