package model_test

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/frugal/frugal/internal/random"
	"github.com/frugal/frugal/model"
)

func tinyParts(vocabulary int) model.Parts {
	weights, err := model.NewWeights(model.Shape{Width: 20, Layers: 2, Experts: 3, ExpertWidth: 9, Vocabulary: vocabulary}, 1)
	if err != nil {
		panic(err)
	}
	return model.Parts{Weights: weights}
}

func open(t *testing.T, parts model.Parts) *model.Model {
	t.Helper()
	m, err := model.New(parts)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// recorder keeps every probability that it is offered.
type recorder struct {
	continuation
	offered []float32
}

func (r *recorder) Choose(probs []float32) bool {
	r.offered = append(r.offered, probs...)
	return r.continuation.Choose(probs)
}

// recorders differ in their prompts and in when they stop.
func recorders(count int) (writers []model.Writer) {
	for i := range count {
		r := random.Stream(1, "writer", uint64(i))
		prompt := make([]int32, 1+r.IntN(30))
		for j := range prompt {
			prompt[j] = r.Int32N(256)
		}
		writers = append(writers, &recorder{continuation: continuation{prompt: prompt, length: 1 + r.IntN(6)}})
	}
	return writers
}

func TestAWriterGetsTheSameProbabilitiesAloneAndAmongMany(t *testing.T) {
	m, alone, together := open(t, tinyParts(256)), recorders(150), recorders(150)
	var want model.Work
	for _, w := range alone {
		work := m.Write(w)
		want = model.Work{Read: want.Read + work.Read, Written: want.Written + work.Written, MultiplyAdds: want.MultiplyAdds + work.MultiplyAdds}
	}
	if got := m.Write(together...); got != want {
		t.Errorf("the batch took %+v, and its writers alone %+v", got, want)
	}
	if !reflect.DeepEqual(alone, together) {
		t.Error("the probabilities depend on the batch")
	}
	if work := m.Write(); work != (model.Work{}) {
		t.Errorf("no writers took %+v", work)
	}
}

func TestPackedWeightsKeepTheHashAndEveryProbability(t *testing.T) {
	precise := tinyParts(256)
	for _, tensor := range precise.Weights.Shape.Tensors() {
		if tensor.Name == "blocks.1.recurrence.out" {
			clear(tensor.In(precise.Weights.Values)) // no level shows its scale
		}
	}
	weights, err := precise.Weights.Pack().Unpack()
	if err != nil {
		t.Fatal(err)
	}
	packed, want, got := model.Parts{Weights: weights}, recorders(9), recorders(9)
	open(t, precise).Write(want...)
	open(t, packed).Write(got...)
	if !reflect.DeepEqual(got, want) {
		t.Error("packing changed the probabilities")
	}
	before, _ := precise.Hash()
	if after, err := packed.Hash(); err != nil || after != before {
		t.Errorf("packing changed the hash from %s to %s (%v)", before, after, err)
	}
}

func TestDamagedPartsAreRefused(t *testing.T) {
	notFinite, short, badLevel := tinyParts(256), tinyParts(256).Weights.Pack(), tinyParts(256).Weights.Pack()
	notFinite.Weights.Values[5] = float32(math.NaN())
	short.Levels, badLevel.Levels[0] = short.Levels[1:], 0xff
	for cause, err := range map[string]error{
		"not finite":       second(model.New(notFinite)),
		"weights only 100": second(model.New(tinyParts(100))),
		"do not fit":       second(short.Unpack()),
		"three levels":     second(badLevel.Unpack()),
	} {
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error with %q", err, cause)
		}
	}
}

func second[T any](_ T, err error) error { return err }

func TestSampleDrawsWithTheProbabilityThatItReports(t *testing.T) {
	const draws = 5000
	for temperature, want := range map[float32]float64{0: 1, 0.5: 0.9, 1: 0.75} {
		r, drawn := random.Stream(1, "sample"), 0.0
		for range draws {
			token, prob := model.Sample([]float32{0.25, 0, 0.75}, temperature, r)
			if token == 2 {
				drawn++
			}
			if token == 1 || token == 2 && math.Abs(float64(prob)-want) > 1e-5 {
				t.Fatalf("at temperature %g, drew token %d with probability %g", temperature, token, prob)
			}
		}
		if math.Abs(drawn/draws-want) > 0.02 {
			t.Errorf("at temperature %g the likeliest came %g of the time, want %g", temperature, drawn/draws, want)
		}
	}
}
